// Package workdays counts time in working days: Monday to Friday, less a
// country's public holidays, plus the weekend days that it works instead.
package workdays

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
)

// Calendar says which days are worked. It is safe for concurrent use. The zero
// value knows no holidays.
type Calendar struct {
	country string
	years   sync.Map // int to *year
}

// For returns the calendar of one of Countries, in any letter case. "" has no holidays.
func For(country string) (*Calendar, error) {
	code := strings.ToLower(strings.TrimSpace(country))
	if code == "uk" {
		code = "gb"
	}
	if _, known := byRule()[code]; !known && code != china && code != "" {
		return nil, fault.New("the holidays of %q are not known", country).Try("one of %s", strings.Join(Countries(), ", "))
	}
	calendar, _ := calendars.LoadOrStore(code, &Calendar{country: code})
	return calendar.(*Calendar), nil
}

// calendars keeps each country's, with the years that it has worked out.
var calendars sync.Map

// Country is the code that For reads back, or "".
func (c *Calendar) Country() string { return c.country }

// Works reports whether the day of t, in t's own zone, is a working day.
func (c *Calendar) Works(t time.Time) bool { return c.year(t.Year()).works[t.YearDay()] }

// Add returns the instant at which d has passed since t, on a clock that stands
// still on the days off of a zone. A day is a turn of the wall clock, so three
// days from 15:00 on Friday is 15:00 on Wednesday, even if the clocks changed.
// The result is on a working day and in t's zone. If d is not above zero, it is t.
func (c *Calendar) Add(t time.Time, d time.Duration, zone *time.Location) time.Time {
	if d <= 0 {
		return t
	}
	local, sinceMidnight := t.In(zone), d
	if c.Works(local) {
		hour, minute, second := local.Clock()
		sinceMidnight += time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(local.Nanosecond())
	}
	year, day := c.skip(local.Year(), local.YearDay(), int(sinceMidnight/when.Day))
	clock := sinceMidnight % when.Day
	end := time.Date(year, time.January, day, 0, 0, int(clock/time.Second), int(clock%time.Second), zone)
	if end.YearDay() != day { // the clocks skipped midnight, and Date went back
		_, end = end.ZoneBounds()
	}
	if !end.After(t) { // within the hour that the clocks repeat
		return t.Add(d)
	}
	return end.In(t.Location())
}

// skip passes over n working days from the start of a day of the year, and returns the next.
func (c *Calendar) skip(number, day, n int) (int, int) {
	for ; ; number, day = number+1, 1 {
		y := c.year(number)
		if day == 1 && n >= y.worked {
			n -= y.worked
			continue
		}
		for ; day < len(y.works); day++ {
			if y.works[day] {
				if n--; n < 0 {
					return number, day
				}
			}
		}
	}
}

// Caveat is a warning for the owner if the holidays of t's year are not all known, and else "".
func (c *Calendar) Caveat(t time.Time) string {
	if !c.year(t.Year()).guessed {
		return ""
	}
	return fmt.Sprintf("China's holidays of %d are not in this version's table, so only weekends, 1 January, 1-2 May and 1-3 October count as days off", t.Year())
}

// year holds the working days of one year.
type year struct {
	works   [367]bool // by YearDay
	worked  int
	guessed bool
}

func (c *Calendar) year(number int) *year {
	if y, ok := c.years.Load(number); ok {
		return y.(*year)
	}
	y := new(year)
	for day := date(number, time.January, 1); day.Year() == number; day = day.Add(when.Day) {
		y.works[day.YearDay()] = day.Weekday() != time.Saturday && day.Weekday() != time.Sunday
	}
	if c.country == china {
		y.decree(number)
	} else if c.country != "" {
		y.observe(number, byRule()[c.country])
	}
	for _, works := range y.works {
		if works {
			y.worked++
		}
	}
	c.years.Store(number, y)
	return y
}

func date(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
