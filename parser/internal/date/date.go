// Package date reads the dates that mail programs write, the same on every machine.
package date

import (
	"strings"
	"time"
	"unicode/utf8"
)

// IsPlausible is false for the year of a clock that was never set, or of spam.
func IsPlausible(year int) bool { return 1971 <= year && year <= 2099 }

// Parse reads RFC 5322, asctime, ISO 8601 and their common corruptions. A
// missing or unknown zone is UTC. A day and month that could be either way
// round are not guessed.
func Parse(s string) (time.Time, bool) {
	var p pieces
	if strings.IndexByte(s, "é"[0]) >= 0 {
		s = unaccented.Replace(s)
	}
	for s != "" {
		switch c := s[0]; {
		case isDigit(c):
			s = p.number(s)
		case isLetter(c):
			s = p.word(s)
		case (c == '+' || c == '-') && p.timed && len(s) > 1 && isDigit(s[1]):
			s = p.offset(s[1:], c == '-')
		case c == '(' && p.exactZone:
			_, s, _ = strings.Cut(s, ")")
		default:
			p.afternoon = p.afternoon || c >= utf8.RuneSelf && startsWithPM(s)
			p.dotted = p.dotted || c == '.' && p.count == 1
			s = s[1:]
		}
	}
	return p.assemble()
}

func startsWithPM(s string) bool {
	return strings.HasPrefix(s, "下午") || strings.HasPrefix(s, "午後") || strings.HasPrefix(s, "오후")
}

// pieces are the parts of a date, collected in whatever order they come.
type pieces struct {
	numbers              [3]number // of the day, month and year
	count                int
	dotted               bool // as in 3.4.2026, where the day always comes first
	month                int  // if given by name
	hour, minute, second int
	timed                bool
	morning, afternoon   bool
	zone                 int // seconds east of UTC
	exactZone            bool
}

type number struct{ value, digits int }

func (n number) isYear() bool { return n.digits > 2 || n.value > 31 }

func cutNumber(s string) (n number, rest string) {
	for ; n.digits < len(s) && isDigit(s[n.digits]); n.digits++ {
		n.value = min(n.value*10+int(s[n.digits]-'0'), 1e8)
	}
	return n, s[n.digits:]
}

// cutAfter reads the number that follows one of the separators, if there is one.
func cutAfter(s, separators string) (n number, rest string) {
	if len(s) < 2 || !isDigit(s[1]) || strings.IndexByte(separators, s[0]) < 0 {
		return n, s
	}
	return cutNumber(s[1:])
}

func (p *pieces) complete() bool { return p.count == 3 || p.count == 2 && p.month != 0 }

func (p *pieces) number(s string) string {
	n, rest := cutNumber(s)
	switch {
	case !p.timed && (strings.HasPrefix(rest, ":") || p.complete() && strings.HasPrefix(rest, ".")):
		var minute, second number
		minute, rest = cutAfter(rest, ":.")
		second, rest = cutAfter(rest, ":.")
		_, rest = cutAfter(rest, ".,")
		p.hour, p.minute, p.second, p.timed = n.value, minute.value, second.value, true
	case !p.complete():
		p.numbers[p.count] = n
		p.count++
	case p.timed && n.digits == 4:
		return p.offset(s, false) // its sign is missing
	}
	return rest
}

func (p *pieces) offset(s string, west bool) string {
	n, rest := cutNumber(s)
	hours, minutes := n.value/100, n.value%100
	if n.digits <= 2 {
		var after number
		after, rest = cutAfter(rest, ":")
		hours, minutes = n.value, after.value
	}
	if !p.exactZone && hours <= 14 && minutes < 60 {
		p.zone, p.exactZone = hours*3600+minutes*60, true
		if west {
			p.zone = -p.zone
		}
	}
	return rest
}

func (p *pieces) word(s string) string {
	var lower [9]byte
	n := 0
	for ; n < len(s) && isLetter(s[n]); n++ {
		lower[min(n, len(lower)-1)] = s[n] | 0x20
	}
	word := lower[:min(n, len(lower))]
	switch month := monthOf(word); {
	case month != 0:
		p.month = month // the last one: "mar" is also a weekday
	case !p.timed:
	case string(word) == "am":
		p.morning = true
	case string(word) == "pm":
		p.afternoon = true
	case !p.exactZone && p.zone == 0:
		p.zone = zoneMinutes[string(word)] * 60
	}
	return s[n:]
}

func (p *pieces) assemble() (time.Time, bool) {
	year, month, day, ok := p.calendar()
	if p.afternoon && p.hour < 12 {
		p.hour += 12
	} else if p.morning && p.hour == 12 {
		p.hour = 0
	}
	if year < 50 {
		year += 2000
	} else if year < 1000 {
		year += 1900 // RFC 5322 §4.3
	}
	if !ok || !IsPlausible(year) || month < 1 || month > 12 || day < 1 ||
		day > 28 && day > time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day() ||
		p.hour > 24 || p.minute > 59 || p.second > 60 {
		return time.Time{}, false
	}
	zone := time.UTC
	if p.zone != 0 {
		zone = time.FixedZone("", p.zone)
	}
	return time.Date(year, time.Month(month), day, p.hour, p.minute, p.second, 0, zone), true
}

func (p *pieces) calendar() (year, month, day int, ok bool) {
	a, b, c := p.numbers[0].value, p.numbers[1].value, p.numbers[2].value
	switch yearFirst := p.numbers[0].isYear(); {
	case !p.complete():
		return 0, 0, 0, false
	case p.count == 2 && yearFirst:
		return a, p.month, b, true
	case p.count == 2:
		return b, p.month, a, true
	case yearFirst:
		return a, b, c, true
	case p.dotted || a > 12 || a == b:
		return c, b, a, true
	}
	return c, a, b, b > 12
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
