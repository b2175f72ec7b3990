package mailbox

import (
	"slices"

	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// wait is a request or a promise that later lines may bear on.
type wait struct {
	// first made it, and last is the latest line on it.
	first, last *line
	// creditors wait for debtors.
	creditors, debtors []*Person
	topic              []record.Word
	kind               signals.Kind
	isPromise          bool
	wantsThing         bool
	// behalf is the request that this one hands on, if any.
	behalf *wait
	// isHeld is set once a debtor has put it off, and passed counts the turns that
	// they have spent on something else since last.
	isHeld bool
	passed int
	ended  bool
}

// These bound the waits that a line is tried on. One that drops out stays open.
const (
	mostOwnWaits, mostOtherWaits = 24, 6
	horizon                      = 60 * day
)

// The odds from which a sentence is followed up as a promise, and from which it surely is one.
const maybePromise, surePromise = -1, 1.5

// The odds below which a line waits for nothing, and from which it surely waits, or surely puts off.
const weakestWait, sureWait, sureHolding = -3, 2, 3

func (l *line) promises(odds float32) bool {
	return len(l.Said.Promises) > 0 && l.Said.Promises[0].Odds[model.Promises] > odds
}

func (l *line) mayOpen() bool { return l.asks() || l.promises(maybePromise) }

// bear puts a line in the conversation of the waits that it bears on, and moves them on.
func (c *channel) bear(l *line, bonds []bond, said *record.Said) {
	first := bonds[0]
	c.join(l, first.first.talk)
	switch l.wait = first.wait; {
	case l.isCalling && first.role != helps:
	case first.role == pursues:
		l.to = first.debtors
	default:
		l.to = first.creditors
	}
	for _, b := range bonds {
		if l.talk.absorb(b.first.talk); b.role == pursues {
			b.pursue(l, said)
		} else {
			b.reply(l, said, b.role)
		}
		b.last, b.passed = l, 0
	}
}

func (w *wait) pursue(l *line, said *record.Said) {
	if l.Chat.Has(record.Chases) && !l.asks() && !w.isPromise && !l.callsOff() {
		said.Stance = said.Stance&^signals.Withdrawing | signals.Nudging
	}
	switch {
	case w.isPromise && said.Stance&signals.Withdrawing != 0 && !l.callsOff() && !w.isNamedIn(l):
	case said.Stance&signals.Withdrawing != 0:
		w.endBy(l, CallsOff)
	case w.isReceivedIn(l):
		said.Stance |= signals.Withdrawing
		w.endBy(l, Keeps)
	case w.isPromise && w.first.promises(surePromise) && l.chases():
		said.Requests = nil // the promise is the item
	case l.asks() && !w.isPromise:
		w.add(l)
	case l.InBurst && l.before.wait == w:
		w.addTopic(l)
	}
	// Whatever else the line says, it answers nothing that is open the other way.
	if l.talk.whole().open > 1 {
		said.Stance &= signals.Nudging | signals.Withdrawing
	}
}

func (w *wait) reply(l *line, said *record.Said, as role) {
	if w.isPromise {
		if l.Said.HasFile || l.brings() && !l.promises(0) || w.isReportedBy(l) || w.isSpelledOutIn(l) {
			w.endBy(l, Keeps)
		} else if l.callsOff() && !l.promises(0) {
			w.endBy(l, CallsOff)
		}
		return
	}
	switch {
	case as == replies && w.isHandedOnBy(l):
		said.Stance = signals.Holding
	case l.Chat.Has(record.Idle) && l.Chat.Has(record.Laughs) && l.after == nil && !w.wantsThing && !w.isHeld && w.first.Said.Odds[model.Waits] < sureWait:
		said.Stance = signals.Substantive // it was a joke
	case l.Chat.Has(record.Idle) && w.kind != signals.Receipt:
		said.Stance = 0
	case w.kind == signals.Consent && l.Chat.Has(record.Answers) && !l.Chat.Has(record.Unfinished) && l.Said.Length <= int32(len("好")):
		said.Stance |= signals.Assenting // Chinese says yes with the verb of the question
	case w.kind == signals.Consent && !w.wantsThing && !w.isHeld && l.Chat.Has(record.Unfinished) && l.Said.Length <= brief/2 && l.after == nil:
		said.Stance = signals.Substantive // "not yet" answers "has it come?"
	case w.wantsThing && l.Chat.Has(record.Yes) && len(l.Said.Topic) == 0 && !l.Chat.Has(record.Figure) && !l.brings() && !l.asks() && !l.isHolding():
		said.Stance = signals.Holding | signals.Assenting // a bare yes is not the thing
	case said.Stance&signals.Substantive != 0 && w.isPutOffAround(l):
		said.Stance = signals.Holding
	}
	if !signals.Settles(said.Stance, w.kind) {
		w.isHeld = w.isHeld || said.Stance&signals.Holding != 0
	} else if w.kind&signals.Each == 0 || as == helps {
		if w.end(); w.behalf != nil && !w.behalf.ended {
			l.to = slices.Concat(w.creditors, w.behalf.creditors)
			w.behalf.end()
		}
	} else if w.debtors = slices.DeleteFunc(slices.Clone(w.debtors), l.From.is); len(w.debtors) == 0 {
		w.end()
	}
}

// isPutOffAround reports a line that is only the excuse, in a turn that puts the request off.
func (w *wait) isPutOffAround(l *line) bool {
	const sureAnswer = -4 // the odds that it holds
	if l.Said.HasFile || l.asks() || l.Chat.Has(record.Brings) ||
		!w.wantsThing && (l.Chat.Has(record.Answers) || l.Said.Odds[model.Holds] < sureAnswer && l.Chat.Has(record.Figure)) {
		return false
	}
	putsOff := func(other *line) bool {
		return other.isHolding() && !other.Chat.Has(record.Aside) && (other.Said.Stance&signals.Assenting == 0 || other.promises(maybePromise)) && !w.isOtherPromise(other)
	}
	for next, n := l.after, 0; next != nil && n < lookAhead; next, n = next.after, n+1 {
		if putsOff(next) {
			return true
		}
	}
	const moment = 2 * minute
	return l.before != nil && l.before.wait == w && l.before.isHolding() && (l.promises(maybePromise) || l.Unix-l.before.Unix <= moment && putsOff(l.before))
}

// isOtherPromise reports a promise of a thing that the wait never named.
func (w *wait) isOtherPromise(l *line) bool {
	return l.promises(0) && len(record.TopicOf(l.Said.Promises[0].Thing)) > 0 && !w.isNamedIn(l) && !l.Chat.Has(record.Refers)
}

// Ending is what a line of chat does to the promise in its conversation.
type Ending uint8

// The endings.
const (
	Keeps Ending = iota + 1
	CallsOff
)

func (w *wait) endBy(l *line, how Ending) {
	if w.end(); w.isPromise {
		l.Ending = how
	}
}

func (w *wait) end() {
	if !w.ended {
		w.ended = true
		w.first.talk.whole().open--
	}
}

func (w *wait) addTopic(l *line) {
	const most = 64
	w.topic = append(w.topic, l.Said.Topic[:min(len(l.Said.Topic), most-len(w.topic))]...)
}

// add takes in a line that asks.
func (w *wait) add(l *line) {
	w.addTopic(l)
	if l == w.first || !l.chases() {
		w.wantsThing = w.wantsThing || l.Chat.Has(record.WantsThing) && l.Said.Requests[0].Kind&signals.Delivery != 0
		w.kind |= l.Said.Requests[0].Kind
	}
	if requests := l.Said.Requests; len(l.to) > 1 && slices.ContainsFunc(requests, func(q record.Request) bool { return !q.SharesAudience(&requests[0]) }) {
		w.kind |= signals.Each
	}
}

// expect opens a wait for what a line asks or promises, and brings the others up to date.
func (c *channel) expect(l *line, said *record.Said) {
	own := l.wait
	isOpen := own != nil && !own.ended
	asks := len(said.Requests) > 0 && l.asks()
	switch {
	case len(l.to) == 0 || len(l.to) == 1 && l.to[0].is(l.From):
	case asks && (!isOpen || own.isPromise || !among(own.creditors, l.From)):
		w := c.open(l, []*Person{l.From}, l.to)
		if w.add(l); own != nil {
			w.addTopic(own.first)
			if isOpen && among(own.debtors, l.From) && !among(l.to, own.creditors[0]) {
				w.behalf = own
			}
		}
	case !asks && !isOpen && l.promises(maybePromise):
		w := c.open(l, l.to, []*Person{l.From})
		w.isPromise, w.wantsThing = true, true
		w.addTopic(l)
	}
	if w := l.wait; w != nil && !w.isPromise && among(w.creditors, l.From) && w.kind&signals.Each == 0 &&
		slices.ContainsFunc(l.Assents(), func(p *Person) bool { return among(w.debtors, p) }) {
		if w.isHeld = true; signals.Settles(signals.Holding|signals.Assenting, w.kind) {
			w.end()
		}
	}
	for i, waits := range c.waits {
		c.waits[i] = slices.DeleteFunc(waits, func(w *wait) bool { return w.ended || l.Unix-w.last.Unix > horizon })
		for _, w := range c.waits[i] {
			if w.last != l && !l.Chat.Has(record.Idle) && w.isBeside(l) && among(w.debtors, l.From) && (l.before == nil || w.passed == 0 && l.before != w.last) {
				w.passed++
			}
		}
	}
}

func (c *channel) open(l *line, creditors, debtors []*Person) *wait {
	w := &wait{first: l, last: l, creditors: creditors, debtors: debtors}
	for before, n := l.before, 0; before != nil && before.wait == nil && n < lookAhead && !l.Chat.Has(record.Aside); before, n = before.before, n+1 {
		w.addTopic(before)
	}
	which, most := 1, mostOtherWaits
	if l.concernsOwner() {
		which, most = 0, mostOwnWaits
	}
	c.waits[which] = append(c.waits[which][max(0, len(c.waits[which])+1-most):], w)
	l.wait = w
	l.talk.whole().open++
	return w
}
