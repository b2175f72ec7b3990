package date

import (
	"testing"
	"time"
)

func TestDatesAreReadTheSameOnEveryMachine(t *testing.T) {
	for written, want := range map[string]string{
		"Mon, 12 Jan 2026 09:00:00 +0000":       "2026-01-12T09:00:00Z",
		"Mon, 12 Jan 2026 09:00:00 +0800 (CST)": "2026-01-12T09:00:00+08:00",
		"Mon, 12 Jan 2026 09:00:00 CST":         "2026-01-12T09:00:00-06:00",
		"12 Jan 26 09:00 PDT":                   "2026-01-12T09:00:00-07:00",
		"Mon, 12 Jan 2026 17:52:00 0000":        "2026-01-12T17:52:00Z",
		"Mon, 12 Jan 2026 17:52:00 0530":        "2026-01-12T17:52:00+05:30",
		"Tue, Oct 17 2000 02:00:00 -0700":       "2000-10-17T02:00:00-07:00",
		"Wed, 21 Jan 2026 17:00:00 +08:00":      "2026-01-21T17:00:00+08:00",
		"Wed, 21 Jan 2026 17:00:00 GMT+8":       "2026-01-21T17:00:00+08:00",
		"Wed, 21 Jan 2026 17.05.09":             "2026-01-21T17:05:09Z",
		"2026-01-23T09:00:00.123-05:00":         "2026-01-23T09:00:00-05:00",
		"mar., 17 févr. 2026 10:00":             "2026-02-17T10:00:00Z",
		"mar., 14 juil. 2026 10:00":             "2026-07-14T10:00:00Z",
		"2026년 1월 5일 오후 3:04":                   "2026-01-05T15:04:00Z",
		"2026-01-23":                            "2026-01-23T00:00:00Z",
		"23-Jan-2026 9:05":                      "2026-01-23T09:05:00Z",
		"Tue Jul  5 18:44:15 2022":              "2022-07-05T18:44:15Z",
		"Tue Mar 11 01:31:25 +0000 2025":        "2025-03-11T01:31:25Z",
		"Monday, January 12, 2026 12:05 AM":     "2026-01-12T00:05:00Z",
		"1/23/2026 3:04 PM":                     "2026-01-23T15:04:00Z",
		"03.04.2026 10:00":                      "2026-04-03T10:00:00Z",
		"mar, 13 ene 2026 10:00:00 +0100":       "2026-01-13T10:00:00+01:00",
		"2026年1月5日 下午3:04":                      "2026-01-05T15:04:00Z",
		"Mon, 5 Aug 0102 10:00:00 +9999":        "2002-08-05T10:00:00Z",
	} {
		if got, ok := Parse(written); !ok || got.Format(time.RFC3339) != want {
			t.Errorf("%q: got %v, %v; want %s", written, got, ok, want)
		}
	}
}

func TestDoubtfulDatesAreRefused(t *testing.T) {
	for _, written := range []string{
		"", "unknown", "3/4/2026 10:00", "31 Feb 2026 10:00", "1 Jan 1970 00:00:00 +0000", "1 Jan 4501 00:00", "12 Jan 2026 25:61",
	} {
		if got, ok := Parse(written); ok {
			t.Errorf("%q: got %v", written, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Mon, 12 Jan 2026 09:00:00 +0800 (CST)")
	f.Add("2026-01-23T09:00:00.123-05:00")
	f.Fuzz(func(t *testing.T, written string) {
		got, ok := Parse(written)
		if !ok || !IsPlausible(got.Year()) {
			return
		}
		if again, _ := Parse(got.Format(time.RFC1123Z)); !again.Equal(got) {
			t.Errorf("%v read back as %v", got, again)
		}
	})
}
