package loops

import (
	"slices"

	"openloops/internal/mailbox"
	"openloops/internal/subject"
	"openloops/parser"
	"openloops/signals"
)

// bestRequest returns the message's best request that passes aimed, or else what
// stood in the way.
func (d *decider) bestRequest(m *mailbox.Message, aimed func(*mailbox.Request) bool) (*mailbox.Request, Findings) {
	hindrance := asksNothing
	for i := range m.Said.Requests {
		switch request := &m.Said.Requests[i]; {
		case request.InSubject && (d.at > 0 || m.Kind != subject.Fresh): // rule 10
		case m.Junk:
			return nil, isJunk
		case m.List:
			return nil, isListMail
		case aimed(request):
			return request, 0
		default:
			hindrance = namesAnother
		}
	}
	return nil, hindrance
}

// myRequest applies rule 8.
func (d *decider) myRequest(m *mailbox.Message) (*mailbox.Request, Findings) {
	request, hindrance := d.bestRequest(m, func(*mailbox.Request) bool { return true })
	if request != nil && len(peopleAsked(m, request)) == 0 {
		return nil, nobodyToAnswer
	}
	return request, hindrance
}

// theirRequest applies rule 9.
func (d *decider) theirRequest(m *mailbox.Message) (*mailbox.Request, Findings) {
	if len(m.Said.Requests) > 0 && !m.List && !slices.ContainsFunc(m.To(), isMine) {
		return nil, notInTo
	}
	if m.From.Handle == "" {
		return nil, nobodyToAnswer
	}
	return d.bestRequest(m, func(request *mailbox.Request) bool { return d.isForMe(m, request) })
}

// isForMe reports whether a request with the owner in To names nobody else instead.
func (d *decider) isForMe(m *mailbox.Message, request *mailbox.Request) bool {
	if len(request.Addressees) == 0 {
		return true
	}
	unplaced := false
	for _, name := range request.Addressees {
		if slices.ContainsFunc(d.rules.Owner, func(me parser.Address) bool { return signals.Refers(name, me) }) {
			return true
		}
		unplaced = unplaced || !slices.ContainsFunc(m.Recipients(), func(p *mailbox.Person) bool { return signals.Refers(name, p.Address) })
	}
	// A name that fits nobody is the owner's nickname when nobody else in To is left to bear it.
	return unplaced && !slices.ContainsFunc(m.To(), func(p *mailbox.Person) bool { return !p.Mine && !isNamed(p, request) })
}

func isNamed(p *mailbox.Person, request *mailbox.Request) bool {
	return slices.ContainsFunc(request.Addressees, func(name string) bool { return signals.Refers(name, p.Address) })
}

// peopleAsked returns the others whom a message asks: those that its request
// names, or else those in To, or else those copied.
func peopleAsked(m *mailbox.Message, request *mailbox.Request) []*mailbox.Person {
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

// isOtherSide reports whether a message can answer the awaited loop (rule 12).
// Anyone new to the thread can: a colleague, or another address of the person
// asked. The owner's own colleagues in Cc cannot, nor can someone from an earlier
// part of the thread who was not asked, like a customer whose question was passed on.
func (d *decider) isOtherSide(m *mailbox.Message) bool {
	loop, from := d.Awaited, m.From
	if loop.asked.has(from) {
		return true
	}
	if d.Owed != nil && d.Owed.askers.has(from) {
		return false
	}
	if company := companyOf(from); company != "" && loop.asked.hasCompany(company) {
		return true
	} else if company != "" && company == companyOf(loop.Anchor().From) && loop.told.has(from) {
		return false
	}
	for ; d.seen < loop.entries[0].at; d.seen++ {
		d.earlier.add(d.thread[d.seen].From)
	}
	return loop.told.has(from) || !d.earlier.has(from)
}

// reachesAsker reports whether m goes to someone who asked in an owed loop (rule 16).
func (l *Loop) reachesAsker(m *mailbox.Message) bool {
	if slices.ContainsFunc(m.Recipients(), l.askers.has) {
		return true
	}
	// Some exports lose the recipients of sent mail.
	return len(m.Recipients()) == 0 && m.Kind != subject.Forward
}
