package report

import (
	"slices"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/base/workdays"
	"openloops/internal/ledger"
)

const (
	// alarmHour is when an alarm rings, by the clock on the wall.
	alarmHour = 9
	// Overdue loops come leastPerDay to a day, or as many as fit them into mostDays.
	leastPerDay, mostDays = 3, 10
)

// planner gives loops their days. A day is held as its midnight in UTC, whatever the zone.
type planner struct {
	zone     *time.Location
	workdays *workdays.Calendar
	asOf     time.Time
}

// entry is a loop on its day.
type entry struct {
	*Loop
	day time.Time
}

// plan places ranked loops. The overdue ones are spread over the coming working
// days, the folded ones apart and last, so that a backlog crowds out nothing.
func (p planner) plan(loops []*Loop) []entry {
	var plain, folded []*Loop
	var waiting []entry
	for _, l := range loops {
		switch {
		case l.Status != Overdue:
			waiting = append(waiting, entry{l, p.dueDay(l)})
		case l.Fold == "":
			plain = append(plain, l)
		default:
			folded = append(folded, l)
		}
	}
	var overdue []entry
	day := p.today()
	for _, group := range [][]*Loop{plain, folded} {
		for share := range slices.Chunk(group, max(leastPerDay, (len(group)+mostDays-1)/mostDays)) {
			for !p.workdays.Works(day) || !p.alarmAhead(day) {
				day = day.AddDate(0, 0, 1)
			}
			for _, l := range share {
				overdue = append(overdue, entry{l, day})
			}
			day = day.AddDate(0, 0, 1)
		}
	}
	return append(overdue, waiting...)
}

// dueDay is when a loop falls due or wakes, and never before today.
func (p planner) dueDay(l *Loop) time.Time {
	day := ledger.DueOn(l, p.zone)
	if l.Status == Snoozed && l.SnoozedUntil != nil {
		day = ledger.WakesOn(*l.SnoozedUntil, p.zone)
	}
	if day.Before(p.today()) {
		return p.today()
	}
	return day
}

// rings is false for old loops, which can number thousands.
func (p planner) rings(e entry) bool { return e.Fold != ledger.FoldOld && p.alarmAhead(e.day) }

func (p planner) alarmAhead(day time.Time) bool {
	return time.Date(day.Year(), day.Month(), day.Day(), alarmHour, 0, 0, 0, p.zone).After(p.asOf)
}

func (p planner) today() time.Time { return when.DayOf(p.asOf, p.zone) }
