// Package when reads and prints durations and times as people type them.
package when

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/fault"
)

// Units longer than the standard library's.
const (
	Day  = 24 * time.Hour
	Year = 365 * Day
)

var (
	term = regexp.MustCompile(`^(\d+(?:\.\d+)?|\.\d+)\s*(min|[smhdwy])\s*`)
	// An M could be months, and so could an m after years. After hours it is minutes.
	months = regexp.MustCompile(`^[^hH]*?([\d.]+)\s*(?:M(?:$|[^iI])|[mM][oO])|[yY]\s*([\d.]+)\s*m(?:$|[^iI])`)
	units  = map[string]time.Duration{"s": time.Second, "m": time.Minute, "min": time.Minute, "h": time.Hour, "d": Day, "w": 7 * Day, "y": Year}
)

// ParseDuration reads 0, 90s, 30m, 24h, 3d, 2w, 1y, 1.5d and 1d12h, in any letter case.
// It refuses what could mean months.
func ParseDuration(s string) (time.Duration, error) {
	if match := months.FindStringSubmatch(s); match != nil {
		return 0, ambiguous(s, match[1]+match[2])
	}
	rest := strings.ToLower(strings.TrimSpace(s))
	if rest == "0" {
		return 0, nil
	}
	var total float64
	for {
		match := term.FindStringSubmatch(rest)
		if match == nil {
			return 0, fault.New("%q is not a duration", s).Try("a number and a unit, such as 90s, 30m, 24h, 3d, 2w, 1y or 1d12h")
		}
		number, _ := strconv.ParseFloat(match[1], 64) // an overflow is +Inf, refused below
		if total += number * float64(units[match[2]]); total > float64(200*Year) {
			return 0, fault.New("%q is too long a duration", s).Try("200y or less")
		}
		if rest = rest[len(match[0]):]; rest == "" {
			return time.Duration(total).Round(time.Second), nil
		}
	}
}

var fewMinutes = regexp.MustCompile(`^\s*([1-9]|1\d|2[0-4])\s*m\s*$`)

// ParseAge is ParseDuration for an age past which loops are put away. There 6m is
// far likelier to be meant as months, and would hide everything.
func ParseAge(s string) (time.Duration, error) {
	if match := fewMinutes.FindStringSubmatch(s); match != nil {
		return 0, ambiguous(s, match[1])
	}
	return ParseDuration(s)
}

func ambiguous(s, number string) error {
	n, _ := strconv.ParseFloat(number, 64)
	return fault.New("%q is ambiguous: there is no unit for months, and minutes are min", s).Try("%gd for %g months, or %gmin for minutes", 30*n, n, n)
}

// Age prints d rounded down to the unit that a person would use.
func Age(d time.Duration) string {
	switch {
	case d >= 2*Year:
		return fmt.Sprintf("%dy", d/Year)
	case d >= Day:
		return fmt.Sprintf("%dd", d/Day)
	case d >= time.Hour:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
	return fmt.Sprintf("%dm", max(d, 0)/time.Minute)
}

// ParseTime reads an ISO 8601 date or date-time as a whole second in UTC.
// No zone means UTC.
func ParseTime(s string) (time.Time, error) {
	t, _, err := parseIn(s, time.UTC)
	return t.UTC(), err
}

func parseIn(s string, in *time.Location) (t time.Time, hasClock bool, err error) {
	text := strings.Replace(strings.ToUpper(strings.TrimSpace(s)), " ", "T", 1)
	text = strings.ReplaceAll(text, " ", "")
	for _, layout := range []string{
		"2006-01-02", "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15", "20060102", "20060102T150405", "20060102T1504",
	} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.ParseInLocation(layout+zone, text, in); err == nil && t.Year() > 1 && t.UTC().Year() <= 9999 {
				return t.Truncate(time.Second), strings.Contains(layout, "T"), nil
			}
		}
	}
	return time.Time{}, false, fault.New("%q is not a date or time", s).Try("2026-02-01, or 2026-02-01T09:30:00+08:00")
}
