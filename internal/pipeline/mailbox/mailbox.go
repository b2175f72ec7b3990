package mailbox

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"openloops/internal/base/mailaddr"
	"openloops/parser"
	"openloops/report"
	"openloops/thread"
)

// Mailbox is all the mail that counts, each message once.
type Mailbox struct {
	// Messages are in date order.
	Messages []*Message
	Owner    Owner
	Sources  []parser.Source
	// Problems are in order of location.
	Problems []parser.Problem
	Accounts report.Accounts
}

// Finish makes the mailbox. With no identities, the owner is inferred.
func (c *Collector) Finish(inventory parser.Inventory, identities []string) *Mailbox {
	given := make([]string, len(identities))
	for i, address := range identities {
		given[i] = mailaddr.Canonical(address)
	}
	slices.Sort(given)
	given = slices.Compact(given)

	people := slices.SortedFunc(maps.Values(c.people), func(a, b *Person) int {
		return cmp.Or(cmp.Compare(a.Email, b.Email), cmp.Compare(a.Name, b.Name))
	})
	assignHandles(people, given)
	b := &Mailbox{Messages: mergeCopies(c.messages), Sources: inventory.Sources, Problems: inventory.Problems}
	b.Owner = findOwner(people, b.Messages, given)
	markPeople(people, b.Messages)

	for _, place := range c.undated {
		b.Problems = append(b.Problems, parser.Problem{Location: place, Loss: parser.MessageSkipped, Reason: string(undated) + "; skipped"})
	}
	slices.SortStableFunc(b.Problems, func(a, b parser.Problem) int { return CompareLocations(a.Location, b.Location) })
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
		nodes := make([]*thread.Node, len(b.Messages))
		for i, m := range b.Messages {
			nodes[i] = &m.node
		}
		ordered := make([]*Message, 0, len(b.Messages))
		for _, members := range thread.Group(nodes, b.Owner.Names) {
			start := len(ordered)
			for _, i := range members {
				ordered = append(ordered, b.Messages[i])
			}
			if !yield(slices.Clip(ordered[start:])) {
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
