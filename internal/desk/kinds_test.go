package desk_test

import (
	"encoding/json"
	"errors"
	"testing"

	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

var (
	plan    = looptest.Promise(looptest.Owed("plan", 2, "lee@example.net"))
	keys    = looptest.Kept(looptest.Promise(looptest.Awaited("keys", 3, "lee@example.net")))
	beside  = looptest.Promise(invoice)
	doubted = looptest.Maybe(looptest.Owed("doubted", 4, "lee@example.net"))
)

func withPromises(r *ledger.Report, _ *desk.Config) { r.Promises = []ledger.Loop{plan, keys, beside} }

func withMaybe(r *ledger.Report, _ *desk.Config) { r.OwedLoops = append(r.OwedLoops, doubted) }

func TestPromisesAreGivenOnlyWhenAskedFor(t *testing.T) {
	plain, f := newFixture(t), newFixture(t, withPromises)
	answers := func(f *fixture) []any {
		status := must(f.Status(""))
		return []any{
			must(f.Loops(desk.Query{})), must(f.People(desk.PeopleQuery{})), must(f.Person("lee@example.net", "", false)),
			status.BothWays, status.Promises, must(f.IgnoreOlder(t.Context(), desk.Filter{OlderThan: when.Day}, true)),
			must(f.Mute(t.Context(), desk.Target{Value: "example.net"})).Loops,
		}
	}
	if got, want := must(json.Marshal(answers(f))), must(json.Marshal(answers(plain))); string(got) != string(want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	f = newFixture(t, withPromises)
	if got := names(must(f.Loops(desk.Query{Filter: desk.Filter{Kind: ledger.Promise}})).Loops); got != "keys plan invoice" {
		t.Errorf("the promises are %s", got)
	}
	if got := must(f.Status(desk.AllKinds)).Promises; got.Owed.Overdue != 2 || got.Awaited.LooksKept != 1 {
		t.Errorf("%+v", got)
	}
	if _, err := f.Loops(desk.Query{Filter: desk.Filter{Kind: "vow"}}); !errors.Is(err, desk.ErrInvalid) {
		t.Errorf("an unknown kind: %v", err)
	}
}

func TestAMessageIDFindsTheRequestBeforeThePromise(t *testing.T) {
	f := newFixture(t, withPromises)
	for id, want := range map[string]ledger.Loop{"invoice@example.com": invoice, "plan@example.com": plan, beside.LoopID: beside} {
		if got := must(f.Loop(id)).Loop; got.LoopID != want.LoopID {
			t.Errorf("%s finds the %s %s", id, got.Kind, got.Subject)
		}
	}
}

func TestKeepFindsAMaybeThatTheScanLeftOut(t *testing.T) {
	f := newFixture(t, withMaybe, func(r *ledger.Report, _ *desk.Config) { r.Configuration.OnlyLikely = true })
	owed := desk.Query{Filter: desk.Filter{Direction: ledger.Owed}}
	if list := must(f.Loops(owed)); names(list.Loops) != "invoice" || list.LeftOut != 1 || must(f.Status("")).Owed.Overdue != 1 {
		t.Errorf("%s, and %d left out", names(list.Loops), list.LeftOut)
	}
	if got := names(must(f.Loops(desk.Query{Folds: []ledger.Fold{ledger.FoldMaybe}})).Loops); got != "doubted" {
		t.Errorf("the fold holds %q", got)
	}
	kept := must(f.Keep(t.Context(), doubted.LoopID))
	if list := must(f.Loops(owed)); names(list.Loops) != "doubted invoice" || list.LeftOut != 0 {
		t.Errorf("after keep: %s", names(list.Loops))
	}
	if undone := must(f.Undo(t.Context(), kept.Undo)).Loops; len(undone) != 1 || undone[0].Certainty != ledger.Maybe {
		t.Errorf("after undo: %+v", undone)
	}
}

func TestMaybesDoNotPutAPersonFirst(t *testing.T) {
	f := newFixture(t, func(r *ledger.Report, _ *desk.Config) {
		for _, name := range []string{"a", "b", "c", "d"} {
			r.OwedLoops = append(r.OwedLoops, looptest.Maybe(looptest.Owed(name, 4, "pitch@example.org")))
		}
	})
	people := must(f.People(desk.PeopleQuery{})).People
	if last := people[len(people)-1]; last.Address != "pitch@example.org" || last.Overdue != 4 || last.Maybe != 4 || last.LikelyOverdue != 0 {
		t.Errorf("%+v", people)
	}
}

func TestAgenda(t *testing.T) {
	f := newFixture(t, withPromises, withMaybe)
	must(f.Ignore(t.Context(), ancient.LoopID, beside.LoopID))
	a := must(f.Agenda("LEE", false))
	if got := [...]string{names(a.Owed), names(a.Awaited), names(a.LooksKept), names(a.Maybe)}; got != [...]string{"invoice plan", "deck", "keys", "doubted"} {
		t.Errorf("got %q", got)
	}
	if got := names(must(f.Agenda("pri", false)).Awaited); got != "deck budget young" {
		t.Errorf("with what is too recent to list: %s", got)
	}
	for typed, want := range map[string]error{"example.net": desk.ErrAmbiguous, "nobody": desk.ErrNotFound, " ": desk.ErrInvalid} {
		if _, err := f.Agenda(typed, false); !errors.Is(err, want) {
			t.Errorf("%q: %v", typed, err)
		}
	}
}
