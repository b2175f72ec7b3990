package mailbox

import (
	"strings"
	"sync"
	"time"

	"openloops/internal/base/subject"
	"openloops/parser"
	"openloops/report"
	"openloops/signals"
	"openloops/thread"
)

// Collector takes messages in any order, from several goroutines at once.
type Collector struct {
	asOf      time.Time
	threshold int

	mu       sync.Mutex
	messages []*Message
	people   map[parser.Address]*Person
	accounts report.Accounts
	undated  []parser.Location
}

// NewCollector returns a Collector that leaves out mail dated after asOf, and
// keeps the requests that score at least threshold.
func NewCollector(asOf time.Time, threshold int) *Collector {
	return &Collector{asOf: asOf, threshold: threshold, people: map[parser.Address]*Person{}}
}

// Exclusion is why a message does not count (rule 2), or "" when it does.
type Exclusion string

// The exclusions.
const (
	expunged Exclusion = "deleted in the mail program"
	chat     Exclusion = "a chat transcript"
	draft    Exclusion = "a draft"
	unsent   Exclusion = "never sent"
	undated  Exclusion = "no date anywhere in its headers"
	future   Exclusion = "dated after --as-of"
)

// Excluded says why m does not count as of a time.
func Excluded(m *parser.Message, asOf time.Time) Exclusion {
	switch {
	case m.Filing&parser.Expunged != 0:
		return expunged
	case m.Filing&parser.Chat != 0:
		return chat
	case m.Filing&parser.Draft != 0:
		return draft
	case m.Filing&parser.Unsent != 0:
		return unsent
	case m.Date.IsZero():
		return undated
	case m.Date.Unix() > asOf.Unix():
		return future
	}
	return ""
}

// Add takes one message.
func (c *Collector) Add(m *parser.Message) {
	if why := Excluded(m, c.asOf); why != "" {
		c.exclude(m, why)
		return
	}
	reading := signals.Read(m)
	s := stores.Get().(*store)
	defer stores.Put(s)
	record := &s.messages.take(1)[0]
	*record = Message{
		Location:   m.Location,
		ID:         s.line(m.ID),
		Subject:    s.line(m.Subject),
		node:       thread.NodeOf(m),
		unix:       m.Date.Unix(),
		digest:     digest(m),
		people:     s.people.take(len(m.To) + len(m.Cc) + len(m.Bcc) + len(m.ReplyTo))[:0],
		Automation: reading.Automation,
		List:       reading.List,
		Junk:       m.Filing&(parser.Spam|parser.Trash) != 0,
		filedSent:  m.Filing&parser.Sent != 0,
	}
	_, record.Kind = subject.Split(m.Subject)
	if reading.Automation == signals.Human {
		record.Said = s.condense(&reading, record.Subject, c.threshold)
		record.Said.OnlyAsks = record.Said.OnlyAsks && m.Attachments == 0
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	record.From = c.intern(m.From)
	for field, addresses := range [...][]parser.Address{m.To, m.Cc, m.Bcc, m.ReplyTo} {
		for _, address := range addresses {
			record.people = append(record.people, c.intern(address))
		}
		if field < len(record.ends) {
			record.ends[field] = uint16(len(record.people))
		}
	}
	c.messages = append(c.messages, record)
}

func (c *Collector) intern(address parser.Address) *Person {
	who := c.people[address]
	if who == nil {
		who = &Person{Address: parser.Address{Name: strings.Clone(address.Name), Email: strings.Clone(address.Email)}}
		c.people[who.Address] = who
	}
	return who
}

func (c *Collector) exclude(m *parser.Message, why Exclusion) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch why {
	case expunged:
		c.accounts.ExpungedCount++
	case chat:
		c.accounts.ChatCount++
	case draft:
		c.accounts.DraftCount++
	case unsent:
		c.accounts.UnsentCount++
	case future:
		c.accounts.AfterAsOfCount++
	case undated:
		c.undated = append(c.undated, m.Location)
	}
}
