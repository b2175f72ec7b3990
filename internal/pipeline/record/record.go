// Package record reduces one message to a plain value that is never changed. It
// knows no as-of, threshold or owner, so it holds for any later run.
package record

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/slab"
	"openloops/internal/base/subject"
	"openloops/internal/model"
	"openloops/parser"
	"openloops/signals"
	"openloops/thread"
)

// Record is one copy of a message. Its people share memory with the message.
type Record struct {
	Facts
	From                 parser.Address
	To, Cc, Bcc, ReplyTo []parser.Address
	// Assents are those who reacted to a line of chat with an "OK", and Users its people.
	Assents []parser.Address
	Users   []User
}

// User ties an identity in Slack to an address.
type User struct{ Identity, Email string }

// Facts are all of a Record but its people.
type Facts struct {
	Place       Place
	ID, Subject string
	// Said is nil for automated mail.
	Said *Said
	// Author is set when a web form or a group sent someone's words under its own address.
	Author *parser.Address
	// Node is nil for chat.
	Node *thread.Node
	Unix int64
	// Digest covers the recipients, subject and text.
	Digest uint64

	// ZoneMinutes is how far east of UTC the sender's clock was.
	ZoneMinutes int16
	Chat        Chat

	Automation signals.Automation
	Kind       subject.Kind
	Filing     parser.Filing
	// List is set on mail that came through a mailing list or group address.
	List bool
	// Linked is set when it names the message that it answers.
	Linked bool
}

// At is the message's date in UTC, or zero if it has none.
func (f *Facts) At() time.Time { return time.Unix(f.Unix, 0).UTC() }

// Place is where a message is, whatever other inputs a run has.
type Place struct {
	// Source is the input as it was named, and Path the file within it, if any.
	Source, Path string
	// Offset is the byte at which the message starts in an mbox, or -1.
	Offset int64
}

// PlaceOf is the place of a location among these inputs.
func PlaceOf(at parser.Location, inputs []string) Place {
	return Place{inputs[at.Source], at.Path, at.Offset}
}

// Compare orders places.
func (p Place) Compare(other Place) int {
	return cmp.Or(strings.Compare(p.Source, other.Source), strings.Compare(p.Path, other.Path), cmp.Compare(p.Offset, other.Offset))
}

// packer holds the blocks that one goroutine's records are packed into.
type packer struct {
	slab.Text
	nodes    slab.Of[thread.Node]
	saids    slab.Of[Said]
	requests slab.Of[Request]
	names    slab.Of[string]
	words    slab.Of[Word]
	notes    model.Notes
	spoken   parser.Message
}

var packers = sync.Pool{New: func() any { return new(packer) }}

// Of reduces a message, as a model reads it. It is safe for concurrent use.
func Of(m *parser.Message, place Place, with *model.Model) Record {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	if m.Post != nil {
		return p.ofChat(m, place, with)
	}
	reading := signals.Study(m, with, &p.notes)
	r := Record{From: m.From, To: m.To, Cc: m.Cc, Bcc: m.Bcc, ReplyTo: m.ReplyTo, Facts: Facts{
		Place: place, ID: p.Line(m.ID), Subject: p.Line(m.Subject), Node: &p.nodes.Take(1)[0], Unix: m.Date.Unix(), Digest: digest(m),
		Automation: reading.Automation, Filing: m.Filing, List: reading.List, Linked: m.InReplyTo != "" || len(m.References) > 0,
	}}
	_, east := m.Date.Zone()
	r.ZoneMinutes = int16(east / 60)
	if *r.Node = thread.NodeOf(m); reading.Author.Email != "" {
		written := *m
		written.From = reading.Author
		r.Author, *r.Node = &parser.Address{Name: p.Line(written.From.Name), Email: p.Line(written.From.Email)}, thread.NodeOf(&written)
	}
	var title string
	title, r.Kind = subject.Split(m.Subject)
	if reading.Automation == signals.Human {
		r.Said = p.condense(&reading, r.Subject, m.Attachments > 0)
		p.keepLines(r.Said, &reading, m.Date)
		p.keepTopic(r.Said, m, title, reading.Text, findQuotes(&r.Said.Quotes, m.Text))
		r.Said.Opening = openingOf(m.Text)
	}
	return r
}
