package weigh

import (
	"hash/maphash"
	"math"
	"math/bits"

	"openloops/internal/base/subject"
	"openloops/internal/model"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// crowded is the most recipients of a message that is still to each of them.
const crowded = 12

// contact is what has passed between the owner and one person, in date order.
type contact struct {
	messages []*mailbox.Message
	// from counts their messages, and to the owner's.
	from, to int
	// asks counts the messages that ask, the owner's first, and open the loops among them.
	asks, open [2]int
	// These add up how much of that mail reads as a machine's, errands and small talk.
	machine, errands, smallTalk float64
}

// index finds what bears on a loop in one pass over the mailbox.
type index struct {
	// mail is every message of a person's, in date order.
	mail     []*mailbox.Message
	contacts map[string]*contact
	// sent counts the owner's messages, and sentBefore[i] those before mail[i].
	sent int
	// links is how many more replies name their parent than do not.
	links      int
	sentBefore []int32
	// frequency counts the messages that have a word, by the word's low bits.
	frequency []uint16
	// openings counts the messages that start alike, and sentences those in which
	// one sender asks alike.
	openings  map[record.Opening]int32
	sentences map[uint64]int32
	// byWord and byQuote are filled only for the words and openings of loops.
	byWord  map[record.Word][]*mailbox.Message
	byQuote map[record.Opening][]*mailbox.Message

	// rarities is indexed by a word's frequency.
	rarities   []float64
	watchlist  watchlist
	spareLeads []lead
}

func newIndex(box *mailbox.Mailbox) *index {
	x := &index{
		contacts: map[string]*contact{}, frequency: make([]uint16, 1<<min(bits.Len(uint(len(box.Messages)))+8, 20)), openings: map[record.Opening]int32{}, sentences: map[uint64]int32{},
		byWord: map[record.Word][]*mailbox.Message{}, byQuote: map[record.Opening][]*mailbox.Message{},
	}
	x.mail, x.sentBefore = make([]*mailbox.Message, 0, len(box.Messages)), make([]int32, 0, len(box.Messages))
	for _, m := range box.Messages {
		if m.Said == nil {
			continue
		}
		x.mail, x.sentBefore = append(x.mail, m), append(x.sentBefore, int32(x.sent))
		x.openings[m.Said.Opening]++
		if len(m.Said.Requests) > 0 {
			x.sentences[sentenceOf(m, &m.Said.Requests[0])]++
		}
		for _, word := range m.Said.Topic {
			if count := x.count(word); *count < math.MaxUint16 {
				*count++
			}
		}
		if x.meet(m); m.Kind == subject.Reply {
			x.links += 2*int(is(m.Linked)) - 1
		}
	}
	// A small mailbox cannot show that a word is common.
	const least = 200
	for all, n := float64(len(x.mail)+least), 0.0; n < all/10 && n <= math.MaxUint16; n++ {
		x.rarities = append(x.rarities, math.Log(all/10/max(n, 2))/math.Log(all/20))
	}
	return x
}

func (x *index) count(word record.Word) *uint16 { return &x.frequency[int(word)&(len(x.frequency)-1)] }

// rarity is 1 for a word that only two messages have, and falls to 0 for one that a tenth do.
func (x *index) rarity(word record.Word) float64 {
	if n := int(*x.count(word)); n < len(x.rarities) {
		return x.rarities[n]
	}
	return 0
}

func (x *index) meet(m *mailbox.Message) {
	if m.IsOverheard() {
		return
	}
	if !m.From.Mine {
		c := x.contact(m.From)
		c.add(m)
		if !m.InBurst { // a burst of chat is one letter
			c.from, c.machine = c.from+1, c.machine+chance(m.Said.Odds[model.Machine])
		}
		return
	}
	x.sent++
	for _, p := range m.Recipients()[:min(len(m.Recipients()), crowded)] {
		if c := x.contact(p); !p.Mine && c.add(m) {
			if c.to++; len(m.Said.Requests) > 0 {
				c.errands += chance(m.Said.Requests[0].Odds[model.Errand])
			}
		}
	}
}

func (x *index) contact(p *mailbox.Person) *contact {
	c := x.contacts[p.Handle]
	if c == nil {
		c = &contact{}
		x.contacts[p.Handle] = c
	}
	return c
}

func (c *contact) add(m *mailbox.Message) (isNew bool) {
	if n := len(c.messages); n > 0 && c.messages[n-1] == m {
		return false
	}
	c.messages = append(c.messages, m)
	if len(m.Said.Requests) > 0 {
		c.asks[side(m)]++
		c.smallTalk += chance(m.Said.Odds[model.SmallTalk])
	}
	return true
}

func side(m *mailbox.Message) int { return 1 - int(is(m.From.Mine)) }

var seed = maphash.MakeSeed()

func sentenceOf(m *mailbox.Message, q *record.Request) uint64 {
	return maphash.Comparable(seed, [2]string{m.From.Handle, q.Sentence})
}

// post lists the mail that has one of these loops' rare words, or quotes one of them.
func (x *index) post(matters []*matter) {
	for _, t := range matters {
		for _, word := range t.rare {
			x.byWord[word] = nil
		}
		if opening := t.message.Said.Opening; opening != 0 {
			x.byQuote[opening] = nil
		}
	}
	// Most words are no loop's, and are spared the map.
	wanted := make([]bool, len(x.frequency))
	for word := range x.byWord {
		wanted[int(word)&(len(wanted)-1)] = true
	}
	for _, m := range x.mail {
		for _, word := range m.Said.Topic {
			if wanted[int(word)&(len(wanted)-1)] {
				x.byWord[word] = append(x.byWord[word], m)
			}
		}
		for _, opening := range m.Said.Quotes {
			if quoting, ok := x.byQuote[opening]; ok {
				x.byQuote[opening] = append(quoting, m)
			}
		}
	}
}
