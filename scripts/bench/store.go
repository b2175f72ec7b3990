package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"openloops/scripts/internal/mailgen"
)

// newMail is how many messages an update finds.
const newMail = 100

// storeRows time the home's store against a scan of the same mail, and at ten times the size.
func (b *bench) storeRows(light, tenfold input) []row {
	const quarter = 0.25
	scan := b.scan(light).inCPU()
	return []row{
		{"add", "first add and update of light", b.firstUpdate(light), b.scan(light), target{ratio: 4, mib: 300}},
		{"idle", "update, nothing new (CPU)", b.update(light, 0).inCPU(), scan, target{ratio: quarter}},
		{"update", fmt.Sprintf("update, %d new (CPU)", newMail), b.update(light, newMail).inCPU(), scan, target{ratio: quarter}},
		{"add10", "first add and update of tenfold", b.firstUpdate(tenfold), b.firstUpdate(light).called("that of light"), target{ratio: 12}},
		{"update10", fmt.Sprintf("update of tenfold, %d new (CPU)", newMail), b.update(tenfold, newMail).inCPU(), b.update(light, newMail).inCPU().called("that of light"), target{ratio: 12}},
	}
}

// inCPU makes a job report the time of the processor, and not of the clock.
func (j job) inCPU() job {
	run := j.run
	j.run = func(dir string, planted mailgen.Counts) (sample, error) {
		s, err := run(dir, planted)
		s.wall = s.cpu
		return s, err
	}
	return j
}

func (b *bench) firstUpdate(in input) job {
	return job{name: "add and update", input: in, run: func(home string, planted mailgen.Counts) (sample, error) {
		return b.fill(home, in.path, planted)
	}}
}

func (b *bench) fill(home, path string, planted mailgen.Counts) (sample, error) {
	add, err := b.time(nil, b.binary, "add", path, "--home", home)
	if err != nil {
		return add, err
	}
	update, err := b.updateHome(home, planted)
	return sample{add.wall + update.wall, max(add.peak, update.peak), add.cpu + update.cpu}, err
}

func (b *bench) updateHome(home string, planted mailgen.Counts) (sample, error) {
	bundle := filepath.Join(home, "bench-report")
	s, err := b.time(nil, b.binary, "update", "--home", home, "--output", bundle, "--identity", mailgen.Owner, "--as-of", mailgen.AsOf)
	if err != nil {
		return s, err
	}
	return s, checkCounts(filepath.Join(bundle, "report.json"), planted)
}

// update times the update of a full store, once a copy of the mbox has grown by some notices.
func (b *bench) update(in input, added int) job {
	return job{name: "the update", input: in, run: func(home string, planted mailgen.Counts) (sample, error) {
		path := filepath.Join(home, "growing.mbox")
		source, err := os.Open(in.path)
		if err != nil {
			return sample{}, err
		}
		defer func() { _ = source.Close() }()
		if err := create(path, func(w io.Writer) error { _, err := io.Copy(w, source); return err }); err != nil {
			return sample{}, err
		}
		if _, err := b.fill(home, path, planted); err != nil {
			return sample{}, err
		}
		if planted.Messages += added; added > 0 {
			if err := grow(path, added); err != nil {
				return sample{}, err
			}
		}
		return b.updateHome(home, planted)
	}}
}

func grow(path string, messages int) error {
	var mail []byte
	date, _ := time.Parse(time.DateOnly, mailgen.AsOf)
	date = date.AddDate(0, 0, -1)
	for n := range messages {
		mail = fmt.Appendf(mail, "From - %s\nFrom: kim@example.org\nTo: %s\nDate: %s\nMessage-ID: <new%d@example.org>\nSubject: Visit %[4]d\n\nThe visit went well.\n\n",
			date.Format(time.ANSIC), mailgen.Owner, date.Format(time.RFC1123Z), n)
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(mail)
	return errors.Join(err, file.Close())
}
