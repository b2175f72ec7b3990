package history

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

var deck = looptest.Awaited("deck", 1, "lee@example.net")

// scan is a report on a day, under a state file with these keys.
func scanned(t *testing.T, day int, keys string, loops ...report.Loop) *ledger.Report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state.json")
	check(t, os.WriteFile(path, []byte("{"+keys+"}"), 0o600))
	s, err := state.Load(path)
	check(t, err)
	r := looptest.ReportOn(day, loops...)
	s.Apply(r, r.GeneratedAt)
	return r
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// always is mail that gives every loop one fate.
type always ledger.Fate

func (a always) Trace(gone []*ledger.Loop) []ledger.Fate {
	return slices.Repeat([]ledger.Fate{ledger.Fate(a)}, len(gone))
}
func (always) Folders() []ledger.Folder   { return nil }
func (always) Letters(_, _ time.Time) int { return 0 }

func changes(before, after *ledger.Report) []LoopChange {
	found, _ := Store{Mail: always(ledger.FateAnswered)}.compare(before, after)
	return found
}

func record(t *testing.T, s Store, r *ledger.Report) *Run {
	t.Helper()
	s.Mail = always(ledger.FateAnswered)
	run, err := s.Record(t.Context(), r, looptest.Day(20), func() error { return nil })
	check(t, err)
	return run
}

func TestCompare(t *testing.T) {
	const done, snoozed = `"resolved": ["deck@example.com"]`, `"snoozed_until": {"deck@example.com": "2026-01-15"}`
	nudge := looptest.Awaited("nudge", 9)
	moved := looptest.Then(looptest.Awaited("older", -9), ledger.RoleNudge, "deck", 1)
	rekeyed := looptest.Awaited("deck", 1)
	rekeyed.Messages[0].Key = "rewritten"
	for name, c := range map[string]struct {
		before, after *ledger.Report
		want          []Change
	}{
		"first seen":         {scanned(t, 5, ""), scanned(t, 20, "", deck), []Change{New}},
		"old enough to list": {scanned(t, 2, "", deck), scanned(t, 5, "", deck), []Change{New}},
		"falls due":          {scanned(t, 5, "", deck), scanned(t, 20, "", deck), []Change{NewlyOverdue}},
		"wakes":              {scanned(t, 10, snoozed, deck), scanned(t, 20, snoozed, deck), []Change{NewlyOverdue}},
		"snoozed":            {scanned(t, 9, "", deck), scanned(t, 10, snoozed, deck), []Change{Snoozed}},
		"answered":           {scanned(t, 10, "", deck), scanned(t, 20, ""), []Change{Answered}},
		"done":               {scanned(t, 10, "", deck), scanned(t, 20, done, deck), []Change{Dismissed}},
		"still done":         {scanned(t, 10, done, deck), scanned(t, 20, done, deck), nil},
		"reopened":           {scanned(t, 5, done, deck), scanned(t, 6, "", deck), []Change{Reopened}},
		"done, then nudged":  {scanned(t, 8, "", deck), scanned(t, 20, done, deck, nudge), []Change{New, Dismissed}},
		"the anchor moves":   {scanned(t, 10, "", deck), scanned(t, 20, "", moved), []Change{Unchanged}},
		"another format":     {scanned(t, 10, "", deck), scanned(t, 20, "", rekeyed), []Change{Unchanged}},
	} {
		var got []Change
		for _, change := range changes(c.before, c.after) {
			got = append(got, change.Change)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestUnknownBeatsOverdue(t *testing.T) {
	judge := Store{}.judge
	if judge(scanned(t, 5, "", deck)).Verdict != Clear || judge(scanned(t, 20, "", deck)).Verdict != Overdue {
		t.Error("an open loop is clear, and an overdue one is not")
	}
	for why, spoil := range map[string]func(*ledger.Report){
		"stale":        func(r *ledger.Report) { r.Freshness.Stale = true },
		"no sent mail": func(r *ledger.Report) { r.Freshness.NewestSentAt = nil },
		"skipped: 2":   func(r *ledger.Report) { r.Summary.SkippedCount = 2 },
	} {
		r := scanned(t, 20, "", deck)
		spoil(r)
		if got := judge(r); got.Verdict != Unknown || !strings.Contains(got.Why, why) || got.Remedy == "" {
			t.Errorf("%s: %+v", why, got)
		}
	}
}

func TestAnchorIsTheLatestWholeRunWithTheSameSettings(t *testing.T) {
	s, r := Store{Dir: t.TempDir(), Keep: 10}, scanned(t, 20, "", deck)
	first, damaged := record(t, s, r), record(t, s, r)
	check(t, os.Remove(filepath.Join(s.Dir, damaged.Name, report.JSONFile)))
	other := *r
	other.Configuration.MinAgeSeconds++
	if first.Anchor != nil || record(t, s, &other).Anchor != nil {
		t.Error("a first run has an anchor")
	}
	r.Configuration.AsOfGiven = true
	run := record(t, s, r)
	if run.Anchor == nil || *run.Anchor != first.Name || len(run.Notes) != 1 {
		t.Errorf("anchor %v, notes %q", run.Anchor, run.Notes)
	}
	if v, err := report.Verify(filepath.Join(s.Dir, run.Name)); err != nil || len(v.Faults) > 0 || !slices.Contains(v.Verified, comparisonFile) {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestPruningRemovesOnlyItsOwnRuns(t *testing.T) {
	s, r := Store{Dir: t.TempDir(), Keep: 2}, scanned(t, 20, "", deck)
	plain, annotated := record(t, s, r), record(t, s, r)
	stays := []string{filepath.Join(annotated.Name, "notes.txt"), "keep.txt"}
	for _, name := range stays {
		check(t, os.WriteFile(filepath.Join(s.Dir, name), nil, 0o600))
	}
	for _, name := range []string{"my-copy", "000000-20260101T000000Z-00000000"} {
		check(t, os.CopyFS(filepath.Join(s.Dir, name), os.DirFS(filepath.Join(s.Dir, plain.Name))))
		stays = append(stays, filepath.Join(name, report.JSONFile))
	}
	stays = append(stays, record(t, s, r).Name, record(t, s, r).Name)
	for _, name := range stays {
		if _, err := os.Stat(filepath.Join(s.Dir, name)); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{plain.Name, filepath.Join(annotated.Name, report.JSONFile)} {
		if _, err := os.Stat(filepath.Join(s.Dir, name)); err == nil {
			t.Errorf("%s was not pruned", name)
		}
	}
}

func TestRunsInOneSecondFormAChain(t *testing.T) {
	s, r := Store{Dir: t.TempDir(), Keep: 10}, scanned(t, 20, "", deck)
	runs := make([]*Run, 5)
	var group sync.WaitGroup
	for i := range runs {
		group.Go(func() { runs[i] = record(t, s, r) })
	}
	group.Wait()
	slices.SortFunc(runs, func(a, b *Run) int { return strings.Compare(a.Name, b.Name) })
	for i, run := range runs[1:] {
		if run.Anchor == nil || *run.Anchor != runs[i].Name {
			t.Errorf("%s does not follow %s", run.Name, runs[i].Name)
		}
	}
}

func TestAMaybeIsNeverCalledAnswered(t *testing.T) {
	likelyOnly := func(loop ledger.Loop) *ledger.Report {
		r := looptest.ReportOn(20, loop)
		r.Configuration.OnlyLikely = true
		(*state.State)(nil).Apply(r, r.GeneratedAt)
		return r
	}
	likely, leftOut := likelyOnly(deck), likelyOnly(looptest.Maybe(deck))
	for want, pair := range map[Change][2]*ledger.Report{
		Unchanged: {scanned(t, 20, "", deck), scanned(t, 20, "", looptest.Maybe(deck))}, LeftOut: {likely, leftOut}, New: {leftOut, likely},
	} {
		if got := changes(pair[0], pair[1]); len(got) != 1 || got[0].Change != want {
			t.Errorf("%+v, want %s", got, want)
		}
	}
	if got := (Store{}).judge(leftOut); got.Verdict != Clear || got.Why != "No likely loop is overdue." {
		t.Errorf("%+v", got)
	}
}

func TestALikelyLoopIsTheNextAction(t *testing.T) {
	old := looptest.Awaited("old", -200)
	got := Store{}.judge(folded(scanned(t, 20, "", looptest.Maybe(deck), old)))
	if got.First.LoopID != old.LoopID || got.Why != "2 loops are overdue (2 awaited, 0 owed). Likely: 1; maybe: 1." {
		t.Errorf("%s, and first %s", got.Why, got.First.Subject)
	}
}

func folded(r *ledger.Report) *ledger.Report {
	rank.Fold(r, r.GeneratedAt)
	return r
}

func TestPromisesCountOnlyWhenAskedFor(t *testing.T) {
	promise := looptest.Promise(deck)
	for asked, want := range map[bool]Verdict{false: Clear, true: Overdue} {
		s := Store{Dir: t.TempDir(), Keep: 5, Promises: asked}
		first, later := record(t, s, scanned(t, 20, "", promise)), scanned(t, 20, "", looptest.Kept(promise))
		if !asked {
			later.Configuration.AutoFulfil = true // which must not cost the comparison
		}
		second := record(t, s, later)
		if first.Verdict != want || second.Verdict != Clear || second.Counts == nil || *second.Counts != (Counts{}) ||
			asked != (len(second.Loops) == 1 && second.Loops[0].Change == LooksKept) {
			t.Errorf("asked %t: %+v, then %+v", asked, first, second)
		}
	}
}
