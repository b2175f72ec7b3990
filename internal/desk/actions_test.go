package desk_test

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/data/state"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

const everything = "ancient revived deck budget invoice"

func TestSeveralIDsAreAllOrNothing(t *testing.T) {
	f := newFixture(t)
	if _, err := f.Done(t.Context(), deck.LoopID, "zzz"); !errors.Is(err, desk.ErrNotFound) {
		t.Fatal(err)
	}
	if _, err := os.Stat(f.config.StatePath); err == nil {
		t.Error("a state file was written")
	}
	if got := must(f.Done(t.Context(), deck.LoopID, invoice.LoopID, "deck@example.com")); names(got.Loops) != "deck invoice" {
		t.Errorf("acted on %s", names(got.Loops))
	}
	f.lists("ancient revived budget")
}

func TestIgnoreOlderSparesNudgedAndSnoozedLoops(t *testing.T) {
	f, older := newFixture(t), desk.Filter{OlderThan: 10 * when.Day}
	must(f.Snooze(t.Context(), desk.Wake{For: when.Day}, deck.LoopID))
	if got := must(f.IgnoreOlder(t.Context(), older, true)); names(got.Loops) != "ancient invoice" || got.Changed {
		t.Errorf("the dry run gave %s", names(got.Loops))
	}
	f.lists("ancient revived budget deck invoice")
	must(f.IgnoreOlder(t.Context(), older, false))
	f.lists("revived budget deck")
	if _, err := f.IgnoreOlder(t.Context(), desk.Filter{}, false); !errors.Is(err, desk.ErrInvalid) {
		t.Errorf("no age: %v", err)
	}
}

func TestSnoozeCountsFromTheScansAsOfWhateverTheClockSays(t *testing.T) {
	f := newFixture(t, func(r *ledger.Report, _ *desk.Config) { r.Configuration.AsOfGiven = true })
	for _, today := range []int{5, 100} {
		f.day = today
		got := must(f.Snooze(t.Context(), desk.Wake{For: 3 * when.Day}, deck.LoopID)).Loops[0]
		if got.Status != ledger.Snoozed || !got.SnoozedUntil.Equal(looptest.Day(23)) {
			t.Errorf("on day %d: %s until %v", today, got.Status, got.SnoozedUntil)
		}
	}
	for _, wake := range []desk.Wake{{}, {Until: looptest.Day(20)}, {Until: looptest.Day(200), For: when.Day}} {
		if _, err := f.Snooze(t.Context(), wake, deck.LoopID); !errors.Is(err, desk.ErrInvalid) {
			t.Errorf("%+v: %v", wake, err)
		}
	}
}

func TestReopenRemovesTypedEntriesAndNamesAMute(t *testing.T) {
	f := newFixture(t)
	f.typeState(`{"ignored": ["deck@example.com"], "resolved": ["` + invoice.LoopID + `"], "muted": [{"kind": "address", "value": "lee@example.net"}]}`)
	got := must(f.Reopen(t.Context(), deck.LoopID, invoice.LoopID))
	if len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "unmute lee@example.net") {
		t.Errorf("notes %q", got.Notes)
	}
	must(f.Unmute(t.Context(), desk.Target{Value: "lee@example.net"}))
	f.lists(everything)
}

func TestMuteTellsItsTargetsApart(t *testing.T) {
	nameless := looptest.Owed("memo", 1, "")
	nameless.Parties[0].Name = "Ada Byron"
	for value, want := range map[string]struct {
		kind  state.MuteKind
		hides string
	}{
		"Lee@example.net":          {state.Address, "ancient invoice"},
		"Lee Wu <lee@example.net>": {state.Address, "ancient invoice"},
		"ada byron":                {state.Address, "memo"},
		"stranger@example.com":     {state.Address, ""},
		"example.org":              {state.Domain, "budget young"},
		"*@example.org":            {state.Domain, "budget young"},
		deck.LoopID[5:13]:          {state.Conversation, "deck"},
		"<deck@example.com>":       {state.Conversation, "deck"},
	} {
		f := newFixture(t, func(r *ledger.Report, _ *desk.Config) { r.OpenLoops = append(r.OpenLoops, nameless) })
		got := must(f.Mute(t.Context(), desk.Target{Value: value}))
		if got.Mutes[0].Kind != want.kind || names(got.Loops) != want.hides {
			t.Errorf("%s: %+v hides %q", value, got.Mutes, names(got.Loops))
		}
		if must(f.Mute(t.Context(), desk.Target{Value: value})).Changed {
			t.Errorf("%s was muted twice", value)
		}
		must(f.Unmute(t.Context(), desk.Target{Value: value}))
		f.lists("ancient revived deck budget memo invoice")
		if _, err := f.Unmute(t.Context(), desk.Target{Value: value}); !errors.Is(err, desk.ErrNotFound) {
			t.Errorf("unmuting %s twice: %v", value, err)
		}
	}
	f := newFixture(t)
	for _, target := range []desk.Target{
		{}, {Value: "lee"}, {Value: "a@b.example,c@d.example"}, {Kind: state.Domain, Value: "a b"}, {Kind: "list", Value: "a"},
	} {
		if _, err := f.Mute(t.Context(), target); err == nil {
			t.Errorf("%+v was muted", target)
		}
	}
}

func TestConversationIsUnmutedAfterItsLoopHasGone(t *testing.T) {
	f := newFixture(t)
	must(f.Mute(t.Context(), desk.Target{Value: deck.LoopID}))
	if err := report.Write(f.config.ReportDir, looptest.ReportOn(20), report.Options{}); err != nil {
		t.Fatal(err)
	}
	must(f.Unmute(t.Context(), desk.Target{Value: must(f.Status("")).Mutes[0].Value}))
	if left := must(f.Status("")).Mutes; len(left) > 0 {
		t.Errorf("left %+v", left)
	}
}

func TestUndoGivesBackExactlyWhatWas(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.typeState(`{"ignored": ["invoice@example.com"]}`)
	snooze := must(f.Snooze(ctx, desk.Wake{For: when.Day}, deck.LoopID))
	before := string(must(os.ReadFile(f.config.StatePath)))
	done, reopen := must(f.Done(ctx, deck.LoopID)), must(f.Reopen(ctx, invoice.LoopID))
	if _, err := f.Undo(ctx, snooze.Undo); !errors.Is(err, desk.ErrConflict) {
		t.Errorf("undoing a decision that was replaced: %v", err)
	}
	if got := must(f.Undo(ctx, done.Undo)).Loops; len(got) != 1 || got[0].Status != ledger.Snoozed {
		t.Errorf("undoing done gave %+v", got)
	}
	must(f.Undo(ctx, reopen.Undo))
	if after := string(must(os.ReadFile(f.config.StatePath))); after != before {
		t.Errorf("the file was\n%s\nand is\n%s", before, after)
	}
	if _, err := f.Undo(ctx, done.Undo); !errors.Is(err, desk.ErrNotFound) {
		t.Errorf("undoing twice: %v", err)
	}
	must(desk.New(f.config).Done(ctx, budget.LoopID))
	must(f.Undo(ctx, snooze.Undo))
	f.lists("ancient revived deck")
}

func TestDesksAtOnceKeepEveryDecision(t *testing.T) {
	f := newFixture(t)
	desks := []*desk.Desk{f.Desk, desk.New(f.config)}
	var group sync.WaitGroup
	for i, loop := range []ledger.Loop{ancient, revived, deck, budget, invoice} {
		group.Go(func() { must(desks[i%2].Ignore(t.Context(), loop.LoopID)) })
		group.Go(func() { must(desks[i%2].People(desk.PeopleQuery{})) })
	}
	group.Wait()
	f.lists("")
}

func TestAReminderOnANudgeIsTakenBackByItsLoop(t *testing.T) {
	loop := looptest.Then(looptest.Awaited("lease", 5, "lee@example.net"), ledger.RoleNudge, "nudge", 9)
	dir, statePath := looptest.Bundle(t, looptest.ReportOn(20, loop))
	d := desk.New(desk.Config{ReportDir: dir, StatePath: statePath, Now: func() time.Time { return looptest.Day(20) }})
	for _, step := range [][2]string{{loop.MessageID, "1w"}, {loop.LoopID, ""}} {
		if o, err := d.Remind(t.Context(), step[0], step[1]); err != nil || !o.Changed || !o.Later {
			t.Fatalf("%q: %+v, %v", step, o, err)
		}
	}
	if s, err := state.Load(statePath); err != nil || len(s.Reminders()) > 0 {
		t.Errorf("left: %v, %v", s.Reminders(), err)
	}
}
