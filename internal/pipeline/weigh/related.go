package weigh

import (
	"cmp"
	"slices"

	"openloops/internal/pipeline/mailbox"
)

// Asked returns the message with the loop's most telling sentence, and that sentence.
func (v *Verdict) Asked() (*mailbox.Message, string) {
	return v.matter.message, v.matter.sentence.Sentence
}

// Related returns, in order, the later messages that bear most on the loop, and how
// many there were to choose from. Anybody can write a loop's words in a message, so
// only those count whose writers took part, or have seen it.
func (v *Verdict) Related(most int) (related []*mailbox.Message, of int) {
	t, odd := v.matter, map[*mailbox.Message]float64{}
	for _, l := range t.findLeads() {
		isReader := func(p *mailbox.Person) bool { return p.Handle == l.From.Handle }
		if l.From.Mine || l.isReply() || t.isParty(l.From) || slices.ContainsFunc(t.message.Recipients(), isReader) {
			related, odd[l.Message] = append(related, l.Message), odds(leadSigns, v.weights[Settles], &l)
		}
	}
	of = len(related)
	slices.SortStableFunc(related, func(a, b *mailbox.Message) int { return cmp.Compare(odd[b], odd[a]) })
	if t.last != t.message {
		related = slices.Insert(related, 0, t.last)
	}
	related = related[:min(len(related), most)]
	slices.SortStableFunc(related, func(a, b *mailbox.Message) int { return cmp.Compare(a.Unix, b.Unix) })
	return related, of
}
