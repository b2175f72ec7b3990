package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

var (
	nudged   = looptest.Then(deck, ledger.RoleNudge, "nudge", 9)
	remarked = looptest.Then(deck, ledger.RoleRemark, "remark", 9)
	// earlier is the deck loop once older mail has moved its anchor.
	earlier = looptest.Then(looptest.Awaited("older", -5, "lee@example.net"), ledger.RoleNudge, "deck", 1)
)

// changed is a copy of a one-message loop whose message is altered.
func changed(loop ledger.Loop, change func(*ledger.Event)) ledger.Loop {
	loop.Timeline = slices.Clone(loop.Timeline)
	change(&loop.Timeline[0])
	loop.Messages = []ledger.MessageRef{loop.Timeline[0].MessageRef}
	loop.LoopID = ledger.LoopID(loop.Direction, loop.Messages[0].Key)
	return loop
}

func TestStatusFollowsTheClock(t *testing.T) {
	snoozed := load(t, file(t, `{"snoozed_until": {"deck@example.com": "2026-01-15T12:00:00Z"}}`))
	for _, c := range []struct {
		state *State
		day   int
		want  ledger.Status
	}{
		{nil, 3, ledger.Recent}, {nil, 4, ledger.Open}, {nil, 7, ledger.Open}, {nil, 8, ledger.Overdue},
		{snoozed, 3, ledger.Recent}, {snoozed, 14, ledger.Snoozed}, {snoozed, 15, ledger.Overdue},
		{load(t, file(t, `{"ignored": ["deck@example.com"]}`)), 2, ledger.Ignored},
	} {
		got := judged(c.state, deck, c.day)
		if got.Status != c.want || got.AgeSeconds != int64(c.day-1)*86400 {
			t.Errorf("day %d: %s at %d seconds, want %s", c.day, got.Status, got.AgeSeconds, c.want)
		}
		if got.Status == ledger.Overdue && got.SnoozedUntil != nil {
			t.Error("a snooze that has ended is still shown")
		}
	}
}

func TestTypedIDs(t *testing.T) {
	legacy, copied := deck, changed(deck, func(e *ledger.Event) { e.CopyIDs = []string{"<Copy@example.com>"} })
	legacy.LegacyIDs = []string{"loop-3d0e8384e36a4e96"}
	unnamed := changed(deck, func(e *ledger.Event) { e.MessageID = "" })
	for name, c := range map[string]struct {
		state string
		loop  ledger.Loop
		want  ledger.Status
	}{
		"loop ID in capitals":             {`"ignored": [" ` + strings.ToUpper(deck.LoopID) + `"]`, deck, ledger.Ignored},
		"loop ID after the anchor moved":  {`"ignored": ["` + deck.LoopID + `"]`, earlier, ledger.Ignored},
		"LoopLedger's ID":                 {`"resolved": ["loop-3d0e8384e36a4e96"]`, legacy, ledger.Done},
		"Message-ID of a copy":            {`"ignored": ["COPY@example.com"]`, copied, ledger.Ignored},
		"Message-ID of a nudge":           {`"ignored": ["<nudge@example.com>"]`, nudged, ledger.Ignored},
		"resolved loop ID covers a nudge": {`"resolved": ["` + deck.LoopID + `"]`, nudged, ledger.Done},
		"resolved Message-ID does not":    {`"resolved": ["deck@example.com"]`, nudged, ledger.Overdue},
		"but it covers a remark":          {`"resolved": ["deck@example.com"]`, remarked, ledger.Done},
		"the other side's message":        {`"ignored": ["hold@example.com"]`, looptest.Then(deck, ledger.RoleHolding, "hold", 2), ledger.Overdue},
		"an empty ID is no message's":     {`"ignored": ["", "<>"]`, unnamed, ledger.Overdue},
		"resolving beats snoozing":        {`"resolved": ["deck@example.com"], "snoozed_until": {"deck@example.com": "2027-01-01"}`, deck, ledger.Done},
		"the later of two snoozes":        {`"snoozed_until": {"deck@example.com": "2027-01-01", "deck@example.com": "2026-01-01"}`, deck, ledger.Snoozed},
	} {
		if got := judged(load(t, file(t, "{"+c.state+"}")), c.loop, 20).Status; got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func decided(t *testing.T, action Action, loop ledger.Loop) *State {
	t.Helper()
	path := file(t, "")
	update(t, path, func(e *Edit) { e.Decide(action, &loop, map[Action]time.Time{Snooze: looptest.Day(30)}[action]) })
	return load(t, path)
}

func TestDecisionSurvivesAnotherExport(t *testing.T) {
	for action, want := range map[Action]ledger.Status{Done: ledger.Done, Ignore: ledger.Ignored, Snooze: ledger.Snoozed} {
		s := decided(t, action, deck)
		for name, loop := range map[string]ledger.Loop{
			"older mail moves the anchor":  earlier,
			"the copy has its own ID":      changed(deck, func(e *ledger.Event) { e.MessageID = "<7@exporter>" }),
			"the exporter rewrote its key": changed(deck, func(e *ledger.Event) { e.Key = "rewritten" }),
			"a remark follows":             remarked,
		} {
			if got := judged(s, loop, 20).Status; got != want {
				t.Errorf("%s, %s: %s", action, name, got)
			}
		}
	}
}

func TestDecisionHidesNoOtherLoop(t *testing.T) {
	s := decided(t, Ignore, deck)
	for name, loop := range map[string]ledger.Loop{
		"a different message with the same ID": changed(deck, func(e *ledger.Event) { e.Key, e.At = "other", looptest.Day(2) }),
		"the other direction":                  looptest.Owed("deck", 1, "lee@example.net"),
	} {
		if got := judged(s, loop, 20).Status; got != ledger.Overdue {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestOnlyDoneEndsAtANudge(t *testing.T) {
	for action, want := range map[Action]ledger.Status{Done: ledger.Overdue, Ignore: ledger.Ignored, Snooze: ledger.Snoozed} {
		if got := judged(decided(t, action, deck), nudged, 20).Status; got != want {
			t.Errorf("%s: %s, want %s", action, got, want)
		}
	}
	s, shortened := decided(t, Done, deck), nudged
	shortened.Timeline = nil
	if got := judged(s, shortened, 20).Status; got != ledger.Overdue {
		t.Errorf("a nudge that the timeline leaves out: %s", got)
	}
	isDone := func(s *State, n int) bool {
		return s.IsDone(ledger.SideOf(&nudged), nudged.Messages[n], TimelineOf(&nudged).SentAt(nudged.Messages[n]))
	}
	if got := []bool{isDone(s, 0), isDone(s, 1), isDone(decided(t, Ignore, deck), 0)}; !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("IsDone = %v", got)
	}
}

func TestMutedPeople(t *testing.T) {
	s := load(t, file(t, `{"muted": [{"kind": "address", "value": "Lee@example.net"}, {"kind": "domain", "value": "@jobs.example"}]}`))
	for parties, muted := range map[string]bool{
		"lee@example.net": true, "LEE+news@example.net": true, "ashlee@example.net": false,
		"a@jobs.example": true, "a@mail.jobs.example": true, "a@oddjobs.example": false, "a@jobs.example.org": false,
		"lee@example.net a@jobs.example": true, "lee@example.net priya@example.net": false, "": false,
	} {
		if got := judged(s, looptest.Awaited("deck", 1, strings.Fields(parties)...), 20).Status; (got == ledger.Muted) != muted {
			t.Errorf("%q: %s", parties, got)
		}
	}
}

func TestMutedConversationCoversLaterLoopsBothWays(t *testing.T) {
	path := file(t, "")
	update(t, path, func(e *Edit) { e.MuteConversation(&deck) })
	s, later := load(t, path), looptest.Owed("question", 10, "lee@example.net")
	if judged(s, later, 20).Status != ledger.Overdue {
		t.Error("another thread is muted")
	}
	later.Timeline = slices.Concat(deck.Timeline, later.Timeline)
	if got := judged(s, later, 20); got.Status != ledger.Muted || got.DismissedAt == nil || !s.Mentions(deck.Messages[0]) {
		t.Errorf("the same thread is %s", got.Status)
	}
}

func TestApplyOrdersCountsAndIsIdempotent(t *testing.T) {
	rest := looptest.Awaited("nudge", 9, "lee@example.net")
	rest.ThreadID = deck.ThreadID
	loops := []ledger.Loop{
		looptest.Awaited("snoozed", 1), looptest.Awaited("open", 15), rest, looptest.Awaited("late", 2), deck,
		looptest.Awaited("young", 19), looptest.Owed("bill", 1, "a@example.org"), looptest.Owed("spam", 1, "b@example.org"),
	}
	s := load(t, file(t, `{"resolved": ["deck@example.com"], "ignored": ["spam@example.com"], "snoozed_until": {"snoozed@example.com": "2027-01-01"}}`))
	r := looptest.ReportOn(20, loops...)
	s.Apply(r, looptest.Day(20))

	var order []string
	for loop := range r.Listed() {
		order = append(order, loop.Messages[0].Key)
	}
	if want := []string{"late", "nudge", "open", "snoozed", "bill"}; !slices.Equal(order, want) {
		t.Errorf("order %v, want %v", order, want)
	}
	want := ledger.Summary{OverdueCount: 2, OpenCount: 1, SnoozedCount: 1, TooRecentCount: 1, OwedOverdueCount: 1, OwedIgnoredByStateCount: 1}
	if r.Summary != want || len(r.DismissedLoops) != 2 || r.Freshness.Stale {
		t.Errorf("summary %+v", r.Summary)
	}
	if loops[0].Status != "" {
		t.Error("the lists that were handed in have been written to")
	}
	again := *r
	(*State)(nil).Apply(&again, looptest.Day(28))
	if !again.Freshness.Stale || again.Summary.OverdueCount != 5 {
		t.Errorf("eight days later with no state: %+v", again.Summary)
	}
	if s.Apply(&again, looptest.Day(20)); !reflect.DeepEqual(&again, r) {
		t.Error("applying again gives another report")
	}
}

func TestNotesNameWhatHasNoEffect(t *testing.T) {
	s := load(t, file(t, `{"ignore": [], "ignored": ["deck@example.com", "typo@example.com"], "decisions": [{"action": "defer"}]}`))
	notes := s.Apply(looptest.ReportOn(20, deck), looptest.Day(20))
	for i, want := range []string{`unknown key "ignore"`, `"typo@example.com" in "ignored" matches no`, "defer"} {
		if len(notes) != 3 || !strings.Contains(notes[i], want) {
			t.Fatalf("notes %q lack %q", notes, want)
		}
	}
	s = load(t, file(t, `{"ignored": [`+strings.Repeat(`"x", `, 99)+`"x"]}`))
	if notes = s.Apply(looptest.ReportOn(20), looptest.Day(20)); len(notes) != maxNotes+1 || !strings.Contains(notes[maxNotes], "90 more") {
		t.Errorf("notes %q", notes)
	}
}

// BenchmarkLarge has 50,000 loops, each with a decision.
func BenchmarkLarge(b *testing.B) {
	loops := make([]ledger.Loop, 50_000)
	for i := range loops {
		loops[i] = looptest.Awaited(fmt.Sprint("request", i), -i%3650, "lee@example.net")
	}
	path := file(b, "")
	update(b, path, func(e *Edit) {
		for i := range loops {
			e.Decide(Done, &loops[i], time.Time{})
		}
	})
	b.Run("Load", func(b *testing.B) {
		for b.Loop() {
			load(b, path)
		}
	})
	b.Run("Apply", func(b *testing.B) {
		s := load(b, path)
		for b.Loop() {
			s.Apply(looptest.ReportOn(20, loops...), looptest.Day(20))
		}
	})
}
