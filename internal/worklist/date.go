package worklist

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// reading is the outcome of reading a date.
type reading int

const (
	unreadable reading = iota
	ambiguous
	certain
)

// The orders of a date that ends with its year.
const (
	dayFirst   = "dmy"
	monthFirst = "mdy"
)

var (
	clock     = regexp.MustCompile(`^(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?[a-z]{0,5} ?(?:[+-]\d\d?(?::?\d\d)?)?$`)
	eastAsian = regexp.MustCompile(`^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日号일]?[ ,]*(?:星期.|周.|\(.\))?$`)
	months    = monthNames()
	fillers   = fillerWords()
)

// IsDate reports whether s is a real day written as YYYY-MM-DD.
func IsDate(s string) bool {
	if len(s) != len(time.DateOnly) || s[4] != '-' {
		return false
	}
	day, err := time.Parse(time.DateOnly, s)
	return err == nil && day.Year() > 0
}

// readDate returns a certain date as YYYY-MM-DD, and any other cell unchanged.
// It never guesses: a cell is certain when all its possible readings are one day.
func (s Settings) readDate(cell string) (string, reading) {
	if IsDate(cell) {
		return cell, certain
	}
	if s.Strict {
		return cell, unreadable
	}
	found := ""
	for _, candidate := range readings(withoutTime(fold(cell)), s.DateOrder) {
		if day := candidate.iso(); day != "" {
			if found != "" && day != found {
				return cell, ambiguous
			}
			found = day
		}
	}
	if found == "" {
		return cell, unreadable
	}
	return found, certain
}

// withoutTime drops a time of day. The day stays as written, whatever the zone.
func withoutTime(text string) string {
	colon := strings.IndexByte(text, ':')
	if colon < 0 {
		return text
	}
	day := strings.TrimRightFunc(text[:colon], unicode.IsDigit)
	if !clock.MatchString(text[len(day):]) {
		return ""
	}
	for _, lead := range []string{"t", " ", "上午", "下午", " "} { // in the order met, going backwards
		day = strings.TrimSuffix(day, lead)
	}
	return day
}

// ymd is one reading of a date, in digits as they were written.
type ymd struct{ year, month, day string }

// readings lists the ways in which text might be meant.
func readings(text, order string) []ymd {
	if strings.ContainsAny(text, "年년") {
		if match := eastAsian.FindStringSubmatch(text); match != nil {
			return []ymd{{match[1], match[2], match[3]}}
		}
		return nil
	}
	n, month := dateParts(text)
	switch {
	case month != "" && len(n) == 2 && len(n[0]) == 4:
		return []ymd{{n[0], month, n[1]}}
	case month != "" && len(n) == 2:
		return []ymd{{n[1], month, n[0]}} // 1-Mar-26 too, which is Excel's own form
	case month == "" && len(n) == 1 && len(n[0]) == 8:
		return []ymd{{n[0][:4], n[0][4:6], n[0][6:]}}
	case month != "" || len(n) != 3:
		return nil
	case len(n[0]) == 4:
		return []ymd{{n[0], n[1], n[2]}}
	case order == dayFirst:
		return []ymd{{n[2], n[1], n[0]}}
	case order == monthFirst:
		return []ymd{{n[2], n[0], n[1]}}
	}
	return []ymd{{n[2], n[1], n[0]}, {n[2], n[0], n[1]}, {n[0], n[1], n[2]}}
}

// dateParts returns the numbers in text and the number of the month that it
// names, if any. A word that has no place in a date leaves nothing.
func dateParts(text string) (numbers []string, month string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" -/.,", r) }) {
		letters := strings.TrimLeft(word, "0123456789")
		if digits := word[:len(word)-len(letters)]; digits != "" {
			numbers = append(numbers, digits)
		}
		if named := months[letters]; named != "" && month == "" {
			month = named
		} else if letters != "" && !fillers[letters] {
			return nil, ""
		}
	}
	return numbers, month
}

// iso returns the day as YYYY-MM-DD, or "" when the calendar has no such day.
func (d ymd) iso() string {
	if len(d.year) == 2 && d.year < "69" { // the pivot of POSIX strptime
		d.year = "20" + d.year
	} else if len(d.year) == 2 {
		d.year = "19" + d.year
	}
	if day := d.year + "-" + twoDigits(d.month) + "-" + twoDigits(d.day); IsDate(day) {
		return day
	}
	return ""
}

func twoDigits(number string) string {
	if len(number) == 1 {
		return "0" + number
	}
	return number
}

func monthNames() map[string]string {
	names := map[string]string{"sept": "9"}
	for month := time.January; month <= time.December; month++ {
		name, number := strings.ToLower(month.String()), strconv.Itoa(int(month))
		names[name], names[name[:3]] = number, number
	}
	return names
}

// fillerWords add nothing to "Sunday, 1st of March 2026 at 9:00".
func fillerWords() map[string]bool {
	words := map[string]bool{"st": true, "nd": true, "rd": true, "th": true, "of": true, "at": true}
	for day := time.Sunday; day <= time.Saturday; day++ {
		name := strings.ToLower(day.String())
		words[name], words[name[:3]] = true, true
	}
	return words
}
