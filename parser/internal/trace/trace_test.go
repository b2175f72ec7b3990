package trace

import (
	"testing"
	"time"
)

func TestServersCorrectAWrongClock(t *testing.T) {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	truth := time.Date(2026, 2, 2, 9, 0, 0, 0, time.UTC)
	hop := func(how string, off time.Duration) Hop { return Hop(how + "; " + truth.Add(off).Format(time.RFC1123Z)) }
	relay := func(off time.Duration) Hop { return hop("from a.example by b.example with ESMTP", off) }
	for name, c := range map[string]struct {
		claimed, want time.Duration
		hops          []Hop
	}{
		"a year ahead":               {year, 0, []Hop{relay(0)}},
		"an hour ahead":              {time.Hour, 0, []Hop{relay(0)}},
		"hours behind":               {-5 * time.Hour, 0, []Hop{relay(time.Minute), relay(0)}},
		"minutes out":                {-10 * time.Minute, -10 * time.Minute, []Hop{relay(0)}},
		"held up on the way":         {0, 0, []Hop{relay(3 * day), relay(0)}},
		"fetched years later":        {0, 0, []Hop{hop("from pop.example by mx.example with POP3", 2*year)}},
		"the sender's own machine":   {-year, 0, []Hop{relay(0), hop("by laptop (Postfix, from userid 501)", -year)}},
		"the sender's server, ahead": {day, 0, []Hop{relay(0), relay(day)}},
		"one server is behind":       {0, 0, []Hop{relay(-day), relay(0), relay(0)}},
		"the first server is behind": {0, 0, []Hop{relay(2 * time.Hour), relay(0), relay(-year)}},
		"a server with no zone":      {0, 0, []Hop{"from a by b; Mon, 2 Feb 2026 17:00:00"}},
		"no server has a date":       {year, year, []Hop{"from a by b"}},
	} {
		claimed := truth.Add(c.claimed).In(time.FixedZone("", 8*3600))
		got := Correct(claimed, c.hops)
		if _, offset := got.Zone(); !got.Equal(truth.Add(c.want)) || offset != 8*3600 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
