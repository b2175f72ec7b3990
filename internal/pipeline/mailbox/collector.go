package mailbox

import (
	"slices"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/slab"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// Collector takes records in any order, from several goroutines at once.
type Collector struct {
	asOf time.Time

	mu       sync.Mutex
	messages []*Message
	people   map[parser.Address]*Person
	// users holds the address of each identity in Slack.
	users    map[string]string
	accounts ledger.Accounts
	undated  []record.Place
	// drafts wait until it is known whose they are.
	drafts []*record.Record

	spareMessages slab.Of[Message]
	sparePeople   slab.Of[*Person]
}

// NewCollector returns a Collector that leaves out mail dated after asOf.
func NewCollector(asOf time.Time) *Collector {
	return &Collector{asOf: asOf, people: map[parser.Address]*Person{}, users: map[string]string{}}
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
func Excluded(m *record.Facts, asOf time.Time) Exclusion {
	switch {
	case m.Filing&parser.Expunged != 0:
		return expunged
	case m.Filing&parser.Chat != 0:
		return chat
	case m.Filing&parser.Draft != 0:
		return draft
	case m.Filing&parser.Unsent != 0:
		return unsent
	case m.At().IsZero():
		return undated
	case m.Unix > asOf.Unix():
		return future
	}
	return ""
}

// Add takes one record.
func (c *Collector) Add(r *record.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if why := Excluded(&r.Facts, c.asOf); why == "" {
		c.take(r)
	} else if !c.holdDraft(r) {
		c.exclude(r.Place, why)
	}
}

func (c *Collector) take(r *record.Record) {
	m := &c.spareMessages.Take(1)[0]
	*m = Message{
		Facts: r.Facts, From: c.intern(r.From),
		people: c.sparePeople.Take(len(r.To) + len(r.Cc) + len(r.Bcc) + len(r.ReplyTo) + len(r.Assents))[:0], assents: uint8(len(r.Assents)),
		Junk: r.Filing&(parser.Spam|parser.Trash) != 0, filedSent: r.Filing&parser.Sent != 0,
	}
	if m.sender = m.From; r.Author != nil {
		m.From, m.filedSent = c.intern(*r.Author), false
	}
	for field, addresses := range [...][]parser.Address{r.To, r.Cc, r.Bcc, r.ReplyTo, r.Assents} {
		for _, address := range addresses {
			m.people = append(m.people, c.intern(address))
		}
		if field < len(m.ends) {
			m.ends[field] = uint16(len(m.people))
		}
	}
	for _, user := range r.Users {
		if known, ok := c.users[user.Identity]; !ok || isBetterAddress(user.Email, known) {
			c.users[strings.Clone(user.Identity)] = strings.Clone(user.Email)
		}
	}
	if len(c.messages) == cap(c.messages) { // append alone would leave four times the list behind
		c.messages = slices.Grow(c.messages, len(c.messages))
	}
	c.messages = append(c.messages, m)
}

// isBetterAddress chooses among exports that differ, in whatever order they are read.
func isBetterAddress(a, b string) bool {
	return a != b && isAddress(a) && (!isAddress(b) || a < b)
}

func (c *Collector) intern(address parser.Address) *Person {
	who := c.people[address]
	if who == nil {
		who = &Person{Address: cloned(address)}
		c.people[who.Address] = who
	}
	return who
}

func (c *Collector) exclude(place record.Place, why Exclusion) {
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
		c.undated = append(c.undated, place)
	}
}
