package mailbox

import (
	"cmp"
	"maps"
	"slices"

	"openloops/internal/base/mailaddr"
	"openloops/parser"
)

// Owner is whose mailbox it is.
type Owner struct {
	// Identities are sorted. There are none when the owner cannot be told.
	Identities []string
	Inferred   bool
	// Names are the ways that the mail spells the owner, +tags aside.
	Names []parser.Address
	// Unlisted are addresses that send the mail in Sent and were not given.
	Unlisted []string
}

// findOwner marks the owner among the people: the given addresses, or else the
// senders of the mail that is filed as sent.
func findOwner(people []*Person, messages []*Message, given []string) Owner {
	owner := Owner{Identities: given, Inferred: len(given) == 0}
	mine := map[string]bool{}
	for _, address := range given {
		mine[address] = true
	}
	senders, doubtful := sentMailSenders(messages)
	for _, sender := range senders {
		switch {
		case owner.Inferred:
			owner.Identities = append(owner.Identities, sender)
			mine[sender] = true
		case !isAddress(sender):
			mine[sender] = true // Exchange's sent items have no address to give
		case !mine[sender]:
			owner.Unlisted = append(owner.Unlisted, sender)
		}
	}
	owner.Unlisted = append(owner.Unlisted, slices.DeleteFunc(doubtful, func(sender string) bool { return mine[sender] })...)
	listed := map[parser.Address]bool{}
	for _, p := range people {
		if p.Mine = mine[p.Handle]; !p.Mine {
			continue
		}
		if name := (parser.Address{Name: p.Name, Email: mailaddr.Canonical(p.Email)}); !listed[name] {
			listed[name], owner.Names = true, append(owner.Names, name)
		}
	}
	return owner
}

// LikeliestOwner returns the address that takes part in the most messages, and
// how many of them it received and sent.
func (b *Mailbox) LikeliestOwner() (address string, received, sent int) {
	to, from := map[string]int{}, map[string]int{}
	for _, m := range b.Messages {
		if m.Said != nil && m.From.HasAddress() {
			from[m.From.Handle]++
		}
		for _, who := range m.To() {
			if who.HasAddress() && !who.Unanswerable {
				to[who.Handle]++
			}
		}
	}
	candidates := slices.AppendSeq(slices.Collect(maps.Keys(to)), maps.Keys(from))
	if len(candidates) == 0 {
		return "", 0, 0
	}
	address = slices.MaxFunc(candidates, func(a, b string) int {
		return cmp.Or(to[a]+from[a]-to[b]-from[b], to[a]-to[b], cmp.Compare(b, a))
	})
	return address, to[address], from[address]
}
