package weigh

import (
	"cmp"
	"math"
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// lead is a later message that may have settled a matter.
type lead struct {
	*matter
	*mailbox.Message
	// fromDebtor is set on mail from the side that owes the answer or the thing, to
	// the side that waits, and fromCreditor on mail the other way.
	fromDebtor, fromCreditor bool
	// turn counts the earlier leads that go the same way.
	turn int
	// quoteDepth is 1 if it quotes the matter directly, 2 if one message lies between, and so on.
	quoteDepth int
	// quotesLost is set when it quotes, above the matter, a message that the export lacks.
	quotesLost bool
	// step is its place in the matter's thread, if it is there.
	step *loops.Step
	overlap
}

// later is what a matter's leads come to. They are not kept, as a mailbox may have millions.
type later struct {
	best               *lead
	bestOdds, nextOdds float64
	// These count the messages between the two, and firstContact is the first.
	fromDebtor, fromCreditor int
	firstContact             *mailbox.Message
}

func (t *matter) weighLeads(weights []float64) {
	t.later = later{bestOdds: model.Never, nextOdds: model.Never}
	leads := t.findLeads()
	for i := range leads {
		l := &leads[i]
		if odds := odds(leadSigns, weights, l); odds > t.bestOdds {
			t.best, t.bestOdds, t.nextOdds = l, odds, t.bestOdds
		} else {
			t.nextOdds = max(t.nextOdds, odds)
		}
		t.fromDebtor, t.fromCreditor = t.fromDebtor+int(is(l.fromDebtor)), t.fromCreditor+int(is(l.fromCreditor))
		if t.firstContact == nil && (l.fromDebtor || l.fromCreditor) {
			t.firstContact = l.Message
		}
	}
	if t.best != nil {
		t.best = new(*t.best)
	}
}

// Bounds on the search, which keep it linear.
const (
	horizon   = 60 * 24 * 60 * 60 // seconds
	perPerson = 12
	perWord   = 2
	// linesPerLetter is how much chat is passed over in search of each.
	linesPerLetter = 16
	// skew allows for a clock in the wrong zone, which dates an answer before its question.
	skew = 12 * 60 * 60
)

// findLeads gathers the next messages with the parties, in the thread, with the
// matter's rare words, and that quote it. They are valid until the next call.
func (t *matter) findLeads() (leads []lead) {
	found, isPromise := make([]*mailbox.Message, 0, 4*perPerson), t.loop.Kind == ledger.Promise
	take := func(messages []*mailbox.Message, since int64, most int) {
		messages = messages[after(messages, since):]
		for _, m := range messages[:min(len(messages), most*linesPerLetter)] {
			// The skew is between two people's clocks, and never within one's own.
			if !m.MayAnswer(t.message, isPromise) || m.Unix <= t.last.Unix && m.From.Handle == t.last.From.Handle {
				continue
			}
			if most--; most < 0 {
				break
			}
			if m.Unix-t.last.Unix < horizon && m != t.last && m != t.message && !slices.Contains(found, m) {
				found = append(found, m)
			}
		}
	}
	for _, party := range t.parties[:min(len(t.parties), 3)] {
		take(t.contact(party).messages, t.last.Unix, perPerson)
	}
	take(t.byQuote[t.message.Said.Opening], t.last.Unix-skew, perPerson)
	thread := t.loop.Steps[slices.IndexFunc(t.loop.Steps, func(s loops.Step) bool { return s.Message == t.last })+1:]
	thread = thread[:min(len(thread), perPerson)]
	for _, step := range thread {
		if m := step.Message; m.Said != nil && m.MayAnswer(t.message, isPromise) && !slices.Contains(found, m) {
			found = append(found, m)
		}
	}
	for _, word := range t.rare {
		take(t.byWord[word], t.last.Unix, perWord)
	}
	slices.SortStableFunc(found, func(a, b *mailbox.Message) int { return cmp.Compare(a.Unix, b.Unix) })
	if len(found) > 0 {
		t.watch()
	}
	var turns [3]int
	leads = t.spareLeads[:0]
	for _, m := range found {
		l := t.newLead(m, thread)
		way := int(is(l.fromDebtor) + 2*is(l.fromCreditor))
		l.turn, turns[way] = turns[way], turns[way]+1
		leads = append(leads, l)
	}
	t.spareLeads = leads
	return leads
}

func (t *matter) newLead(m *mailbox.Message, thread []loops.Step) lead {
	l := lead{matter: t, Message: m}
	if at := slices.IndexFunc(thread, func(s loops.Step) bool { return s.Message == m }); at >= 0 {
		l.step = &thread[at]
	}
	recipients := m.Recipients()
	outward, inward := m.From.Mine && slices.ContainsFunc(recipients[:min(len(recipients), crowded)], t.isParty), t.isParty(m.From)
	if l.fromDebtor, l.fromCreditor = inward, outward; t.loop.Direction == ledger.Owed {
		l.fromDebtor, l.fromCreditor = outward, inward
	}
	quotes := m.Said.Quotes[:]
	if opening := t.message.Said.Opening; opening != 0 {
		l.quoteDepth = slices.Index(quotes, opening) + 1
	}
	if l.quoteDepth > 0 {
		quotes = quotes[:l.quoteDepth-1]
	} else if quotes = quotes[:1]; l.step == nil || m.Linked { // those who name the parent often trim their quote of it
		quotes = nil
	}
	l.quotesLost = slices.ContainsFunc(quotes, func(opening record.Opening) bool { return opening != 0 && t.openings[opening] == 0 })
	l.overlap = t.watchlist.overlap(m.Said, l.isReply())
	return l
}

func (l *lead) isReply() bool { return l.step != nil || l.quoteDepth > 0 }

// brings is the chance that the side that owes hands something over, or reports it done.
func (l *lead) brings() float64 {
	return is(l.fromDebtor) * max(is(l.Said.HasFile), chance(l.Said.Odds[model.Delivers]))
}

// isAbout is how plainly it is about the matter, from 0 to 1.
func (l *lead) isAbout() float64 {
	return min(is(l.isReply())*0.7+l.sharedThing+l.sharedSentence/2+l.sharedTitle/4, 1)
}

func (l *lead) callsOff() bool {
	return l.Said.Odds[model.CallsOff] > max(l.Said.Odds[model.Delivers], 0)
}

func (l *lead) hours() float64 { return math.Abs(float64(l.Unix-l.last.Unix)) / 3600 }
