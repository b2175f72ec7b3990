package when

import (
	"testing"
	"time"

	"openloops/internal/base/fault"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "90s": 90 * time.Second, "30m": 30 * time.Minute, "6MIN": 6 * time.Minute, "1H30M": 90 * time.Minute,
		"24h": Day, " 3D ": 3 * Day, "2w": 14 * Day,
		"1y": Year, "1.5d": 36 * time.Hour, "1d12h": 36 * time.Hour, "1d 12h": 36 * time.Hour,
	} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "3", "d", "-1d", "3x", "1d2", "1e9d", "6M", " 18 M", "1y6m", "1Y6M", "3mo", "6 months", "2M1d", "999999999999999999999w"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2026-02-01":                "2026-02-01T00:00:00Z",
		"20260201":                  "2026-02-01T00:00:00Z",
		"2026-02-01 09:30":          "2026-02-01T09:30:00Z",
		"2026-02-01t09:30:15.75z":   "2026-02-01T09:30:15Z",
		"2026-02-01T09:30:00+08:00": "2026-02-01T01:30:00Z",
		"2026-02-01 09:30:00 -0500": "2026-02-01T14:30:00Z",
	} {
		if got, err := ParseTime(text); got.Format(time.RFC3339) != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "tomorrow", "3/4/2026", "2026-02-30", "0001-01-01"} {
		if got, err := ParseTime(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestAnAgeOfAFewMinutesMustBeSpeltOut(t *testing.T) {
	if _, err := ParseAge("6m"); fault.Hint(err) != "180d for 6 months, or 6min for minutes" {
		t.Errorf("6m: %v", err)
	}
	for text, want := range map[string]time.Duration{"6min": 6 * time.Minute, "90m": 90 * time.Minute, "6d": 6 * Day} {
		if got, err := ParseAge(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestAZoneIsReadBackFromItsName(t *testing.T) {
	for text, want := range map[string]string{
		"Asia/Shanghai": "Asia/Shanghai", "utc": "UTC", "+08:00": "+08:00", "UTC+8": "+08:00", "+0530": "+05:30", "-3:30": "-03:30", "-00:30": "-00:30", "+0": "UTC",
		"": "", "Local": "", "EST": "", "+15": "", "+8:75": "", "Mars/Olympus": "", "../UTC": "",
	} {
		if zone, err := ParseZone(text); (err != nil) != (want == "") || err == nil && zone.String() != want {
			t.Errorf("%q: got %v, %v, want %q", text, zone, err, want)
		}
	}
}

func TestADeadlineIsByTheOwnersClock(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-01": "2026-03-02T07:59:59Z", "2026-03-01 09:00": "2026-03-01T17:00:00Z", "2026-03-01T09:00Z": "2026-03-01T09:00:00Z",
	} {
		if got, err := ParseDeadline(text, FixedZone(-8*60)); err != nil || got.Format(time.RFC3339) != want {
			t.Errorf("%q: got %v, %v, want %s", text, got, err, want)
		}
	}
}
