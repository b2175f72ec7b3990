package loops

import (
	"slices"

	"openloops/internal/base/subject"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// strand is the requests of one loop that one reply would settle. Most loops
// have one. A question forwarded to a third person starts another, as does a
// second asker, and an answer to one leaves the other open.
type strand struct {
	entries []entry
	// kind is what the requests ask for.
	kind signals.Kind
	// askers wrote the requests, asked are those they were aimed at, and told
	// is everyone who got a copy.
	askers, asked, told group
	// aside are those to whom the owner wrote apart from the side that was asked.
	aside group
	// diverted is set once a bounce, an auto-reply or a holding reply may have
	// sent the owner to someone else.
	diverted bool
	// roll is set when each of several people has to answer.
	roll  *roll
	ended bool
}

func (s *strand) record(at int, role ledger.Role, request *record.Request) {
	s.entries = append(s.entries, entry{at: at, role: role, request: request, roll: s.roll})
	switch role {
	case ledger.RoleRequest:
		s.kind |= request.Kind
	case ledger.RoleBounce, ledger.RoleAutoReply, ledger.RoleHolding:
		s.diverted = true
	}
}

// widen takes in the people of one of the asker's messages.
func (s *strand) widen(m *mailbox.Message, request *record.Request) {
	s.askers.add(m.From)
	s.askers.add(m.ReplyTo()...)
	if request == nil {
		return
	}
	s.told.add(m.Recipients()...)
	if m.From.Mine {
		s.asked.add(peopleAsked(m, request)...)
		return
	}
	if request.Kind&signals.Each != 0 {
		return
	}
	// Rule 16: when the request names the owner, only those named too can answer it.
	for _, p := range m.To() {
		if !p.Mine && (len(request.Addressees) == 0 || isNamed(p, request)) {
			s.asked.add(p)
		}
	}
}

// bringIn lets those to whom the owner passes an owed request answer it.
func (s *strand) bringIn(m *mailbox.Message, request *record.Request) {
	for _, p := range m.Recipients() {
		if !p.Mine && (!s.told.has(p) || (request != nil && isNamed(p, request))) {
			s.asked.add(p)
		}
	}
}

// reachesAsker reports whether m goes to someone who asked in an owed strand (rule 16).
func (s *strand) reachesAsker(m *mailbox.Message) bool {
	if slices.ContainsFunc(m.Recipients(), s.askers.has) {
		return true
	}
	// Some exports lose the recipients of sent mail.
	return len(m.Recipients()) == 0 && m.Kind != subject.Forward && !m.IsChat()
}

// isEach reports whether the owner has to answer, whoever else does.
func (s *strand) isEach() bool { return s.kind&signals.Each != 0 }

// isPursuedBy reports whether a message of the owner's carries an awaited
// strand on, and is not a word with someone else.
func (s *strand) isPursuedBy(m *mailbox.Message, request *record.Request) bool {
	if s.roll != nil && slices.ContainsFunc(m.Recipients(), isOther) {
		return slices.ContainsFunc(m.Recipients(), s.roll.awaits)
	}
	if request != nil && (s.diverted || m.Said.Stance&signals.Nudging != 0 || s.isRepeatedBy(request)) {
		return true
	}
	return slices.ContainsFunc(m.Recipients(), func(p *mailbox.Person) bool {
		// Within the owner's company everyone is a colleague of the person asked.
		return !p.Mine && (s.asked.has(p) || (s.asked.hasColleagueOf(p) && (request != nil || !areColleagues(p, m.From))))
	})
}

// isRepeatedBy recognises a request sent again to another address, by its words
// or by whom it greets.
func (s *strand) isRepeatedBy(request *record.Request) bool {
	first := s.entries[0].request
	return s.entries[0].says(request) || first != nil && len(first.Addressees) > 0 && slices.Equal(first.Addressees, request.Addressees)
}

// isSecondedBy reports whether a new asker only takes up an owed strand. One who
// shows no sign of knowing of it asks for themselves, colleague or not.
func (s *strand) isSecondedBy(m *mailbox.Message, request *record.Request) bool {
	nudges, isColleague := m.Said.Stance&signals.Nudging != 0, s.askers.hasColleagueOf(m.From)
	if !s.told.has(m.From) && !slices.ContainsFunc(m.Recipients(), s.askers.has) && !s.askers.isNamedIn(request.Snippet) {
		return isColleague && (nudges || s.entries[0].says(request) && isOutsider(m))
	}
	return nudges || isColleague && isOutsider(m)
}

func isOutsider(m *mailbox.Message) bool {
	return !slices.ContainsFunc(m.To(), func(p *mailbox.Person) bool { return p.Mine && areColleagues(p, m.From) })
}
