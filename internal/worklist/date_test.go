package worklist

import "testing"

func TestDatesThatReadOnlyOneWay(t *testing.T) {
	for want, cells := range map[string][]string{
		"2026-03-01": {
			"2026/3/1", "2026.03.01", "2026-3-1", "20260301", "２０２６／３／１", "2026. 3. 1.",
			"1 Mar 2026", "1-Mar-26", "March 1, 2026", "Sunday, 1st of March 2026", "2026-Mar-01",
			"2026年3月1日", "2026 年 03 月 01 日 星期日", "2026년 3월 1일", "2026年3月1日 下午3:30",
			"2026-03-01 9:30", "2026-03-01T23:30:00.000-08:00", "2026-03-01T00:30:00Z", "2026/3/1 11:59:59 PM",
			"Sun, 01 Mar 2026 09:30:00 GMT", "01/Mar/26 9:30 AM", "Mar 1, 2026 at 9:30\u202fa.m.",
		},
		"2026-03-13": {"13/3/2026", "3/13/2026", "13.03.2026", "3/13/26"},
		"2026-03-03": {"3/3/2026"},
		"2028-02-29": {"29 Feb 2028"},
		"1999-08-01": {"1-Aug-99"},
	} {
		for _, cell := range cells {
			if got, outcome := (Settings{}).readDate(cell); got != want || outcome != certain {
				t.Errorf("%q: got %q, %d; want %s", cell, got, outcome, want)
			}
			if _, outcome := (Settings{Strict: true}).readDate(cell); outcome != unreadable {
				t.Errorf("%q: read under Strict", cell)
			}
		}
	}
}

func TestOtherDatesAreNeverGuessed(t *testing.T) {
	for want, cells := range map[reading][]string{
		ambiguous: {"3/4/2026", "03.04.2026 09:30", "3/4/26", "26-03-01"},
		unreadable: {
			"", "soon", "2026-02-29", "2026-13-01", "2026-00-10", "0000-01-01", "31/31/2026", "46082", "3/4", "March 2026",
			"1 Mar", "Mar Apr 1 2026", "2026-03-01 25:00", "2026-03-01 or later", "2026-03-01-02", "226-03-01", "26年3月1日",
		},
	} {
		for _, cell := range cells {
			if got, outcome := (Settings{}).readDate(cell); got != cell || outcome != want {
				t.Errorf("%q: got %q, %d; want %d", cell, got, outcome, want)
			}
		}
	}
}

func TestDateOrderDecides(t *testing.T) {
	for _, c := range []struct{ order, cell, want string }{
		{dayFirst, "3/4/2026", "2026-04-03"},
		{monthFirst, "3/4/2026", "2026-03-04"},
		{dayFirst, "2026/3/4", "2026-03-04"},
		{monthFirst, "13/4/2026", "13/4/2026"},
	} {
		if got, _ := (Settings{DateOrder: c.order}).readDate(c.cell); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
