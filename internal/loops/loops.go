// Package loops decides what is still open in a thread: rules 8 to 19 of
// docs/rules.md, as one pass over its messages. It opens no file and reads no clock.
package loops

import (
	"slices"

	"openloops/internal/mailbox"
	"openloops/parser"
	"openloops/report"
	"openloops/signals"
)

// Rules are the settings that change a decision.
type Rules struct {
	report.Configuration
	// Owner holds the ways that the mail spells the owner.
	Owner []parser.Address
}

// Outcome is where a thread stands after its last message.
type Outcome struct {
	// Awaited and Owed are nil when nothing is open that way.
	Awaited, Owed *Loop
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
	Role    report.Role
	// Request is the request that opened or joined a loop, if any.
	Request  *mailbox.Request
	Findings Findings
}

// Decide reads a thread from its first message to its last.
func Decide(thread []*mailbox.Message, rules *Rules) Outcome {
	d := decider{rules: rules, thread: thread}
	d.Steps = make([]Step, len(thread))
	for i, m := range thread {
		d.at = i
		d.Steps[i] = Step{Message: m, Role: report.RoleRemark}
		switch {
		case m.Said == nil:
			d.automated(m)
		case m.From.Mine:
			d.mine(m)
		default:
			d.theirs(m)
		}
	}
	if rules.IncludeAllOutbound && d.Awaited == nil && d.LastWord == Mine {
		d.listOutbound()
	}
	return d.Outcome
}

// decider is the state machine: the open loops, and the message at hand.
type decider struct {
	Outcome
	rules  *Rules
	thread []*mailbox.Message
	at     int
	// earlier holds those who wrote before the awaited loop opened, up to thread[seen].
	earlier group
	seen    int
}

// note records what the message at hand did. Of two roles, the later stands.
func (d *decider) note(role report.Role, found Findings) {
	step := &d.Steps[d.at]
	if role != report.RoleRemark {
		step.Role = role
	}
	step.Findings |= found
}

// automated applies rule 4.
func (d *decider) automated(m *mailbox.Message) {
	role := report.RoleAutomated
	switch {
	case m.Automation == signals.Bounce:
		role = report.RoleBounce
	case m.Automation == signals.AutoReply && !m.From.Mine:
		role = report.RoleAutoReply
	}
	d.note(role, isAutomated)
	if d.Awaited != nil && role != report.RoleAutomated {
		d.Awaited.record(d.at, role, nil)
	}
}

func (d *decider) mine(m *mailbox.Message) {
	if slices.ContainsFunc(m.Recipients(), isOther) {
		d.LastWord = Mine
	}
	if d.Owed != nil {
		if d.Owed.reachesAsker(m) {
			d.reply(&d.Owed, m)
		} else {
			d.note(report.RoleRemark, notToAsker)
		}
	}
	request, hindrance := d.myRequest(m)
	d.ask(report.Awaited, request, hindrance, d.Awaited != nil)
}

func (d *decider) theirs(m *mailbox.Message) {
	if d.LastWord != Nobody || slices.ContainsFunc(m.Recipients(), isMine) {
		d.LastWord = Theirs
	}
	isAsker := d.Owed != nil && d.Owed.askers.has(m.From)
	request, hindrance := d.theirRequest(m)
	if d.Awaited != nil {
		switch {
		case !d.isOtherSide(m):
			d.note(report.RoleRemark, thirdParty)
		case isAsker && m.Said.Stance&(signals.Nudging|signals.Substantive) == signals.Nudging:
			// They only chase their own request.
		default:
			d.reply(&d.Awaited, m)
		}
	}
	if d.Owed != nil && !isAsker && request == nil && d.Owed.asked.has(m.From) && d.Owed.reachesAsker(m) &&
		signals.Settles(m.Said.Stance, d.Owed.kind) {
		d.Owed = nil
		d.note(report.RoleAnswer, answeredByAnother)
	}
	d.ask(report.Owed, request, hindrance, isAsker)
}

// reply applies rules 12 to 14 and 17 to a message from the side that was asked.
func (d *decider) reply(open **Loop, m *mailbox.Message) {
	loop := *open
	switch stance := m.Said.Stance; {
	case stance&signals.Unreadable != 0:
		d.note(report.RoleUnreadable, isUnreadable)
		loop.record(d.at, report.RoleUnreadable, nil)
	case d.rules.AnyReplySettles || signals.Settles(stance, loop.kind):
		d.note(report.RoleAnswer, settles)
		*open = nil
	default:
		d.note(report.RoleHolding, holds)
		loop.record(d.at, report.RoleHolding, nil)
	}
}

// ask applies rule 15 to an open loop, and opens one for a request. With no
// request, hindrance says why there is none.
func (d *decider) ask(direction report.Direction, request *mailbox.Request, hindrance Findings, isAsker bool) {
	m, open := d.thread[d.at], &d.Awaited
	if direction == report.Owed {
		open = &d.Owed
	}
	if isAsker && m.Said.Stance&signals.Withdrawing != 0 {
		*open, isAsker = nil, false
		d.note(report.RoleWithdrawal, withdraws)
	}
	role, found := report.RoleRequest, keepsOpen
	switch {
	case request == nil && !isAsker:
		d.note(report.RoleRemark, hindrance)
		return
	case *open == nil:
		*open, found = &Loop{Direction: direction, thread: d.thread}, opens
	case isAsker && m.Said.Stance&signals.Nudging != 0:
		role = report.RoleNudge
	case request == nil:
		role = report.RoleRemark
	}
	d.note(role, found)
	d.Steps[d.at].Request = request
	(*open).record(d.at, role, request)
	(*open).widen(m, request)
}

// listOutbound makes a loop of the owner's closing messages, for --include-all-outbound.
func (d *decider) listOutbound() {
	loop := &Loop{Direction: report.Awaited, thread: d.thread}
	start := len(d.thread)
	for start > 0 && (d.thread[start-1].Said == nil || d.thread[start-1].From.Mine) {
		start--
	}
	for at := start; at < len(d.thread); at++ {
		switch m, step := d.thread[at], &d.Steps[at]; {
		case m.Said != nil && !m.Junk && slices.ContainsFunc(m.Recipients(), isOther):
			loop.record(at, report.RoleRemark, nil)
			step.Findings |= listedAsOutbound
		case loop.entries != nil && (step.Role == report.RoleBounce || step.Role == report.RoleAutoReply):
			loop.record(at, step.Role, nil)
		}
	}
	if loop.entries != nil {
		d.Awaited = loop
	}
}

func isMine(p *mailbox.Person) bool  { return p.Mine }
func isOther(p *mailbox.Person) bool { return !p.Mine }
