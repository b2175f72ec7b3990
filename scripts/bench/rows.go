package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/scripts/internal/mailgen"
)

// row compares a job with a baseline.
type row struct {
	name, what    string
	job, baseline job
	target        target
}

// target is the most that a job may cost. A limit of 0 is none.
type target struct {
	ratio float64
	wall  time.Duration
	mib   int64
}

// linear is the most that ten times the input may cost; quadratic work costs a hundred times.
const linear = 20

func (b *bench) allRows() []row {
	heavyMail := func(n int) mailgen.Mail { return mailgen.Mailbox(n, 450) }
	lightMail := func(n int) mailgen.Mail { return mailgen.Mailbox(n, 0) }
	oversizedMail := func(n int) mailgen.Mail { return mailgen.Oversized(n, b.scaled(100_000)) }
	var (
		heavy     = b.mbox("heavy", 20_000, heavyMail)
		light     = b.mbox("light", 200_000, lightMail)
		tenfold   = b.mbox("light", 2_000_000, lightMail)
		zipped    = b.packed(heavy, ".zip", writeZip)
		tarred    = b.packed(heavy, ".tgz", writeTgz)
		maildir   = b.maildir(100_000, lightMail)
		oversized = b.mbox("oversized", 300_000_000, oversizedMail)
		chat      = b.slack(1_000_000)
	)
	shape := func(name, what string, size int, mail func(int) mailgen.Mail) row {
		return row{name, b.sized(what, size), b.scan(b.mbox(name, size, mail)), b.scan(b.mbox(name, size/10, mail)).called("a tenth of it"), target{ratio: linear}}
	}
	rows := []row{
		{"heavy", b.sized("%d messages, attachments", 20_000), b.scan(heavy), b.sha256(heavy), target{ratio: 1.4, mib: 128}},
		{"light", b.sized("%d messages, no attachments", 200_000), b.scan(light), b.sha256(light), target{ratio: 5, mib: 256}},
		{"tenfold", b.sized("%d light messages", 2_000_000), b.scan(tenfold), b.scan(light).called("the light scan"), target{ratio: 12, mib: 1536}},
		{"zip", "heavy as .zip", b.scan(zipped), b.tool(zipped, "unzip", "-p"), target{ratio: 1, mib: 128}},
		{"tgz", "heavy as .tgz", b.scan(tarred), b.tool(tarred, "gzip", "-dc"), target{ratio: 1, mib: 128}},
		{"maildir", b.sized("a Maildir of %d files", 100_000), b.scan(maildir), b.cat(maildir), target{ratio: 3, mib: 256}},
		{"mu", "mu index of that Maildir", b.mu(maildir), b.scan(maildir), target{}},
		{"notmuch", "notmuch new of that Maildir", b.notmuch(maildir), b.scan(maildir), target{}},
		shape("thread", "one thread of %d messages", 100_000, mailgen.OneThread),
		shape("subject", "%d replies with one subject", 100_000, mailgen.OneSubject),
		shape("cycle", "a References cycle of %d", 100_000, mailgen.Cycle),
		shape("line", "a line of %d bytes", 10_000_000, mailgen.LongLine),
		{"oversized", b.sized("a huge Subject, and MIME %d deep", 100_000), b.scan(oversized), b.sha256(oversized), target{wall: 10 * time.Second, mib: 250}},
		{"slack", b.sized("%d chat messages, as .zip", 1_000_000), b.scan(chat), b.tool(chat, "unzip", "-p"), target{wall: 10 * time.Second, mib: 1024}},
	}
	rows = slices.Concat(rows, b.storeRows(light, tenfold), b.deskRows())
	if b.ownMbox != "" {
		own := input{path: b.ownMbox}
		rows = append(rows, row{"own", "your mbox", b.scan(own), b.sha256(own), target{}})
	}
	return rows
}

func (b *bench) scaled(size int) int { return max(int(float64(size)*b.scale), 1) }

func (b *bench) sized(format string, size int) string { return fmt.Sprintf(format, b.scaled(size)) }

// pick returns the rows that a comma list names, or all for an empty list.
func pick(rows []row, list string) (picked []row, _ error) {
	if list == "" {
		return rows, nil
	}
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("no row is named %q; choose from %s", name, strings.Join(names, ", "))
		}
		picked = append(picked, rows[i])
	}
	return picked, nil
}
