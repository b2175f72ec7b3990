// Package mailtest writes small fictional mailboxes for tests.
package mailtest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The cast. Lee and Kim are colleagues, as are Me and Noor.
const (
	Me    = "Sam Rivera <sam@example.com>"
	Noor  = "Noor Aziz <noor@example.com>"
	Lee   = "Lee Chen <lee@paperkite.example>"
	Kim   = "Kim Park <kim@paperkite.example>"
	Priya = "Priya Nair <priya@nairlegal.example>"
)

// Start is the date of a story's first message, a Monday.
var Start = time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC)

// Mail is one message. Story fills in what is left empty.
type Mail struct {
	From, To, Text string
	Subject, ID    string
	Date           time.Time
	// Headers are further lines, such as "Cc: ...".
	Headers []string
}

// Says is a message with only its people and text.
func Says(from, to, text string, headers ...string) Mail {
	return Mail{From: from, To: to, Text: text, Headers: headers}
}

// ID is the Message-ID that Story gives the nth message, from 0.
func ID(n int) string { return fmt.Sprintf("<m%d@example.com>", n) }

// Story makes one thread of the messages: a day apart, each answering the last.
func Story(mails ...Mail) []Mail {
	story := make([]Mail, len(mails))
	for i, m := range mails {
		subject := "Catalogue"
		if i > 0 {
			subject = "Re: Catalogue"
			m.Headers = append([]string{"In-Reply-To: " + story[i-1].ID}, m.Headers...)
		}
		m.Subject, m.ID, m.Date = cmp.Or(m.Subject, subject), cmp.Or(m.ID, ID(i)), cmp.Or(m.Date, Start.AddDate(0, 0, i))
		story[i] = m
	}
	return story
}

// EML is the message as a file of its own.
func (m Mail) EML() string {
	lines := []string{"From: " + m.From, "To: " + m.To, "Subject: " + m.Subject, "Date: " + m.Date.Format(time.RFC1123Z)}
	if m.ID != "" {
		lines = append(lines, "Message-ID: "+m.ID)
	}
	lines = append(lines, m.Headers...)
	return strings.Join(append(lines, "Content-Type: text/plain; charset=utf-8", "", m.Text, ""), "\n")
}

// Mbox joins the messages.
func Mbox(mails []Mail) string {
	var out strings.Builder
	for _, m := range mails {
		fmt.Fprintf(&out, "From - %s\n%s\n", m.Date.UTC().Format(time.ANSIC), m.EML())
	}
	return out.String()
}

// WriteFile writes a file, and the folders that it needs, and returns its path.
func WriteFile(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
