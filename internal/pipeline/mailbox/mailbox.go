package mailbox

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"openloops/internal/base/each"
	"openloops/internal/base/mailaddr"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/record"
	"openloops/parser"
	"openloops/thread"
)

// Mailbox is all the mail that counts, each message once.
type Mailbox struct {
	// Messages are in date order.
	Messages []*Message
	Owner    Owner
	Sources  []parser.Source
	// Problems are in order of place.
	Problems []Problem
	Accounts ledger.Accounts

	// inputs are the Sources as they were named.
	inputs []string
	// talks are the conversations in chat, and users the address of each identity there.
	talks [][]*Message
	users map[string]string
}

// Problem is mail that was lost or doubtful.
type Problem struct {
	Place  record.Place
	Loss   parser.Loss
	Reason string
}

// Locate puts a place in the report's terms, which hold no path of this machine.
func (b *Mailbox) Locate(place record.Place) ledger.Location {
	at := ledger.Location{Source: b.Sources[slices.Index(b.inputs, place.Source)].Name, Path: place.Path}
	if place.Offset >= 0 {
		at.Offset = new(place.Offset)
	}
	return at
}

// Finish makes the mailbox. With no identities, the owner is inferred.
func (c *Collector) Finish(inputs []string, inventory parser.Inventory, identities []string) *Mailbox {
	given := each.Of(identities, func(identity string) string { return c.addressOf(mailaddr.Canonical(identity)) })
	slices.Sort(given)
	given = slices.Compact(given)
	c.sortDrafts(given)

	people := slices.SortedFunc(maps.Values(c.people), func(a, b *Person) int {
		return cmp.Or(cmp.Compare(a.Email, b.Email), cmp.Compare(a.Name, b.Name))
	})
	assignHandles(people, given, c.addressOf)
	b := &Mailbox{Messages: mergeCopies(c.messages), Sources: inventory.Sources, inputs: inputs}
	b.Owner = findOwner(people, b.Messages, given)
	b.users, b.talks = c.users, converse(b.Messages, firstMine(people))
	markPeople(people, b.Messages)

	for _, problem := range inventory.Problems {
		b.Problems = append(b.Problems, Problem{record.PlaceOf(problem.Location, inputs), problem.Loss, problem.Reason})
	}
	for _, place := range c.undated {
		b.Problems = append(b.Problems, Problem{place, parser.MessageSkipped, string(undated) + "; skipped"})
	}
	slices.SortStableFunc(b.Problems, func(a, b Problem) int { return a.Place.Compare(b.Place) })
	b.Accounts = c.accounts
	b.Accounts.DuplicateCount = len(c.messages) - len(b.Messages)
	b.Accounts.OtherFileCount = inventory.OtherFiles
	b.count()
	return b
}

// addressOf returns the address of an identity in Slack, and any other as it is.
func (c *Collector) addressOf(identity string) string {
	return mailaddr.Canonical(cmp.Or(c.users[identity], identity))
}

func (b *Mailbox) count() {
	a := &b.Accounts
	for _, source := range b.Sources {
		a.MessagesFound += source.Messages
	}
	a.TotalMessages = len(b.Messages)
	for _, m := range b.Messages {
		if m.Said == nil {
			a.AutomatedCount++
		}
	}
	for _, problem := range b.Problems {
		switch problem.Loss {
		case parser.MessageSkipped:
			a.SkippedCount++
		case parser.MessageShortened:
			a.ShortenedCount++
		case parser.FileDamaged:
			a.DamagedFileCount++
		case parser.NoLoss:
		}
	}
}

// Threads yields each conversation in reading order (rules 6, 7 and 25), those by mail first.
func (b *Mailbox) Threads() iter.Seq[[]*Message] {
	return func(yield func([]*Message) bool) {
		mail := b.Mail()
		nodes := each.Of(mail, func(m *Message) *thread.Node { return m.Node })
		ordered := make([]*Message, 0, len(mail))
		for _, members := range thread.Group(nodes, b.Owner.Names) {
			start := len(ordered)
			for _, i := range members {
				ordered = append(ordered, mail[i])
			}
			linked := slices.Clip(ordered[start:])
			readQuotes(linked)
			if !yieldMatters(linked, yield) {
				return
			}
		}
		b.Talks()(yield)
	}
}

// Talks yields the conversations in chat.
func (b *Mailbox) Talks() iter.Seq[[]*Message] { return slices.Values(b.talks) }

// FirstInChat is the input that holds the oldest chat, of which there must be some.
func (b *Mailbox) FirstInChat() record.Place {
	return record.Place{Source: b.talks[0][0].Place.Source, Offset: -1}
}

// Mail returns the Messages that are not chat.
func (b *Mailbox) Mail() []*Message {
	if len(b.talks) == 0 {
		return b.Messages
	}
	return slices.DeleteFunc(slices.Clone(b.Messages), (*Message).IsChat)
}

// Copies yields the message and its other copies.
func (m *Message) Copies() iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		for c := m; c != nil && yield(c); {
			c = c.nextCopy
		}
	}
}
