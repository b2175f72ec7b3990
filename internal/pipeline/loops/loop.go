package loops

import (
	"iter"
	"slices"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
)

// Loop is an open loop: the messages that have touched it, from its anchor on.
type Loop struct {
	ledger.Side
	// Steps are its whole thread.
	Steps []Step
	// Rest is the later part of a loop that is done part of the way.
	Rest *Loop
	// KeptBy is set on a promise that its own conversation in chat shows to be kept.
	KeptBy *mailbox.Message
	// RemindBy is the date that the owner gave, if they asked for the loop.
	RemindBy time.Time

	entries []entry
}

// entry is a message by its place in the thread, and its role in this loop.
type entry struct {
	at      int
	role    ledger.Role
	request *record.Request
	// roll is set on a request that each of several people has to answer.
	roll *roll
	// assented is set when someone who was asked has reacted with an "OK".
	assented bool
}

// asks is true of a promise too, which is what its loop waits on.
func (e entry) asks() bool {
	return e.role == ledger.RoleRequest || e.role == ledger.RoleNudge || e.role == ledger.RolePromise
}

func (e entry) says(request *record.Request) bool {
	return e.request != nil && e.request.Sentence == request.Sentence
}

func (e entry) fromAsker() bool { return e.asks() || e.role == ledger.RoleRemark }

// Promised makes a loop of the steps whose role is to promise. The others are its context.
func Promised(direction ledger.Direction, steps []Step) *Loop {
	loop := &Loop{Side: ledger.Side{Kind: ledger.Promise, Direction: direction}, Steps: steps}
	for at, step := range steps {
		if step.Role == ledger.RolePromise {
			loop.entries = append(loop.entries, entry{at: at, role: step.Role, request: step.Request})
		}
	}
	return loop
}

// Asks yields each request, nudge or promise. A bare nudge has no sentence.
func (l *Loop) Asks() iter.Seq2[*mailbox.Message, *record.Request] {
	return func(yield func(*mailbox.Message, *record.Request) bool) {
		for _, e := range l.entries {
			if l.renews(e) && !yield(l.Steps[e.at].Message, e.request) {
				return
			}
		}
	}
}

// Anchor is the oldest unanswered request.
func (l *Loop) Anchor() *mailbox.Message { return l.Steps[l.entries[0].at].Message }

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
func (l *Loop) Request() *record.Request { return l.entries[0].request }

// Nudges counts the times that the asker has asked again.
func (l *Loop) Nudges() int {
	count, askedInTurn := 0, true
	for _, e := range l.entries[1:] {
		askedInTurn = askedInTurn && l.Steps[e.at].Message.InBurst
		if e.asks() && l.Kind == ledger.Request && !askedInTurn {
			count, askedInTurn = count+1, true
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
	return l.Steps[l.entries[last].at].Message.At()
}

// Parties returns who is being waited on, or who is waiting.
func (l *Loop) Parties() []*mailbox.Person {
	var parties []*mailbox.Person
	seen, rolls := map[string]bool{}, map[*roll]bool{}
	for _, e := range l.entries {
		if !l.renews(e) {
			continue
		}
		people := []*mailbox.Person{l.Steps[e.at].Message.From}
		if e.roll != nil {
			if rolls[e.roll] {
				continue
			}
			people, rolls[e.roll] = e.roll.silent(), true
		} else if l.Anchor().From.Mine {
			people = peopleAsked(l.Steps[e.at].Message, e.request)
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
func (l *Loop) Flags() []ledger.Flag {
	var flags []ledger.Flag
	bounced := false
	for _, e := range l.entries {
		if e.assented {
			flags = append(flags, ledger.FlagAcknowledged)
		}
		switch e.role {
		case ledger.RoleHolding:
			flags = append(flags, ledger.FlagAcknowledged)
		case ledger.RoleAutoReply:
			flags = append(flags, ledger.FlagAutoReply)
		case ledger.RoleUnreadable:
			flags = append(flags, ledger.FlagUnreadableReply)
		default:
			// Asking again, perhaps at a better address, leaves a bounce behind.
			bounced = e.role == ledger.RoleBounce || (bounced && !e.asks())
		}
	}
	if bounced {
		flags = append(flags, ledger.FlagBounced)
	}
	if from := l.Anchor().From; !from.Mine && !from.WrittenTo && !l.Anchor().IsChat() && l.Kind == ledger.Request {
		flags = append(flags, ledger.FlagFirstContact)
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// Parts is the loop, or its two parts if it was renewed after the owner marked it done.
func (l *Loop) Parts(rules *Rules) []*Loop {
	parts := []*Loop{l}
	if cut := l.renewal(rules.IsDone); cut > 0 {
		rest := &Loop{Side: l.Side, Steps: l.Steps, entries: l.entries[cut:]}
		parts = []*Loop{{Side: l.Side, Steps: l.Steps, Rest: rest, entries: l.entries[:cut]}, rest}
	}
	for _, part := range parts {
		part.RemindBy = part.remindBy(rules)
	}
	return parts
}

// renewal is the index of the first request or nudge after the last message that
// is done, or 0 if there is none.
func (l *Loop) renewal(isDone func(ledger.Side, *mailbox.Message) bool) (next int) {
	for i := len(l.entries) - 1; i >= 0 && isDone != nil; i-- {
		e := l.entries[i]
		if e.fromAsker() && isDone(l.Side, l.Steps[e.at].Message) {
			return next
		}
		if l.renews(e) {
			next = i
		}
	}
	return 0
}
