package mailbox

import (
	"slices"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/base/mailaddr"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// People keep received mail in folders and labels of their own called Drafts or Send
// later. Where no server's header shows that, it takes knowing who the owner is (rule 2).

// holdDraft keeps a record that would count if it were not filed as a draft or unsent.
func (c *Collector) holdDraft(r *record.Record) (held bool) {
	facts := r.Facts
	facts.Filing &^= parser.Draft | parser.Unsent
	if !isAddress(r.From.Email) || Excluded(&facts, c.asOf) != "" {
		return false
	}
	c.drafts = append(c.drafts, &record.Record{
		Facts: r.Facts, From: cloned(r.From),
		To: each.Of(r.To, cloned), Cc: each.Of(r.Cc, cloned), Bcc: each.Of(r.Bcc, cloned), ReplyTo: each.Of(r.ReplyTo, cloned),
	})
	return true
}

func cloned(who parser.Address) parser.Address {
	return parser.Address{Name: strings.Clone(who.Name), Email: strings.Clone(who.Email)}
}

// sortDrafts counts those that somebody else wrote to the owner, and leaves out the rest.
func (c *Collector) sortDrafts(given []string) {
	if len(c.drafts) == 0 {
		return
	}
	senders := map[*Person]bool{}
	for _, m := range c.messages {
		if m.filedSent {
			senders[m.From] = true
		}
	}
	addresses, names := map[string]bool{}, map[string]bool{}
	for _, address := range given {
		addresses[address] = true
	}
	for p := range senders {
		addresses[mailaddr.Canonical(p.Email)], names[p.Name] = true, true
	}
	for _, r := range c.drafts {
		isOwner := func(who parser.Address) bool { return who.Email != "" && addresses[mailaddr.Canonical(who.Email)] }
		isOtherName := func(who parser.Address) bool {
			return r.From.Name == "" || who.Name != r.From.Name && !names[r.From.Name]
		}
		if !isOwner(r.From) && slices.ContainsFunc(slices.Concat(r.To, r.Cc), func(who parser.Address) bool { return isOwner(who) && isOtherName(who) }) {
			r.Filing &^= parser.Draft | parser.Unsent
			c.take(r)
		} else {
			c.exclude(r.Place, Excluded(&r.Facts, c.asOf))
		}
	}
	c.drafts = nil
}
