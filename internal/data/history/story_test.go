package history

import (
	"fmt"
	"testing"

	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

func TestAStoryTellsEachTurnOnce(t *testing.T) {
	asked := looptest.Awaited("lease", 5, "lee@example.net")
	nudged := looptest.Then(asked, ledger.RoleNudge, "nudge", 9)
	on := func(day int, loop ledger.Loop, status ledger.Status) *ledger.Loop {
		loop.Status, loop.AgeSeconds = status, int64(looptest.Day(day).Sub(loop.SentAt).Seconds())
		if status == ledger.Snoozed {
			loop.SnoozedUntil = new(looptest.Day(day + 2))
		}
		return &loop
	}
	var story Story
	for _, c := range []struct {
		loop *ledger.Loop
		want string
	}{
		{on(8, asked, ledger.Open), "opened "},
		{on(10, nudged, ledger.Open), "nudged "},
		{on(11, nudged, ledger.Snoozed), "decided snoozed"},
		{on(14, nudged, ledger.Overdue), ""}, // the snooze ran out
		{on(15, nudged, ledger.Snoozed), "decided snoozed"},
		{on(16, nudged, ledger.Overdue), "reopened "},
		{on(17, nudged, ledger.Done), "decided done"},
		{on(18, nudged, ledger.Overdue), "reopened "},
	} {
		var got string
		before := len(story.Turns)
		story.follow(c.loop, looptest.AsOf)
		for _, turn := range story.Turns[before:] {
			got += fmt.Sprint(turn.What, " ", turn.Status)
		}
		if got != c.want || story.follow(c.loop, looptest.AsOf) {
			t.Errorf("want %q once, and got %+v", c.want, story.Turns)
		}
	}
}
