package loops

import (
	"slices"
	"time"

	"openloops/internal/ledger"
	"openloops/signals"
)

// Schedule says when a loop is listed and when it is overdue (rules 18 and 19).
type Schedule struct {
	ListedFrom, Due time.Time
	// Deadline is set when Due comes from the mail.
	Deadline *ledger.Deadline
}

// Schedule works out the loop's dates. The deadline that the asker stated last
// holds, unless the other side has since promised a later one. The owner's own date comes before both.
func (l *Loop) Schedule(rules *Rules) Schedule {
	sent := l.Anchor().At()
	if !l.RemindBy.IsZero() {
		return Schedule{ListedFrom: sent, Due: l.RemindBy}
	}
	minAge, overdueAfter := rules.MinAgeSeconds, rules.OverdueAfterSeconds
	if l.Kind == ledger.Promise {
		minAge, overdueAfter = 0, rules.PromiseOverdueAfterSeconds
	} else if l.Direction == ledger.Owed {
		minAge, overdueAfter = rules.OwedMinAgeSeconds, rules.OwedOverdueAfterSeconds
	}
	s := Schedule{ListedFrom: sent.Add(time.Duration(minAge) * time.Second), Due: sent.Add(time.Duration(overdueAfter) * time.Second)}
	zone := ledger.Zone(rules.Timezone)
	if rules.BusinessDays {
		s.Due = ledger.Workdays(&rules.Configuration).Add(sent, s.Due.Sub(sent), zone)
	}
	for _, e := range l.entries {
		m := l.Steps[e.at].Message
		switch said := m.Said; {
		case rules.IgnoreStatedDeadlines:
		case e.request != nil && e.request.Deadline != nil:
			s.adopt(e.request.Deadline.In(zone, m.At()), l.Kind == ledger.Promise)
		case e.role == ledger.RoleHolding && said.Promise != nil && said.Promise.At.After(s.Due):
			s.adopt(said.Promise.In(zone, m.At()), true)
		}
	}
	if s.Due.Before(s.ListedFrom) {
		s.ListedFrom = s.Due
	}
	if slices.Contains(l.Flags(), ledger.FlagBounced) {
		s.ListedFrom = sent
	}
	return s
}

func (s *Schedule) adopt(d signals.Deadline, promised bool) {
	s.Due = d.At.UTC().Truncate(time.Second)
	s.Deadline = &ledger.Deadline{Date: d.At.Format(time.DateOnly), Words: d.Words, Promised: promised}
}
