package ledger

import (
	"time"

	"openloops/internal/base/when"
	"openloops/internal/base/workdays"
)

// Zone is the owner's, by the name that a Configuration holds. A report of 1.0.0 is in UTC.
func Zone(name string) *time.Location {
	if name != "" {
		if zone, err := when.ParseZone(name); err == nil {
			return zone
		}
	}
	return time.UTC
}

// Workdays are the days that the owner works.
func Workdays(c *Configuration) *workdays.Calendar {
	if days, err := workdays.For(c.Holidays); err == nil {
		return days
	}
	return new(workdays.Calendar) // a later release may know more countries
}

// DueOn is the day that a stated deadline names, unless the message reached the
// owner's zone on a later one: nothing is due before it was asked.
func DueOn(l *Loop, zone *time.Location) time.Time {
	if l.Deadline != nil {
		if stated := when.DayOf(l.DueDay(), time.UTC); !stated.Before(when.DayOf(l.SentAt, zone)) {
			return stated
		}
	}
	return when.DayOf(l.DueAt, zone)
}

// WakesOn is the day on which a snooze ends. One until a date ends at its midnight
// in UTC, and means that date in any zone.
func WakesOn(until time.Time, zone *time.Location) time.Time {
	if day := when.DayOf(until, time.UTC); day.Equal(until) {
		return day
	}
	return when.DayOf(until, zone)
}
