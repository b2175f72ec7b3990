package loops

import (
	"cmp"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

func (r *Rules) reminder(m *mailbox.Message) (by time.Time, ok bool) {
	if r.Reminded == nil {
		return by, false
	}
	return r.Reminded(m)
}

// remind makes a request of the message at hand, unless the rules have.
func (d *decider) remind() {
	step := &d.Steps[d.at]
	if step.Request != nil {
		return
	}
	if step.Message.Said == nil {
		// An anchor has words, and those of automated mail are not kept.
		worded := *step.Message
		worded.Said = &record.Said{Excerpt: worded.Subject, AsksThroughout: -1}
		step.Message = &worded
	}
	m, open := step.Message, &d.owed
	if m.From.Mine {
		open = &d.awaited
	}
	own := find(open.near(m), func(s *strand) bool { return s.entries[len(s.entries)-1].at == d.at && s.askers.has(m.From) })
	if own == nil {
		own = open.start()
	} else {
		own.entries = own.entries[:len(own.entries)-1] // it was a remark there
	}
	step.Findings = step.Findings&^hindrances | reminded
	d.enter(open, own, ledger.RoleRequest, &record.Request{Sentence: cmp.Or(m.Said.Excerpt, m.Subject), Kind: signals.Delivery})
}

// remindBy is the date of the loop's latest reminder.
func (l *Loop) remindBy(rules *Rules) (by time.Time) {
	for m := range l.Asks() {
		if date, ok := rules.reminder(m); ok && l.Kind == ledger.Request {
			by = date
		}
	}
	return by
}
