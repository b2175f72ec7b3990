package record

import (
	"iter"
	"slices"

	"openloops/internal/base/slab"
	"openloops/internal/base/wire"
	"openloops/parser"
	"openloops/signals"
)

// Pack returns records, without their Source, as bytes that only this build can read.
func Pack(records []Record) []byte {
	c, count := coder{Coder: wire.Pack()}, len(records)
	wire.Int(c.Coder, &count)
	for i := range records {
		c.record(&records[i])
	}
	return c.Bytes()
}

// Unpack yields what Pack was given, numbered. Each Record, with its lists of people, is
// overwritten by the next, unless it is cloned.
func Unpack(data []byte, source string) iter.Seq2[int, *Record] {
	return func(yield func(int, *Record) bool) {
		c, count := coder{Coder: wire.Unpack(data)}, 0
		wire.Int(c.Coder, &count)
		var r Record
		people := make([]parser.Address, 64)
		for i := range count {
			r, c.people = Record{Facts: Facts{Place: Place{Source: source}}}, people
			if c.record(&r); !yield(i, &r) {
				return
			}
		}
	}
}

// Clone returns a copy with lists of people of its own.
func (r *Record) Clone() Record {
	clone := *r
	for _, list := range clone.lists() {
		*list = slices.Clone(*list)
	}
	return clone
}

func (r *Record) lists() [5]*[]parser.Address {
	return [...]*[]parser.Address{&r.To, &r.Cc, &r.Bcc, &r.ReplyTo, &r.Assents}
}

type coder struct {
	*wire.Coder
	packer
	people    slab.Of[parser.Address]
	authors   slab.Of[parser.Address]
	users     slab.Of[User]
	deadlines slab.Of[signals.Deadline]
	quoteds   slab.Of[Quoted]
}

func (c *coder) record(r *Record) {
	c.String(&r.Place.Path)
	c.String(&r.ID)
	c.String(&r.Subject)
	if node := wire.Pointer(c.Coder, &r.Node, &c.nodes); node != nil {
		c.Marshaled(node)
	}
	wire.Int(c.Coder, &r.Place.Offset)
	wire.Int(c.Coder, &r.Unix)
	wire.Int(c.Coder, &r.ZoneMinutes)
	wire.Int(c.Coder, &r.Chat)
	wire.Int(c.Coder, &r.Digest)
	wire.Int(c.Coder, &r.Automation)
	wire.Int(c.Coder, &r.Kind)
	wire.Int(c.Coder, &r.Filing)
	c.Bools(&r.List, &r.Linked)
	c.person(&r.From)
	for _, field := range r.lists() {
		for i := range wire.Slice(c.Coder, field, &c.people) {
			c.person(&(*field)[i])
		}
	}
	for i := range wire.Slice(c.Coder, &r.Users, &c.users) {
		c.String(&r.Users[i].Identity)
		c.String(&r.Users[i].Email)
	}
	if author := wire.Pointer(c.Coder, &r.Author, &c.authors); author != nil {
		c.person(author)
	}
	if said := wire.Pointer(c.Coder, &r.Said, &c.saids); said != nil {
		c.said(said)
	}
}

func (c *coder) person(p *parser.Address) {
	c.String(&p.Name)
	c.String(&p.Email)
}

func (c *coder) said(s *Said) {
	c.String(&s.Excerpt)
	for _, sentences := range [...]*[]Request{&s.Requests, &s.Promises} {
		for i := range wire.Slice(c.Coder, sentences, &c.requests) {
			c.request(&(*sentences)[i])
		}
	}
	c.deadline(&s.Promise)
	c.Floats(s.Odds[:])
	wire.Hashes(c.Coder, wire.Slice(c.Coder, &s.Topic, &c.words))
	wire.Hashes(c.Coder, wire.Slice(c.Coder, &s.Lines, &c.words))
	wire.Hashes(c.Coder, s.Quotes[:])
	if q := wire.Pointer(c.Coder, &s.Quoted, &c.quoteds); q != nil {
		c.String(&q.Text)
		c.String(&q.Own)
		c.Marshaled(&q.Date)
	}
	wire.Int(c.Coder, &s.Length)
	wire.Int(c.Coder, &s.Opening)
	wire.Int(c.Coder, &s.TitleWords)
	wire.Int(c.Coder, &s.OwnWords)
	wire.Int(c.Coder, &s.Stance)
	wire.Int(c.Coder, &s.AsksThroughout)
	c.Bools(&s.HasFile)
}

func (c *coder) request(q *Request) {
	c.String(&q.Sentence)
	c.String(&q.Snippet)
	c.String(&q.Thing)
	for _, names := range [...]*[]string{&q.Reasons, &q.Addressees} {
		for i := range wire.Slice(c.Coder, names, &c.names) {
			c.String(&(*names)[i])
		}
	}
	c.deadline(&q.Deadline)
	c.Floats(q.Odds[:])
	wire.Int(c.Coder, &q.Score)
	wire.Int(c.Coder, &q.Kind)
	c.Bools(&q.InSubject)
}

func (c *coder) deadline(p **signals.Deadline) {
	if d := wire.Pointer(c.Coder, p, &c.deadlines); d != nil {
		c.Marshaled(&d.At)
		c.String(&d.Words)
	}
}
