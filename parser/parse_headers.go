package parser

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/parser/internal/charset"
	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
)

func (d *decoder) readHeaders(m *Message) {
	d.readLinks(m)
	m.Marks = d.marks(m)
	m.From = d.sender(m.Marks)
	m.ReplyTo = d.people(header.ReplyTo)
	m.To, m.Cc, m.Bcc = d.people(header.To), d.people(header.Cc), d.people(header.Bcc)
	m.DeliveredTo = d.person(header.DeliveredTo).Email
	m.Date = d.date()
	m.Filing = d.filing()
	for _, failed := range d.people(header.FailedRecipients) {
		m.addFailedRecipient(failed.Email)
	}
	if m.Subject = header.Text(d.field(header.Subject)); len(m.Subject) > limit.Subject {
		m.Subject = strings.ToValidUTF8(m.Subject[:limit.Subject], "")
		d.shorten(fmt.Sprintf("its subject is over the limit of %d KiB", limit.Subject>>10))
	}
}

func (d *decoder) field(f header.Field) string { return d.toUTF8(d.header.Get(f)) }

// toUTF8 converts a value sent as raw bytes, as QQ Mail does with GBK.
func (d *decoder) toUTF8(value string) string {
	if charset.IsASCII(value) {
		return value
	}
	if d.rawCharset == "" {
		d.rawCharset = d.findRawCharset()
	}
	return string(charset.Short([]byte(value), d.rawCharset))
}

// findRawCharset takes the charset of the text. Failing that it guesses from
// all the raw bytes at once, since a name alone is too short to tell.
func (d *decoder) findRawCharset() string {
	const bodySample = 2 << 10
	label := header.Param(d.header.Get(header.ContentType), "charset")
	if label == "" {
		label = charset.Declared(d.body)
	}
	if label != "" {
		return label
	}
	var raw []byte
	for _, f := range []header.Field{header.Subject, header.From, header.To, header.Cc} {
		if value := d.header.Get(f); !utf8.ValidString(value) {
			raw = append(append(raw, value...), '\n')
		}
	}
	if raw == nil {
		return "utf-8"
	}
	if text := d.body[:min(len(d.body), bodySample)]; !utf8.Valid(text[:bytes.LastIndexByte(text, '\n')+1]) {
		raw = append(raw, text...)
	}
	return charset.Guess(raw)
}

func (d *decoder) readLinks(m *Message) {
	m.ID = header.ID(d.header.Get(header.MessageID))
	for value := range d.header.All(header.References) {
		m.References = header.AppendIDs(slices.Grow(m.References, min(strings.Count(value, "<"), limit.References)), value)
	}
	if extra := len(m.References) - limit.References; extra > 0 {
		m.References = slices.Clone(slices.Delete(m.References, 1, 1+extra))
		d.shorten(fmt.Sprintf("it has more References than the limit of %d", limit.References))
	}
	m.InReplyTo = header.Parent(d.header.Get(header.InReplyTo))
	if m.Conversation = d.field(header.GmailThread); m.Conversation == "" {
		m.Conversation, _ = header.ThreadRoot(d.header.Get(header.ThreadIndex))
	}
}

func (d *decoder) people(f header.Field) (all []Address) {
	for value := range d.header.All(f) {
		header.Addresses(d.toUTF8(value), func(name, email string) {
			if len(all) < limit.Recipients {
				all = append(all, Address{name, email})
			} else if d.cut == "" {
				d.shorten(fmt.Sprintf("it has more recipients than the limit of %d", limit.Recipients))
			}
		})
	}
	return all
}

// person reads a field that names one person. Commas before the address are
// part of the name, as in "Ann Lee, PhD".
func (d *decoder) person(f header.Field) (who Address) {
	const longestName = 256
	header.Addresses(d.field(f), func(name, email string) {
		if who.Email != "" {
			return
		}
		if who.Email = email; who.Name == "" {
			who.Name = name
		} else if name != "" && len(who.Name) < longestName {
			who.Name += ", " + name
		}
	})
	return who
}

func (d *decoder) sender(marks Marks) Address {
	from := d.person(header.From)
	switch {
	case d.header.Has(header.ForensicSender) && !strings.Contains(from.Email, "@"):
		// readpst writes MAILER-DAEMON for an Exchange user, and the X.500 path here.
		from.Email = d.person(header.ForensicSender).Email
	case marks&List != 0 && d.header.Has(header.OriginalFrom):
		// To pass DMARC, a group puts its own address in From.
		if author := d.person(header.OriginalFrom); author.Email != "" {
			return author
		}
	case from == Address{}:
		if from = d.person(header.Sender); from.Email == "" {
			from = d.person(header.ReturnPath)
		}
	}
	return from
}
