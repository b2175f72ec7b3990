package loops

import (
	"slices"
	"strings"

	"openloops/internal/base/subject"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/parser"
	"openloops/signals"
)

// bestRequest returns the message's best request that passes aimed, or else what
// stood in the way.
func (d *decider) bestRequest(m *mailbox.Message, aimed func(*record.Request) bool) (*record.Request, Findings) {
	hindrance := asksNothing
	requests := d.rules.requestsIn(m)
	for i := range requests {
		switch request := &requests[i]; {
		case request.InSubject && (d.at > 0 || m.Kind != subject.Fresh): // rule 10
		case m.Junk:
			return nil, isJunk
		case m.List && !d.isPersonal(m):
			return nil, isListMail
		case d.isEcho(m, request):
			hindrance = onlyEchoes
		case aimed(request):
			return joined(requests[i:]), 0
		default:
			hindrance = namesAnother
		}
	}
	return nil, hindrance
}

// isPersonal reports mail that came through a list, a group or a help desk, and
// is for the owner all the same (rule 5). A mailshot has each reader alone in To.
func (d *decider) isPersonal(m *mailbox.Message) bool {
	if m.From.Mine {
		return false
	}
	return d.writtenTo.has(m.From) || slices.ContainsFunc(m.To(), isMine) && (d.hasWritten || m.Author != nil || len(m.Recipients()) > 1)
}

// isEcho reports a request that only repeats, among other words, what the other
// side has just asked. It is a quote, of some form that shows no sign of it.
func (d *decider) isEcho(m *mailbox.Message, request *record.Request) bool {
	const lookBack, shortest = 4, 24 // messages, bytes
	if m.Said.AsksThroughout >= 0 || m.IsChat() {
		return false
	}
	for _, earlier := range d.thread[max(0, d.at-lookBack):d.at] {
		if earlier.Said == nil || earlier.From.Mine == m.From.Mine || m.From.Mine && !slices.Contains(m.To(), earlier.From) {
			continue
		}
		// A short one may be asked back, unless the reply goes through the questions from its start.
		opens := func(q record.Request) bool { return strings.HasPrefix(m.Said.Excerpt, q.Sentence) }
		if len(request.Sentence) < shortest && !slices.ContainsFunc(earlier.Said.Requests, opens) {
			continue
		}
		for i := range earlier.Said.Requests {
			if asked := earlier.Said.Requests[i].Sentence; strings.HasSuffix(asked, request.Sentence) || len(asked) >= shortest && strings.HasSuffix(request.Sentence, asked) {
				return true
			}
		}
	}
	return false
}

// myRequest applies rule 8.
func (d *decider) myRequest(m *mailbox.Message) (*record.Request, Findings) {
	request, hindrance := d.bestRequest(m, func(*record.Request) bool { return true })
	// Some exports lose the recipients of sent mail.
	if request != nil && (len(m.Recipients()) > 0 || m.IsChat()) && len(peopleAsked(m, request)) == 0 {
		return nil, nobodyToAnswer
	}
	return request, hindrance
}

// theirRequest applies rule 9.
func (d *decider) theirRequest(m *mailbox.Message) (*record.Request, Findings) {
	if m.From.Handle == "" {
		return nil, nobodyToAnswer
	}
	request, hindrance := d.bestRequest(m, func(request *record.Request) bool {
		return d.rules.isForMe(m, request) || d.asksBackThroughGroup(m, request)
	})
	if hindrance == namesAnother && !slices.ContainsFunc(m.To(), isMine) {
		hindrance = notInTo
	}
	return request, hindrance
}

// asksBackThroughGroup reports a question to a group alone, from someone whom the owner is waiting on.
func (d *decider) asksBackThroughGroup(m *mailbox.Message, request *record.Request) bool {
	return m.List && len(m.Recipients()) == 1 && (len(request.Addressees) == 0 || d.rules.isMyName(m, request.Addressees[0])) &&
		find(d.awaited.near(m), func(s *strand) bool { return s.asked.has(m.From) }) != nil
}

// OtherSide returns those with whom a sentence is between the owner and someone
// else: the people whom the owner says it to, or the one who says it to the owner.
func (r *Rules) OtherSide(m *mailbox.Message, sentence *record.Request) []*mailbox.Person {
	switch {
	case m.From.Mine:
		return peopleAsked(m, sentence)
	case m.From.Handle != "" && r.isForMe(m, sentence):
		return []*mailbox.Person{m.From}
	}
	return nil
}

// isForMe reports whether a request has the owner in To and names nobody else
// instead, or has them in Cc and names them alone.
func (r *Rules) isForMe(m *mailbox.Message, request *record.Request) bool {
	if !slices.ContainsFunc(m.To(), isMine) && !r.isToMyAlias(m) {
		isNamedHere := func(p *mailbox.Person) bool { return isNamed(p, request) }
		return slices.ContainsFunc(m.Recipients(), func(p *mailbox.Person) bool { return p.Mine && isNamedHere(p) }) && !slices.ContainsFunc(m.To(), isNamedHere)
	}
	if len(request.Addressees) == 0 || m.IsChat() && len(m.To()) == 1 {
		return true
	}
	unplaced := false
	for _, name := range request.Addressees {
		if r.isMyName(m, name) {
			return true
		}
		unplaced = unplaced || !slices.ContainsFunc(m.Recipients(), func(p *mailbox.Person) bool { return signals.Refers(name, p.Address) })
	}
	// A name that fits nobody is the owner's nickname when nobody else in To is left to bear it.
	return unplaced && !slices.ContainsFunc(m.To(), func(p *mailbox.Person) bool { return !p.Mine && !isNamed(p, request) })
}

// isMyName tries the owner as m spells them, and then as other mail does.
func (r *Rules) isMyName(m *mailbox.Message, name string) bool {
	const mostSpellings = 64 // some senders make up a new one for each message
	spellings := r.Owner[:min(len(r.Owner), mostSpellings)]
	return slices.ContainsFunc(m.To(), func(p *mailbox.Person) bool { return p.Mine && signals.Refers(name, p.Address) }) ||
		slices.ContainsFunc(spellings, func(me parser.Address) bool { return signals.Refers(name, me) })
}

func isNamed(p *mailbox.Person, request *record.Request) bool {
	return slices.ContainsFunc(request.Addressees, func(name string) bool { return signals.Refers(name, p.Address) })
}

// peopleAsked returns the others whom a message asks: those that its request
// names, or else those in To, or else those copied.
func peopleAsked(m *mailbox.Message, request *record.Request) []*mailbox.Person {
	var asked []*mailbox.Person
	pick := func(people []*mailbox.Person, wanted func(*mailbox.Person) bool) bool {
		for _, p := range people {
			if !p.Mine && !p.Unanswerable && wanted(p) {
				asked = append(asked, p)
			}
		}
		return asked != nil
	}
	anyone := func(*mailbox.Person) bool { return true }
	if request != nil && len(m.Recipients()) > 1 && pick(m.Recipients(), func(p *mailbox.Person) bool { return isNamed(p, request) }) {
		return asked
	}
	if !pick(m.To(), anyone) {
		pick(m.Recipients(), anyone)
	}
	return asked
}

// isOtherSide reports whether a person can answer an awaited strand (rule 12).
// Anyone new to the thread can: a colleague, or another address of the person
// asked. The owner's own colleagues in Cc cannot, nor can someone who has another
// part in the thread, like a customer whose question was passed on.
func (d *decider) isOtherSide(s *strand, from *mailbox.Person, near []*strand) bool {
	switch {
	case s.asked.has(from), s.roll != nil && s.roll.has(from):
		return true
	case d.owed.askedBy(from) != nil, s.aside.has(from):
		return false
	case s.asked.hasColleagueOf(from):
		return true
	case s.told.has(from):
		return !areColleagues(from, d.thread[s.entries[0].at].From)
	}
	for ; d.seen < d.awaited.oldest().entries[0].at; d.seen++ {
		d.earlier.add(d.thread[d.seen].From)
	}
	return !d.earlier.has(from) && !slices.ContainsFunc(near, func(other *strand) bool {
		return other.asked.has(from) || other.asked.hasColleagueOf(from)
	})
}
