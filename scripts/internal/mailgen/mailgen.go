// Package mailgen makes large fictional mailboxes whose loops are known.
// The same arguments always give the same bytes.
package mailgen

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// The owner of every mailbox, and a day by which all its loops are overdue.
const (
	Owner = "sam@example.com"
	AsOf  = "2026-03-01"
)

var firstDay = time.Date(2016, time.January, 1, 0, 0, 0, 0, time.UTC)

// Counts are what a scan of the mail must find.
type Counts struct{ Messages, Awaited, Owed int }

// Mail makes messages one at a time, and returns the loops that it planted.
type Mail func(emit func(message)) (awaited, owed int)

type message struct {
	id                int
	date              time.Time
	from, to, subject string
	// rest is any further headers and then the body. Large pieces are shared
	// between messages, so that making a mailbox takes little memory.
	rest [][]byte
}

func messageID(id int) string { return fmt.Sprintf("<m%d@example.net>", id) }

func (m message) pieces() [][]byte {
	label := "Inbox"
	if m.from == Owner {
		label = "Sent"
	}
	header := fmt.Appendf(nil, "X-Gmail-Labels: %s\nFrom: %s\nTo: %s\nDate: %s\nMessage-ID: %s\nMIME-Version: 1.0\n",
		label, m.from, m.to, m.date.Format(time.RFC1123Z), messageID(m.id))
	if m.subject != "" {
		header = fmt.Appendf(header, "Subject: %s\n", m.subject)
	}
	return append([][]byte{header}, m.rest...)
}

// each calls write for every message, until it fails.
func (mail Mail) each(write func(message) error) (counts Counts, err error) {
	counts.Awaited, counts.Owed = mail(func(m message) {
		if counts.Messages++; err == nil {
			err = write(m)
		}
	})
	return counts, err
}

// WriteMbox writes the mail as Google Takeout does.
func (mail Mail) WriteMbox(w io.Writer) (Counts, error) {
	out := bufio.NewWriterSize(w, 256<<10)
	counts, err := mail.each(func(m message) error {
		_, _ = fmt.Fprintf(out, "From 1%018d@xxx %s\n", m.id, m.date.Format(time.RubyDate))
		for _, piece := range m.pieces() {
			_, _ = out.Write(piece)
		}
		return out.WriteByte('\n') // reports any earlier failure too
	})
	return counts, cmp.Or(err, out.Flush())
}

// WriteMaildir writes the mail as a Maildir at dir.
func (mail Mail) WriteMaildir(dir string) (Counts, error) {
	for _, folder := range []string{"cur", "new", "tmp"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o700); err != nil {
			return Counts{}, err
		}
	}
	return mail.each(func(m message) error {
		name := fmt.Sprintf("%d.M%d.example", m.date.Unix(), m.id) // no ":2,S", which Windows refuses
		return os.WriteFile(filepath.Join(dir, "cur", name), bytes.Join(m.pieces(), nil), 0o600)
	})
}
