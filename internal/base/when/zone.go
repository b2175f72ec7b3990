package when

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows has no database of zones

	"openloops/internal/base/fault"
)

var (
	offset = regexp.MustCompile(`^(?i:utc|gmt)?([+-])(\d\d?):?([0-5]\d)?$`)
	zones  sync.Map // a name to its *time.Location
)

// ParseZone reads a name such as Asia/Shanghai, or an offset such as +08:00 or UTC+8.
// The zone's String is read back as the same zone, on any machine.
func ParseZone(s string) (*time.Location, error) {
	if zone, ok := zones.Load(s); ok {
		return zone.(*time.Location), nil
	}
	zone := parseZone(strings.TrimSpace(s))
	if zone == nil {
		return nil, fault.New("%q is not a time zone", s).Try("a name such as Europe/London or Asia/Shanghai, in those capitals, or an offset such as +08:00")
	}
	zones.Store(s, zone)
	return zone, nil
}

func parseZone(name string) *time.Location {
	if match := offset.FindStringSubmatch(name); match != nil {
		hours, _ := strconv.Atoi(match[1] + match[2])
		minutes, _ := strconv.Atoi(match[1] + match[3]) // none is 0
		return FixedZone(hours*60 + minutes)
	}
	if strings.EqualFold(name, "UTC") || strings.EqualFold(name, "GMT") {
		return time.UTC
	}
	// Without a slash it is the machine's zone, or one such as EST that keeps no daylight time.
	if zone, err := time.LoadLocation(name); err == nil && strings.Contains(name, "/") {
		return zone
	}
	return nil
}

// FixedZone is the zone that is always so many minutes east of UTC, or nil if no place is.
func FixedZone(minutes int) *time.Location {
	switch {
	case minutes == 0:
		return time.UTC
	case minutes < -12*60 || minutes > 14*60:
		return nil
	case minutes < 0:
		return time.FixedZone(fmt.Sprintf("-%02d:%02d", -minutes/60, -minutes%60), minutes*60)
	}
	return time.FixedZone(fmt.Sprintf("+%02d:%02d", minutes/60, minutes%60), minutes*60)
}

// DayOf is the day on which t falls in a zone. A day is held as its midnight in UTC.
func DayOf(t time.Time, zone *time.Location) time.Time {
	year, month, day := t.In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// ParseDeadline reads a date as the last second of that day in a zone, and a time with no offset by its clocks.
func ParseDeadline(s string, zone *time.Location) (time.Time, error) {
	t, hasClock, err := parseIn(s, zone)
	if err == nil && !hasClock {
		t = time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 59, 0, t.Location())
	}
	return t.UTC(), err
}
