// Package loops decides what is still open in a thread: rules 8 to 19 of
// docs/rules.md, as one pass over its messages. It opens no file and reads no clock.
package loops

import (
	"slices"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/parser"
	"openloops/signals"
)

// Rules are the settings that change a decision.
type Rules struct {
	ledger.Configuration
	// Owner holds the ways that the mail spells the owner.
	Owner []parser.Address
	// IsDone, if set, reports whether the owner has marked a message of a loop done.
	IsDone func(ledger.Side, *mailbox.Message) bool
	// Reminded, if set, reports whether the owner wants a loop on a message, whatever it says.
	Reminded func(m *mailbox.Message) (by time.Time, ok bool)
}

// Outcome is where a thread stands after its last message.
type Outcome struct {
	// Loops has one for each direction in which something is open, and a second
	// when the asker has asked again since the owner marked it done.
	Loops []*Loop
	// Steps has an entry for each message.
	Steps    []Step
	LastWord LastWord
}

// LastWord says who wrote the last human message of a thread.
type LastWord uint8

// The last words.
const (
	// Nobody is a thread that is not between the owner and someone else.
	Nobody LastWord = iota
	Mine
	Theirs
)

// Step is what one message did.
type Step struct {
	Message *mailbox.Message
	Role    ledger.Role
	// Request is the request that opened or joined a loop, if any.
	Request  *record.Request
	Findings Findings
}

// Decide reads a thread from its first message to its last.
func Decide(thread []*mailbox.Message, rules *Rules) Outcome {
	d := decider{rules: rules, thread: thread}
	d.Steps = make([]Step, len(thread))
	for i, m := range thread {
		d.at = i
		d.Steps[i] = Step{Message: m, Role: ledger.RoleRemark}
		if m.Promoted {
			d.note(ledger.RoleRemark, promoted)
		}
		switch {
		case m.Said == nil:
			d.automated(m)
		case m.From.Mine:
			d.mine(m)
		default:
			d.theirs(m)
		}
		if _, ok := rules.reminder(m); ok {
			d.remind()
		}
	}
	d.list(ledger.Awaited, d.awaited.entries())
	if rules.IncludeAllOutbound && d.Loops == nil && d.LastWord == Mine {
		d.list(ledger.Awaited, d.outbound())
	}
	d.list(ledger.Owed, d.owed.entries())
	return d.Outcome
}

func (d *decider) list(direction ledger.Direction, entries []entry) {
	if len(entries) > 0 {
		loop := &Loop{Side: ledger.Side{Kind: ledger.Request, Direction: direction}, Steps: d.Steps, entries: entries}
		d.Loops = append(d.Loops, loop.Parts(d.rules)...)
	}
}

// decider is the state machine: the open loops, and the message at hand.
type decider struct {
	Outcome
	rules  *Rules
	thread []*mailbox.Message
	at     int

	awaited, owed strands
	// earlier holds those who wrote before the awaited loop opened, up to thread[seen].
	// It holds those who have answered, too.
	earlier group
	seen    int
	// writtenTo holds those whom the owner has written to in the thread, once hasWritten.
	writtenTo  group
	hasWritten bool
}

// note records what the message at hand did. Of two roles, the later stands.
func (d *decider) note(role ledger.Role, found Findings) {
	step := &d.Steps[d.at]
	if role != ledger.RoleRemark {
		step.Role = role
	}
	step.Findings |= found
}

// automated applies rule 4.
func (d *decider) automated(m *mailbox.Message) {
	role := ledger.RoleAutomated
	switch {
	case m.Automation == signals.Bounce:
		role = ledger.RoleBounce
	case m.Automation == signals.AutoReply && !m.From.Mine:
		role = ledger.RoleAutoReply
	}
	d.note(role, isAutomated)
	if s := d.awaited.latest(); s != nil && role != ledger.RoleAutomated {
		s.record(d.at, role, nil)
	}
}

func (d *decider) mine(m *mailbox.Message) {
	if slices.ContainsFunc(m.Recipients(), isOther) {
		d.LastWord, d.hasWritten = Mine, true
		d.writtenTo.add(m.To()...)
	}
	request, hindrance := d.myRequest(m)
	end(d.owed.near(m), func(s *strand) bool {
		s.bringIn(m, request)
		if !s.reachesAsker(m) {
			d.note(ledger.RoleRemark, notToAsker)
			return false
		}
		return d.reply(s, m, request != nil && !slices.ContainsFunc(peopleAsked(m, request), s.askers.has))
	})

	var own *strand
	for _, s := range d.awaited.near(m) {
		if !s.isPursuedBy(m, request) {
			s.aside.add(m.Recipients()...)
		} else if own == nil {
			own = s
		}
	}
	if own == nil && request == nil {
		own = d.awaited.latest()
	}
	d.ask(&d.awaited, own, request, hindrance)
}

func (d *decider) theirs(m *mailbox.Message) {
	if d.LastWord != Nobody || slices.ContainsFunc(m.Recipients(), isMine) {
		d.LastWord = Theirs
	}
	request, hindrance := d.theirRequest(m)
	own := d.owed.askedBy(m.From)
	onlyChases := own != nil && m.Said.Stance&(signals.Nudging|signals.Substantive) == signals.Nudging
	awaited, answered := d.awaited.near(m), false
	end(awaited, func(s *strand) bool {
		if !m.IsChat() && !d.isOtherSide(s, m.From, awaited) {
			d.note(ledger.RoleRemark, thirdParty)
			return false
		}
		s.asked.add(m.From)
		d.awaited.file(s, m.From)
		if onlyChases || !d.reply(s, m, hindrance&(notInTo|namesAnother) != 0) {
			return false
		}
		if answered = true; s.roll != nil && !s.roll.tick(m.From) {
			d.Steps[d.at].Findings = d.Steps[d.at].Findings&^settles | othersOwe
			return false
		}
		return true
	})
	if answered {
		d.earlier.add(m.From)
	}
	end(d.owed.near(m), func(s *strand) bool {
		answers := s != own && request == nil && (s.asked.has(m.From) || m.IsChat() && !s.told.has(m.From) && !s.isEach()) && s.reachesAsker(m) && signals.Settles(m.Said.Stance, s.kind)
		if answers {
			d.note(ledger.RoleAnswer, answeredByAnother)
		}
		return answers
	})
	if own == nil && request != nil {
		own = find(d.owed.near(m), func(s *strand) bool { return s.isSecondedBy(m, request) })
	}
	d.ask(&d.owed, own, request, hindrance)
}

// outbound returns the owner's closing messages, for --include-all-outbound.
func (d *decider) outbound() (closing []entry) {
	start := len(d.thread)
	for start > 0 && (d.thread[start-1].Said == nil || d.thread[start-1].From.Mine) {
		start--
	}
	for at := start; at < len(d.thread); at++ {
		switch m, step := d.thread[at], &d.Steps[at]; {
		case m.Said != nil && !m.Junk && slices.ContainsFunc(m.Recipients(), isOther):
			closing = append(closing, entry{at: at, role: ledger.RoleRemark})
			step.Findings |= listedAsOutbound
		case closing != nil && (step.Role == ledger.RoleBounce || step.Role == ledger.RoleAutoReply):
			closing = append(closing, entry{at: at, role: step.Role})
		}
	}
	return closing
}

func isMine(p *mailbox.Person) bool  { return p.Mine }
func isOther(p *mailbox.Person) bool { return !p.Mine }
