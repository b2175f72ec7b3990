package workdays_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/base/workdays"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnlyTimeOnWorkingDaysCounts(t *testing.T) {
	for _, c := range []struct{ why, country, zone, from, add, want string }{
		{"Friday's request is not overdue on Monday", "", "UTC", "2026-03-06T15:00Z", "3d", "2026-03-11T15:00Z"},
		{"hours run on after the weekend", "", "UTC", "2026-03-06T22:00Z", "4h", "2026-03-09T02:00Z"},
		{"the clock starts on Monday", "", "UTC", "2026-03-07T10:00Z", "1d", "2026-03-10T00:00Z"},
		{"nothing ends on a day off", "", "UTC", "2026-03-06T00:00Z", "1d", "2026-03-09T00:00Z"},
		{"no time is no wait", "", "UTC", "2026-03-07T10:00Z", "0", "2026-03-07T10:00Z"},
		{"it is Saturday in the zone", "", "Asia/Shanghai", "2026-03-06T17:00Z", "1h", "2026-03-09T01:00+08:00"},
		{"the clocks go forward", "", "America/New_York", "2026-03-06T09:00-05:00", "1d", "2026-03-09T09:00-04:00"},
		{"the clocks go back", "", "Europe/Berlin", "2026-10-23T09:00+02:00", "1d", "2026-10-26T09:00+01:00"},
		{"a working day has no midnight", "", "Africa/Cairo", "2026-04-23T00:00+02:00", "1d", "2026-04-24T01:00+03:00"},
		{"a working day repeats an hour", "", "Africa/Cairo", "2026-10-29T23:10+02:00", "10m", "2026-10-29T23:20+02:00"},
		{"Thanksgiving", "US", "UTC", "2026-11-25T09:00Z", "1d", "2026-11-27T09:00Z"},
		{"New Year is observed the year before", "us", "UTC", "2021-12-30T09:00Z", "1d", "2022-01-03T09:00Z"},
		{"Easter", "uk", "UTC", "2026-04-02T09:00Z", "1d", "2026-04-07T09:00Z"},
		{"a state's own day", "AU-VIC", "UTC", "2026-11-02T09:00Z", "1d", "2026-11-04T09:00Z"},
		{"a Saturday that is worked", "cn", "Asia/Shanghai", "2026-02-13T09:00+08:00", "1d", "2026-02-14T09:00+08:00"},
		{"the Spring Festival", "cn", "Asia/Shanghai", "2026-02-13T09:00+08:00", "2d", "2026-02-24T09:00+08:00"},
		{"a Sunday that is worked", "cn", "Asia/Shanghai", "2025-12-31T09:00+08:00", "1d", "2026-01-04T09:00+08:00"},
		{"past China's table", "cn", "UTC", "2041-09-30T09:00Z", "1d", "2041-10-04T09:00Z"},
		{"two thousand weeks", "", "UTC", "2026-03-06T15:00Z", "10000d", "2064-07-04T15:00Z"},
	} {
		got := must(workdays.For(c.country)).Add(must(when.ParseTime(c.from)), must(when.ParseDuration(c.add)), must(time.LoadLocation(c.zone)))
		if want := must(when.ParseTime(c.want)); got != want {
			t.Errorf("%s: got %s, want %s", c.why, got, want)
		}
	}
}

func TestAddAgreesWithCountingDayByDay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, country := range workdays.Countries() {
		calendar := must(workdays.For(country))
		want := time.Date(1995+random.IntN(40), 1, 1+random.IntN(365), 9, 0, 0, 0, time.UTC)
		for !calendar.Works(want) {
			want = want.AddDate(0, 0, 1)
		}
		from, days, weekdaysOff := want, 300+random.IntN(500), 0
		for left := days; left > 0; {
			if want = want.AddDate(0, 0, 1); calendar.Works(want) {
				left--
			} else if new(workdays.Calendar).Works(want) {
				weekdaysOff++
			}
		}
		if got := calendar.Add(from, time.Duration(days)*when.Day, time.UTC); !got.Equal(want) || weekdaysOff == 0 {
			t.Errorf("%s: %d days from %s is %s, want %s; %d holidays", country, days, from, got, want, weekdaysOff)
		}
	}
}

func TestAnyYearThatMailCanClaimHasAnAnswer(t *testing.T) {
	for _, country := range workdays.Countries() {
		for _, from := range []time.Time{{}, time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)} {
			if got := must(workdays.For(country)).Add(from, when.Day, time.UTC).Sub(from); got < when.Day || got > 20*when.Day {
				t.Errorf("%s: a day from %s takes %s", country, from, got)
			}
		}
	}
}

func TestAYearOutsideChinasTableHasACaveat(t *testing.T) {
	for year, want := range map[int]bool{2001: true, 2002: false, 2027: false, 2041: true} {
		day := time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC)
		if got := must(workdays.For("cn")).Caveat(day); (got != "") != want || must(workdays.For("de")).Caveat(day) != "" {
			t.Errorf("%d: %q", year, got)
		}
	}
}

func TestUnknownCountryListsTheKnownOnes(t *testing.T) {
	_, err := workdays.For("Narnia")
	if err == nil || !strings.Contains(err.Error(), `"Narnia"`) || !strings.Contains(fault.Hint(err), "ch, cn, cy") {
		t.Errorf("%v; try %s", err, fault.Hint(err))
	}
}

func BenchmarkAdd(b *testing.B) {
	calendar, from := must(workdays.For("cn")), time.Date(2026, 2, 13, 9, 0, 0, 0, time.UTC)
	for b.Loop() {
		calendar.Add(from, 7*when.Day, time.UTC)
	}
}
