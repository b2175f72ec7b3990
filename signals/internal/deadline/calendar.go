package deadline

import "time"

// Weekdays are numbered from Monday, as in ISO 8601.
const (
	friday = 5
	sunday = 7
)

func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}

func weekdayOf(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }

// inWeek returns a weekday of the week that is some weeks from today's.
func inWeek(today time.Time, weeks, weekday int) time.Time {
	return today.AddDate(0, 0, 7*weeks+weekday-weekdayOf(today))
}

// endOf returns the last day of the week, month or year that is n from today's.
// A week ends on Friday until that has passed.
func endOf(unit kind, today time.Time, n int) time.Time {
	switch {
	case unit&monthUnit != 0:
		return time.Date(today.Year(), today.Month()+time.Month(n+1), 0, 0, 0, 0, 0, today.Location())
	case unit&yearUnit != 0:
		return time.Date(today.Year()+n, time.December, 31, 0, 0, 0, 0, today.Location())
	case unit&weekendUnit != 0 || n == 0 && weekdayOf(today) > friday:
		return inWeek(today, n, sunday)
	}
	return inWeek(today, n, friday)
}

func endOfNamedMonth(today time.Time, month int) time.Time {
	if month == int(today.Month()) {
		return endOf(monthUnit, today, 0)
	}
	first := onDate(today, 0, month, 1)
	if first.IsZero() {
		return first
	}
	return endOf(monthUnit, first, 0)
}

// add returns the day that is n units from today. Holidays are not known.
func add(today time.Time, n int, unit kind) time.Time {
	switch {
	case unit&monthUnit != 0:
		return today.AddDate(0, n, 0)
	case unit&weekUnit != 0:
		return today.AddDate(0, 0, 7*n)
	case unit&workdayUnit == 0:
		return today.AddDate(0, 0, n)
	}
	for n > 0 {
		if today = today.AddDate(0, 0, 1); weekdayOf(today) <= friday {
			n--
		}
	}
	return today
}

// onDate returns a day, or zero if there is no such day. With no year, a date
// that has passed is next year's if that is under six months away.
func onDate(today time.Time, year, month, day int) time.Time {
	in := func(year int) time.Time { return time.Date(year, time.Month(month), day, 0, 0, 0, 0, today.Location()) }
	if year == 0 {
		if year = today.Year(); in(year + 1).Before(today.AddDate(0, 6, 0)) {
			year++
		} else if in(year - 1).After(today.AddDate(0, -2, 0)) {
			year-- // in January, "28 December" has just gone
		}
	}
	if date := in(year); date.Day() == day && int(date.Month()) == month {
		return date
	}
	return time.Time{}
}

// fromNumbers reads a date written in numbers. It returns zero if day and month could be swapped.
func fromNumbers(today time.Time, parts [3]int16) time.Time {
	a, b, year := int(parts[0]), int(parts[1]), int(parts[2])
	if a > 31 {
		return onDate(today, a, b, year)
	}
	if year > 0 && year < 100 {
		year += today.Year() / 100 * 100
	}
	switch {
	case a > 12:
		return onDate(today, year, b, a)
	case b > 12 || a == b:
		return onDate(today, year, a, b)
	}
	return time.Time{}
}
