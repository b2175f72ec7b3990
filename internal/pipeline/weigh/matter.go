package weigh

import (
	"slices"
	"sort"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// matter is a loop as it is weighed.
type matter struct {
	*index
	loop *loops.Loop
	// message has the loop's most telling sentence, and last is its latest request or promise.
	message, last *mailbox.Message
	sentence      *record.Request
	odds          *model.Odds
	parties       []*mailbox.Person
	// with is the first party's contact.
	with *contact
	// rare are the words by which its leads are looked up.
	rare  []record.Word
	flags []ledger.Flag
	days  float64
	later
}

func (x *index) newMatter(loop *loops.Loop, asOf time.Time) *matter {
	t := &matter{index: x, loop: loop, parties: loop.Parties(), flags: loop.Flags(), with: &contact{}}
	question := model.Waits
	if loop.Kind == ledger.Promise {
		question = model.Promises
	}
	for m, best := range loop.Asks() {
		if t.last = m; best == nil {
			continue
		}
		sentences := m.Said.Requests
		if loop.Kind == ledger.Promise {
			sentences = m.Said.Promises
		}
		for i := range sentences {
			if q := &sentences[i]; q.SharesAudience(best) && (t.sentence == nil || q.Odds[question] > t.odds[question]) {
				t.message, t.sentence, t.odds = m, q, &q.Odds
			}
		}
	}
	if t.sentence == nil {
		return nil
	}
	if len(t.parties) > 0 {
		t.with = x.contact(t.parties[0])
		t.with.open[side(t.message)] += int(is(loop.Kind == ledger.Request))
	}
	t.rare = t.rarest()
	t.days = asOf.Sub(t.last.At()).Hours() / 24
	return t
}

func (t *matter) mine() bool { return t.message.From.Mine }

func (t *matter) isParty(p *mailbox.Person) bool {
	return slices.ContainsFunc(t.parties[:min(len(t.parties), crowded)], func(party *mailbox.Person) bool { return party.Handle == p.Handle })
}

func (t *matter) has(reason string) bool { return slices.Contains(t.sentence.Reasons, reason) }

// alike counts the other messages that say the same.
func (t *matter) alike() int {
	const telling = 40 // bytes; many people write "What do you think?" many times
	count := int32(1)
	if t.message.Said.Length > 2*telling && t.message.Said.Opening != 0 {
		count = t.openings[t.message.Said.Opening]
	}
	if len(t.sentence.Sentence) > telling {
		count = max(count, t.sentences[sentenceOf(t.message, t.sentence)])
	}
	return int(count - 1)
}

// usuallyAnswered is the share of the other requests between the two, the same
// way, that were answered in their thread, less a half.
func (t *matter) usuallyAnswered() float64 {
	const prior = 4
	asks, open := float64(max(t.with.asks[side(t.message)]-1, 0)), float64(max(t.with.open[side(t.message)]-1, 0))
	return (asks/2 - min(open, asks)) / (asks + prior)
}

// unheard is how little the mail around the loop holds of the side that would
// settle it, from 0 to 1. An answer cannot be found where none was exported.
func (t *matter) unheard() float64 {
	const near = 40
	at := after(t.mail, t.last.Unix)
	from, to := max(at-near, 0), min(at+near, len(t.mail)-1)
	if to-from < near {
		return 0
	}
	share := float64(t.sentBefore[to]-t.sentBefore[from]) / float64(to-from)
	if t.loop.Direction == ledger.Awaited {
		share = 1 - share
	}
	return max(0, 1-5*share)
}

// after is the position of the first message that is later than a second.
func after(messages []*mailbox.Message, unix int64) int {
	return sort.Search(len(messages), func(i int) bool { return messages[i].Unix > unix })
}
