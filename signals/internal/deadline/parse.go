package deadline

import "time"

// moment is a day, a time of day, or both.
type moment struct {
	day      time.Time // its midnight; zero if no day is named, or an unclear one
	dayNamed bool
	// dated is set when the day came from the calendar and not from a weekday.
	dated bool

	clock    time.Duration
	clockSet bool
	// meridiem is 0 or 12, if stated.
	meridiem    int
	meridiemSet bool

	near    bool          // "today", "next Tuesday", "EOD": said of things to do
	closing bool          // a span of time that can be "within"
	period  bool          // counted from now: "3 days"
	hours   time.Duration // the period, when it is in hours
}

// parser reads one moment from tokens.
type parser struct {
	tokens
	moment
	next  int
	today time.Time
}

// take consumes the next token if it is of a kind.
func (p *parser) take(k kind) (value int, ok bool) {
	t := p.at(p.next)
	if !t.is(k) {
		return 0, false
	}
	p.next++
	return t.value, true
}

func (p *parser) skip(k kind) bool {
	_, ok := p.take(k)
	return ok
}

// skipFillers passes over "the", "of" and their kin.
func (p *parser) skipFillers() {
	for n := 0; n < 2 && !p.at(p.next).is(stop) && p.skip(filler); {
		n++
	}
}

// parse reads the parts of a moment, in any order: "5 pm on Friday, 6 March".
func (p *parser) parse() bool {
	const mostParts = 5
	start := p.next
	for range mostParts {
		end := p.next
		for n := 0; end > start && n < 3 && p.skip(filler); {
			n++
		}
		if !p.part() {
			p.next = end
			break
		}
		if p.period {
			break
		}
	}
	return p.dayNamed || p.clockSet || p.near
}

// part tries each form at the next token. A form changes the moment only if it fits.
func (p *parser) part() bool {
	start := p.next
	fits := func(ok bool) bool {
		if !ok {
			p.next = start
		}
		return ok
	}
	return fits(p.timeOfDay()) || !p.dated && fits(p.calendarDate()) || fits(p.weekday()) ||
		!p.dated && fits(p.dayOfMonth()) ||
		!p.dayNamed && (fits(p.relativeDay()) || fits(p.endOfSpan()) || fits(p.length()))
}

func (p *parser) setDay(day time.Time) bool {
	p.day, p.dayNamed = day, true
	return true
}

func (p *parser) setDate(day time.Time) bool {
	p.dated = true
	return p.setDay(day)
}

func (p *parser) relativeDay() bool {
	n, ok := p.take(relativeDay)
	if ok {
		p.near, p.closing = true, true
	}
	return ok && p.setDay(p.today.AddDate(0, 0, n))
}

// weekday reads "Friday", "next Tuesday", "Tuesday next week" and "next week Tuesday".
func (p *parser) weekday() bool {
	first := p.at(p.next)
	weeks, shifted := p.take(shift)
	if shifted {
		p.skip(weekUnit)
		p.skipFillers()
	}
	n, ok := p.take(weekday)
	if !ok || p.dayNamed {
		return ok && !shifted // "6 March (Friday)" adds nothing
	}
	end := p.next
	p.skipFillers()
	if later, ok := p.take(shift); ok && !shifted && p.skip(weekUnit) {
		weeks, shifted = later, true
	} else {
		p.next = end
	}
	day := inWeek(p.today, weeks, n)
	// On a Friday, plain "Friday" is a week away: else one would say "today".
	if !shifted && !day.After(p.today) || first.is(coming) && day.Before(p.today) {
		day = day.AddDate(0, 0, 7)
	}
	p.near = p.near || shifted
	return p.setDay(day)
}

// endOfSpan reads "the end of next week", "this month" and "end of March".
func (p *parser) endOfSpan() bool {
	ends := p.skip(endBefore)
	p.skipFillers()
	n, shifted := p.take(shift)
	p.skipFillers()
	unit := p.at(p.next)
	if m, ok := p.month(); ok {
		return (p.skip(endAfter) || ends) && p.setDate(endOfNamedMonth(p.today, m))
	}
	if !p.skip(weekUnit | weekendUnit | monthUnit | yearUnit) {
		return false
	}
	if ends = p.skip(endAfter) || unit.is(endAfter) || ends; !ends && !shifted && !unit.is(weekendUnit) {
		return false
	}
	p.near, p.closing = p.near || ends, true
	return p.setDay(endOf(unit.kind, p.today, n))
}

// length reads "3 business days" or "48 hours".
func (p *parser) length() bool {
	n, ok := p.take(number)
	p.skipFillers()
	unit := p.at(p.next)
	if !ok || n > 366 || !p.skip(hourUnit|dayUnit|workdayUnit|weekUnit|monthUnit) {
		return false
	}
	if p.period = true; unit.is(hourUnit) {
		p.hours = time.Duration(n) * time.Hour
	}
	return p.setDay(add(p.today, n, unit.kind))
}

// month reads a month's name, or its number and the word for month.
func (p *parser) month() (int, bool) {
	if m, ok := p.take(month); ok {
		return m, true
	}
	if t := p.at(p.next); t.is(number) && t.value <= 12 && p.at(p.next+1).is(monthUnit) {
		p.next += 2
		return t.value, true
	}
	return 0, false
}

// year reads a year if one comes next, and else returns 0.
func (p *parser) year() int {
	i := p.next
	if p.at(i).is(filler) {
		i++
	}
	t := p.at(i)
	if !t.is(digits) || t.value < 1970 || t.value > p.today.Year()+10 {
		return 0
	}
	p.next = i + 1
	p.skip(yearUnit)
	return t.value
}

// calendarDate reads a day and a month in either order, with a year at either end.
func (p *parser) calendarDate() bool {
	if t := p.at(p.next); p.skip(numericDate) {
		return p.setDate(fromNumbers(p.today, t.parts))
	}
	year := p.year()
	m, monthFirst := p.month()
	if monthFirst {
		p.skipFillers()
	}
	d, ok := p.take(number)
	if !ok || d > 31 || monthFirst && p.at(p.next).is(hourMark|meridiem) {
		return false
	}
	if p.skip(ordinal); !monthFirst {
		p.skipFillers()
		if m, ok = p.take(month); !ok {
			return false
		}
	}
	if year == 0 {
		year = p.year()
	}
	return p.setDate(onDate(p.today, year, m, d))
}

// dayOfMonth reads "15th", alone or with "next month" on either side.
func (p *parser) dayOfMonth() bool {
	months, shifted := p.monthShift()
	d, ok := p.take(number)
	if !ok || d > 31 || p.at(p.next+1).is(withinAfter) && p.at(p.next).is(dayUnit) || !p.skip(ordinal) {
		return false
	}
	if !shifted {
		months, shifted = p.monthShift()
	}
	if !shifted && d < p.today.Day() {
		months = 1
	}
	first := p.today.AddDate(0, months, 1-p.today.Day())
	return p.setDate(onDate(p.today, first.Year(), int(first.Month()), d))
}

func (p *parser) monthShift() (months int, ok bool) {
	start := p.next
	p.skipFillers()
	months, ok = p.take(shift)
	if p.skipFillers(); ok && p.skip(monthUnit) {
		return months, true
	}
	p.next = start
	return 0, false
}
