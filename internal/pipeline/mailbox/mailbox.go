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
	given := each.Of(identities, mailaddr.Canonical)
	slices.Sort(given)
	given = slices.Compact(given)

	people := slices.SortedFunc(maps.Values(c.people), func(a, b *Person) int {
		return cmp.Or(cmp.Compare(a.Email, b.Email), cmp.Compare(a.Name, b.Name))
	})
	assignHandles(people, given)
	b := &Mailbox{Messages: mergeCopies(c.messages), Sources: inventory.Sources, inputs: inputs}
	b.Owner = findOwner(people, b.Messages, given)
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

// Threads yields each conversation in reading order (rules 6 and 7).
func (b *Mailbox) Threads() iter.Seq[[]*Message] {
	return func(yield func([]*Message) bool) {
		nodes := each.Of(b.Messages, func(m *Message) *thread.Node { return &m.Node })
		ordered := make([]*Message, 0, len(b.Messages))
		for _, members := range thread.Group(nodes, b.Owner.Names) {
			start := len(ordered)
			for _, i := range members {
				ordered = append(ordered, b.Messages[i])
			}
			linked := slices.Clip(ordered[start:])
			readQuotes(linked)
			if !yieldMatters(linked, yield) {
				return
			}
		}
	}
}

// Copies yields the message and its other copies.
func (m *Message) Copies() iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		for c := m; c != nil && yield(c); {
			c = c.nextCopy
		}
	}
}
