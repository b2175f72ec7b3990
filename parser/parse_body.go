package parser

import (
	"bytes"
	"fmt"
	"strings"

	"openloops/parser/internal/capsule"
	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/mime"
	"openloops/parser/internal/rtf"
)

// bodyWalk gathers the text, marks and attachments of one message from its parts.
type bodyWalk struct {
	*decoder
	m *Message
	// returned is the first enclosed message.
	returned *mime.Part
	// capsules counts the S/MIME wrappers opened.
	capsules          int
	encrypted, broken bool
	// locked says that a part is the real message, which only a portal opens.
	locked bool
	note   guestNote
}

// standing is how a part's place in the tree bears on it.
type standing struct {
	// mute parts add no text: another alternative has, or they only serve a page.
	mute bool
	// embedded parts are there for an HTML page to show.
	embedded bool
}

func (d *decoder) readBody(m *Message) {
	d.tree.Reset()
	d.text = d.text[:0]
	w := bodyWalk{decoder: d, m: m}
	w.visit(d.tree.Root(&d.header, d.body), standing{})
	d.linkBounce(m, w.returned)

	text, armoured := withoutArmour(w.note.above(d.text))
	if d.tree.Exceeded != nil {
		d.shorten(d.tree.Exceeded.Error())
	}
	if len(text) > limit.Text {
		text = bytes.ToValidUTF8(text[:limit.Text], nil)
		d.shorten(fmt.Sprintf("its text is over the limit of %d MiB", limit.Text>>20))
	}
	if d.header.Has(header.Condensed) {
		d.shorten(fmt.Sprintf("without its attachments it is still over the limit of %d MiB", limit.Condensed>>20))
	}
	if w.locked || d.isLockNotice(text) {
		text, w.encrypted = nil, true
	}
	m.Text = string(text)
	if armoured || w.encrypted {
		m.Body = Encrypted
	} else if w.broken {
		m.Body = CutOff
	}
}

func (w *bodyWalk) visit(p *mime.Part, at standing) {
	if p.Disposition == "reaction" { // RFC 9078
		w.m.Marks |= Reaction
	}
	switch role := p.Role(); role {
	case mime.Multipart:
		w.visitChildren(p, at)
	case mime.Plain, mime.HTML:
		w.visitText(p, at)
	case mime.RTF:
		if !at.mute && !w.hasText() {
			document, _ := w.bytesOf(p)
			w.addRTF(document)
		}
	case mime.Locked:
		w.locked = true
	case mime.Calendar:
		w.visitCalendar(p)
	case mime.Message:
		if w.m.Attachments++; w.returned == nil {
			w.returned = p
		}
	case mime.DeliveryStatus:
		w.m.Marks |= DeliveryReport
		report, _ := w.content(p)
		readDeliveryStatus(w.m, report)
	case mime.FeedbackReport:
		w.m.Marks |= DeliveryReport
	case mime.ReadReceipt:
		w.m.Marks |= ReadReceipt
	case mime.Reaction:
		w.m.Marks |= Reaction
	case mime.PGP:
		w.encrypted = w.encrypted || !w.hasText()
	case mime.SMIME:
		w.visitSMIME(p, at)
	case mime.TNEF:
		w.visitTNEF(p)
	case mime.File:
		// Apple Mail attaches photos inline, but with no ID for the text to show them by.
		if shown := at.embedded || p.HasID && !p.IsAttached(); !shown || !strings.HasPrefix(p.Type, "image/") {
			w.m.Attachments++
		}
	case mime.Extra:
	}
}

func (w *bodyWalk) hasText() bool { return len(w.text) > 0 }

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

func (w *bodyWalk) visitChildren(p *mime.Part, at standing) {
	switch p.Type {
	case "multipart/alternative":
		w.visitAlternatives(p.Children, at)
	case "multipart/related":
		start := len(w.text)
		for i := range p.Children {
			w.visit(&p.Children[i], standing{mute: at.mute || len(w.text) > start, embedded: true})
		}
	default:
		for i := range p.Children {
			w.visit(&p.Children[i], at)
		}
	}
	// A missing last delimiter is harmless, unless the text was still to come.
	w.broken = w.broken || p.Unclosed && !at.mute && !w.hasText()
}

func (w *bodyWalk) visitText(p *mime.Part, at standing) {
	switch {
	case p.IsAttached(), p.Filename != "" && !at.mute && w.hasText():
		w.m.Attachments++
	case !at.mute && len(w.text) <= limit.Text:
		w.addText(p)
	}
}

func (w *bodyWalk) visitSMIME(p *mime.Part, at standing) {
	const mostCapsules = 3 // RFC 2634 §1.1
	if w.hasText() {
		w.m.Attachments++
		return
	}
	data, _ := w.bytesOf(p)
	entity := capsule.Signed(data)
	if w.capsules++; len(entity) == 0 || w.capsules > mostCapsules {
		w.encrypted = true
		return
	}
	w.visit(w.tree.Entity(entity), at)
}

func (w *bodyWalk) visitTNEF(p *mime.Part) {
	data, _ := w.bytesOf(p)
	inside := capsule.ReadTNEF(data)
	w.m.Attachments += inside.Attachments
	if inside.Meeting {
		w.m.Marks |= Calendar
	}
	if inside.Response {
		w.m.Marks |= CalendarResponse
	}
	switch {
	case w.hasText():
	case len(inside.Text) > 0:
		w.addText(&mime.Part{Type: "text/plain", Body: inside.Text})
	case len(inside.HTML) > 0:
		w.addText(&mime.Part{Type: "text/html", Body: inside.HTML})
	case len(inside.RTF) > 0:
		w.addRTF(rtf.Unpack(inside.RTF))
	default:
		w.broken = w.broken || inside.Attachments == 0
	}
}
