package mailbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"openloops/internal/base/mailaddr"
	"openloops/internal/pipeline/record"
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

// firstMine is one spelling of the owner, for each name that they go by.
func firstMine(people []*Person) (owner []*Person) {
	const most = 8
	for _, p := range people {
		if p.Mine && len(owner) < most && !slices.ContainsFunc(owner, func(known *Person) bool { return known.Name == p.Name }) {
			owner = append(owner, p)
		}
	}
	return owner
}

// MissingFromChat returns "" if there is no chat, or the owner has a part in it. Otherwise it is
// the identity, and the name, of the person with the most direct conversations, or else lines.
func (b *Mailbox) MissingFromChat() (identity, name string) {
	type standing struct{ partners, lines int }
	counts, met := map[*Person]standing{}, map[[2]*Person]bool{}
	for _, m := range b.Messages {
		if !m.IsChat() || m.Said == nil {
			continue
		}
		if m.From.Mine || slices.ContainsFunc(m.To(), func(p *Person) bool { return p.Mine }) {
			return "", ""
		}
		counts[m.From] = standing{counts[m.From].partners, counts[m.From].lines + 1}
		if to := m.To(); m.Chat.Has(record.Direct) && len(to) > 0 && !met[[2]*Person{m.From, to[0]}] {
			for _, pair := range [...][2]*Person{{m.From, to[0]}, {to[0], m.From}} {
				met[pair], counts[pair[0]] = true, standing{counts[pair[0]].partners + 1, counts[pair[0]].lines}
			}
		}
	}
	if len(counts) == 0 {
		return "", ""
	}
	likeliest := slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(p, q *Person) int {
		return cmp.Or(counts[p].partners-counts[q].partners, counts[p].lines-counts[q].lines, cmp.Compare(q.Email, p.Email), cmp.Compare(q.Name, p.Name))
	})
	for _, identity := range slices.Sorted(maps.Keys(b.users)) {
		if identity == likeliest.Email || b.users[identity] == likeliest.Email {
			return mailaddr.SlackPrefix + strings.ToUpper(strings.TrimPrefix(identity, mailaddr.SlackPrefix)), likeliest.Name
		}
	}
	return likeliest.Email, likeliest.Name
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
