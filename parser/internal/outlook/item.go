// Package outlook reads the two forms in which Outlook saves single messages,
// .msg and the XML of an .olm, and writes them out as Internet mail.
package outlook

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"time"

	"openloops/parser/internal/header"
)

// Item is one message. Its strings are UTF-8.
type Item struct {
	// Draft and Outgoing are Outlook's own word on it.
	Draft, Outgoing bool

	// class is as in [MS-OXCMSG] §2.2.1.3, in lower case.
	class string
	// stored are the headers that it arrived with, if they were kept.
	stored           string
	from             person
	to, cc, bcc      []person
	replyTo          []person
	subject          string
	sent, delivered  time.Time
	id, parent, refs string
	index, thread    string
	plain, html, rtf []byte
	attachments      []attachment
	shortened        bool
}

type person struct{ name, address string }

type attachment struct {
	name string
	// wrapper is the content of the one attachment of S/MIME mail, which holds its text.
	wrapper []byte
}

func (it *Item) isA(class string) bool { return strings.HasPrefix(it.class, class) }

const boundary = "=_outlook"

// Mail returns the message as RFC 5322 has it, with its attachments empty.
func (it *Item) Mail() []byte {
	var w writer
	// Of most fields the first counts, so this outranks the type among the stored headers.
	w.field("Content-Type", `multipart/mixed; charset=utf-8; boundary="`+boundary+`"`)
	if it.shortened {
		w.field(header.CondensedName, "yes")
	}
	it.writeHeaders(&w)
	w.WriteString("\n")
	it.writeText(&w)
	it.writeClass(&w)
	for _, a := range it.attachments {
		a.write(&w)
	}
	w.WriteString("--" + boundary + "--\n")
	return w.Bytes()
}

func (it *Item) writeHeaders(w *writer) {
	block := storedBlock(it.stored)
	var stored header.Header
	_, _ = stored.Read(block) // too many are reported when the mail is parsed
	if !strings.Contains(stored.Get(header.From), "@") {
		w.people("From", it.from)
	}
	w.field("Subject", it.subject)
	w.Write(block)
	if !stored.Has(header.To) && !stored.Has(header.Cc) {
		w.people("To", it.to...)
		w.people("Cc", it.cc...)
	}
	if !stored.Has(header.Bcc) {
		w.people("Bcc", it.bcc...)
	}
	if !stored.Has(header.References) {
		w.field("References", it.refs)
	}
	w.people("Reply-To", it.replyTo...)
	w.field("Message-ID", it.id)
	w.field("In-Reply-To", it.parent)
	w.field("Thread-Index", it.index)
	w.field("X-GM-THRID", it.thread)
	if date := cmp.Or(it.sent, it.delivered); !date.IsZero() {
		w.field("Date", date.Format(time.RFC1123Z))
	}
	// A converter stamps a message as delivered when it imports it, so only an earlier time tells.
	if !it.delivered.IsZero() && it.delivered.Before(it.sent) && !it.Outgoing {
		w.field("Received", "by outlook with mapi; "+it.delivered.Format(time.RFC1123Z))
	}
	switch {
	case it.isA("ipm.note.rules."):
		w.field("Auto-Submitted", "auto-replied")
	case it.isA("ipm.outlook.recall"), it.isA("ipm.recall."):
		w.field("Auto-Submitted", "auto-generated")
	}
}

// storedBlock keeps the fields of the first block, without Exchange's banner.
func storedBlock(stored string) (block []byte) {
	for line := range strings.Lines(strings.TrimSpace(stored)) {
		line = strings.TrimRight(line, "\r\n")
		if line == "" {
			break
		}
		if len(block) > 0 || header.StartsWithField([]byte(line)) {
			block = append(append(block, line...), '\n')
		}
	}
	return block
}

// writeText always writes a part, since a multipart must have one.
func (it *Item) writeText(w *writer) {
	const inner = "=_text"
	w.WriteString("--" + boundary + "\nContent-Type: multipart/alternative; boundary=\"" + inner + "\"\n\n")
	w.part(inner, "text/plain; charset=utf-8", it.plain)
	if len(it.html) > 0 {
		w.part(inner, "text/html; charset=utf-8", it.html)
	}
	if len(it.rtf) > 0 {
		w.part(inner, "text/rtf", it.rtf)
	}
	w.WriteString("--" + inner + "--\n")
}

// writeClass adds the part by which Internet mail declares such an item.
func (it *Item) writeClass(w *writer) {
	switch outcome := it.class[strings.LastIndexByte(it.class, '.')+1:]; {
	case it.isA("ipm.schedule.meeting.resp"):
		w.part(boundary, "text/calendar; method=REPLY", nil)
	case it.isA("ipm.schedule."):
		w.part(boundary, "text/calendar; method=REQUEST", nil)
	case !it.isA("report."):
	case outcome == "ipnrn", outcome == "ipnnrn":
		w.part(boundary, "message/disposition-notification", nil)
	case outcome == "ndr":
		// The recipients of a report are those whom it is about.
		var status writer
		for _, failed := range it.to {
			status.field("Final-Recipient", "rfc822; "+failed.address)
			status.WriteString("Action: failed\n\n")
		}
		w.part(boundary, "message/delivery-status", append(status.Bytes(), "Action: failed\n"...))
	default:
		w.part(boundary, "message/delivery-status", nil)
	}
}

func (a attachment) write(w *writer) {
	switch {
	case header.StartsWithField(a.wrapper): // multipart/signed, with its own headers
		w.WriteString("--" + boundary + "\n")
		w.Write(a.wrapper)
		w.WriteString("\n")
	case len(a.wrapper) > 0:
		w.part(boundary, "application/pkcs7-mime", a.wrapper)
	default:
		w.part(boundary, "application/octet-stream; name="+quoted(a.name), nil)
	}
}

type writer struct{ bytes.Buffer }

var oneLine = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ")

func (w *writer) field(name, value string) {
	if value != "" {
		w.WriteString(name + ": " + oneLine.Replace(value) + "\n")
	}
}

var (
	escaped = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	bare    = strings.NewReplacer("<", "", ">", "", `"`, "")
)

func quoted(name string) string { return `"` + escaped.Replace(name) + `"` }

func (w *writer) people(name string, all ...person) {
	var list []string
	for _, p := range all {
		switch {
		case p.address != "":
			list = append(list, quoted(p.name)+" <"+bare.Replace(p.address)+">")
		case p.name != "":
			list = append(list, quoted(p.name))
		}
	}
	w.field(name, strings.Join(list, ", "))
}

func (w *writer) part(boundary, kind string, content []byte) {
	w.WriteString("--" + boundary + "\n")
	w.field("Content-Type", kind)
	w.WriteString("Content-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString(content) + "\n")
}

// named splits the "Ann Lee; Bo Chen" that Outlook shows for recipients.
func named(list string) (people []person) {
	for name := range strings.SplitSeq(list, ";") {
		if name = strings.TrimSpace(name); name != "" {
			people = append(people, person{name: name})
		}
	}
	return people
}
