package loops

import (
	"slices"
	"time"

	"openloops/internal/pipeline/mailbox"
	"openloops/report"
)

// Loop is an open loop: the messages that have touched it, from its anchor on.
type Loop struct {
	Direction report.Direction

	thread  []*mailbox.Message
	entries []entry
}

// entry is a message by its place in the thread, and its role in this loop.
type entry struct {
	at      int
	role    report.Role
	request *mailbox.Request
}

func (e entry) asks() bool      { return e.role == report.RoleRequest || e.role == report.RoleNudge }
func (e entry) fromAsker() bool { return e.asks() || e.role == report.RoleRemark }

// Anchor is the oldest unanswered request.
func (l *Loop) Anchor() *mailbox.Message { return l.thread[l.entries[0].at] }

// Positions returns where the asker's messages are in the thread, the anchor first.
func (l *Loop) Positions() []int {
	var positions []int
	for _, e := range l.entries {
		if e.fromAsker() {
			positions = append(positions, e.at)
		}
	}
	return positions
}

// Request is the anchor's request. It is nil for a loop that is listed only
// because the owner wrote last, or that a bare nudge reopened.
func (l *Loop) Request() *mailbox.Request { return l.entries[0].request }

// Nudges counts the times that the asker has asked again.
func (l *Loop) Nudges() int {
	count := 0
	for _, e := range l.entries[1:] {
		if e.asks() {
			count++
		}
	}
	return count
}

// Outbound reports whether only --include-all-outbound lists the loop.
func (l *Loop) Outbound() bool { return !l.entries[0].asks() }

// renews reports whether an entry would anchor a loop if all before it were done.
func (l *Loop) renews(e entry) bool { return e.asks() || (l.Outbound() && e.fromAsker()) }

// LastAsked is the date of the latest request or nudge.
func (l *Loop) LastAsked() time.Time {
	last := len(l.entries) - 1
	for !l.renews(l.entries[last]) {
		last--
	}
	return l.thread[l.entries[last].at].At()
}

// Parties returns who is being waited on, or who is waiting.
func (l *Loop) Parties() []*mailbox.Person {
	var parties []*mailbox.Person
	seen := map[string]bool{}
	for _, e := range l.entries {
		if !l.renews(e) {
			continue
		}
		people := []*mailbox.Person{l.thread[e.at].From}
		if l.Direction == report.Awaited {
			people = peopleAsked(l.thread[e.at], e.request)
		}
		for _, p := range people {
			if !seen[p.Handle] {
				seen[p.Handle], parties = true, append(parties, p)
			}
		}
	}
	return parties
}

// Flags returns, sorted, what the owner should know beside the request.
func (l *Loop) Flags() []report.Flag {
	var flags []report.Flag
	bounced := false
	for _, e := range l.entries {
		switch e.role {
		case report.RoleHolding:
			flags = append(flags, report.FlagAcknowledged)
		case report.RoleAutoReply:
			flags = append(flags, report.FlagAutoReply)
		case report.RoleUnreadable:
			flags = append(flags, report.FlagUnreadableReply)
		default:
			// Asking again, perhaps at a better address, leaves a bounce behind.
			bounced = e.role == report.RoleBounce || (bounced && !e.asks())
		}
	}
	if bounced {
		flags = append(flags, report.FlagBounced)
	}
	if l.Direction == report.Owed && !l.Anchor().From.WrittenTo {
		flags = append(flags, report.FlagFirstContact)
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// SplitAfter parts the loop behind the asker's nth message, from 0, which the
// owner has marked done. A later request or nudge anchors rest; with none, rest is nil.
func (l *Loop) SplitAfter(n int) (done, rest *Loop) {
	for i, e := range l.entries {
		if n < 0 && l.renews(e) {
			return &Loop{Direction: l.Direction, thread: l.thread, entries: l.entries[:i]},
				&Loop{Direction: l.Direction, thread: l.thread, entries: l.entries[i:]}
		}
		if e.fromAsker() {
			n--
		}
	}
	return l, nil
}
