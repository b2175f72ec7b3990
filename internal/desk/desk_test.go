package desk_test

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/report"
)

var (
	ancient = looptest.Awaited("ancient", -500, "lee@example.net")
	revived = looptest.Then(looptest.Awaited("revived", -400, "ashlee@example.net"), ledger.RoleNudge, "nudge", 18)
	deck    = looptest.Awaited("deck", 1, "lee@example.net", "priya@example.org")
	budget  = looptest.Awaited("budget", 15, "priya@example.org")
	young   = looptest.Awaited("young", 19, "priya@example.org")
	invoice = looptest.Owed("invoice", 5, "lee@example.net")
)

// fixture is a desk on day 20, whose clock a test may move.
type fixture struct {
	*desk.Desk
	t      *testing.T
	config desk.Config
	day    int
}

func newFixture(t *testing.T, adjust ...func(*ledger.Report, *desk.Config)) *fixture {
	f, r := &fixture{t: t, day: 20}, looptest.ReportOn(20, invoice, young, budget, deck, revived, ancient)
	for _, change := range adjust {
		change(r, &f.config)
	}
	f.config.ReportDir, f.config.StatePath = looptest.Bundle(t, r)
	f.config.Now = func() time.Time { return looptest.Day(f.day) }
	f.Desk = desk.New(f.config)
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func names(loops []ledger.Loop) string {
	var keys []string
	for _, loop := range loops {
		keys = append(keys, loop.Messages[0].Key)
	}
	return strings.Join(keys, " ")
}

func (f *fixture) lists(want string) {
	f.t.Helper()
	if got := names(must(f.Loops(desk.Query{AllowStale: true})).Loops); got != want {
		f.t.Errorf("listed %q, want %q", got, want)
	}
}

func (f *fixture) status(loop ledger.Loop) ledger.Status {
	return must(f.Loop(loop.LoopID)).Loop.Status
}

func (f *fixture) typeState(text string) {
	if err := os.WriteFile(f.config.StatePath, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

func TestLoopsAreFiltered(t *testing.T) {
	f := newFixture(t)
	for want, q := range map[string]desk.Query{
		"ancient revived deck budget invoice": {},
		"revived budget deck ancient invoice": {Order: desk.ByNewest},
		"revived deck":                        {Page: desk.Page{Offset: 1, Limit: 2}},
		"":                                    {Page: desk.Page{Offset: 9}},
		"invoice":                             {Filter: desk.Filter{Direction: ledger.Owed}},
		"budget young":                        {Filter: desk.Filter{Statuses: []ledger.Status{ledger.Open, ledger.Recent}}},
		"ancient deck invoice":                {Filter: desk.Filter{Person: "LEE@example.net"}},
		"ancient revived deck invoice":        {Filter: desk.Filter{Person: "lee"}},
		"deck":                                {Filter: desk.Filter{Search: "PRIYA  deck"}},
		"ancient":                             {Filter: desk.Filter{OlderThan: when.Year}},
		"revived budget":                      {Filter: desk.Filter{NewerThan: 7 * when.Day}},
	} {
		if got := names(must(f.Loops(q)).Loops); got != want {
			t.Errorf("%+v: got %q, want %q", q, got, want)
		}
	}
	for _, q := range []desk.Query{
		{Order: "size"}, {Page: desk.Page{Limit: -1}},
		{Filter: desk.Filter{Direction: "up"}}, {Filter: desk.Filter{Statuses: []ledger.Status{"late"}}},
	} {
		if _, err := f.Loops(q); !errors.Is(err, desk.ErrInvalid) {
			t.Errorf("%+v: %v", q, err)
		}
	}
}

func TestPagesCoverTheListOnce(t *testing.T) {
	f := newFixture(t)
	var all []ledger.Loop
	for offset := new(0); offset != nil; {
		page := must(f.Loops(desk.Query{Page: desk.Page{Offset: *offset, Limit: 2}}))
		all, offset = append(all, page.Loops...), page.NextOffset
	}
	f.lists(names(all))
}

func TestLoopIsFoundByAnyOfItsNames(t *testing.T) {
	twinA, twinB := looptest.Awaited("a", 1), looptest.Awaited("b", 1)
	twinA.LoopID, twinB.LoopID = "loop-abc1", "loop-abc2"
	f := newFixture(t, func(r *ledger.Report, _ *desk.Config) { r.OpenLoops = append(r.OpenLoops, twinA, twinB) })
	for _, id := range []string{
		revived.LoopID, revived.LoopID[:11], strings.ToUpper(revived.LoopID[5:11]),
		"<Nudge@example.com>", "revived@example.com", ledger.LoopID(ledger.Awaited, "nudge"),
	} {
		if got := must(f.Loop(id)).Loop.LoopID; got != revived.LoopID {
			t.Errorf("%s found %s", id, got)
		}
	}
	for id, want := range map[string]error{"abc": desk.ErrAmbiguous, "zzz": desk.ErrNotFound, "": desk.ErrInvalid, "loop-": desk.ErrInvalid} {
		if _, err := f.Loop(id); !errors.Is(err, want) || fault.Hint(err) == "" {
			t.Errorf("%q: %v, want %v with a hint", id, err, want)
		}
	}
}

func TestPeopleAreRankedWithLoopsBothWays(t *testing.T) {
	f := newFixture(t)
	want := desk.PersonSummary{Person: ledger.Person{Address: "lee@example.net"}, PersonCounts: desk.PersonCounts{
		Awaited: 2, Owed: 1, Overdue: 3, OldestAgeSeconds: 520 * 86400, Likely: map[string]int{"awaited": 2, "owed": 1}, LikelyOverdue: 3,
	}}
	if people := must(f.People(desk.PeopleQuery{})).People; len(people) != 3 || !reflect.DeepEqual(people[0], want) {
		t.Errorf("people %+v", people)
	}
	if lee := must(f.Person("Lee@example.net", "", false)); !reflect.DeepEqual(lee.Person, want) || names(lee.Owed) != "invoice" {
		t.Errorf("Lee %+v", lee)
	}
	if _, err := f.Person("nobody@example.net", "", false); !errors.Is(err, desk.ErrNotFound) {
		t.Error(err)
	}
}

func TestAgesFollowTheClockUnlessTheScanFixedIt(t *testing.T) {
	live, fixed := newFixture(t), newFixture(t, func(r *ledger.Report, _ *desk.Config) { r.Configuration.AsOfGiven = true })
	before := must(live.Status("")).Revision
	if live.day = 21; must(live.Status("")).Revision != before {
		t.Error("the revision changed, and no list did")
	}
	live.day, fixed.day = 23, 300
	if live.status(young) != ledger.Open || live.status(budget) != ledger.Overdue || must(live.Status("")).Revision == before {
		t.Error("the clock did not move the loops")
	}
	if fixed.status(young) != ledger.Recent || must(fixed.Status("")).Freshness.Stale {
		t.Error("the clock moved a scan that had an as-of time")
	}
}

func TestStaleRankingsAreRefused(t *testing.T) {
	f := newFixture(t)
	f.day = 28
	_, loopsErr := f.Loops(desk.Query{})
	_, peopleErr := f.People(desk.PeopleQuery{})
	_, personErr := f.Person("lee@example.net", "", false)
	for _, err := range []error{loopsErr, peopleErr, personErr} {
		if !errors.Is(err, desk.ErrStale) || !strings.Contains(fault.Hint(err), "export your mail again") {
			t.Errorf("error %v", err)
		}
	}
	if !must(f.Loops(desk.Query{AllowStale: true})).Freshness.Stale || !must(f.Done(t.Context(), deck.LoopID)).Freshness.Stale {
		t.Error("an answer does not say that it is stale")
	}
	for _, adjust := range []func(*ledger.Report, *desk.Config){
		func(_ *ledger.Report, c *desk.Config) { c.AllowStale = true },
		func(_ *ledger.Report, c *desk.Config) { c.StaleAfter = new(time.Duration(0)) },
	} {
		f = newFixture(t, adjust)
		f.day = 28
		if _, err := f.Loops(desk.Query{}); err != nil {
			t.Error(err)
		}
	}
}

func TestNewScanAndEditedStateArePickedUp(t *testing.T) {
	f := newFixture(t)
	revisions := []string{must(f.Status("")).Revision}
	f.typeState(`{"ignored": ["ancient@example.com"]}`)
	f.lists("revived deck budget invoice")
	f.typeState(`{"ignored": ["revived@example.com"]}`) // the same size, within the same tick
	f.lists("ancient deck budget invoice")
	revisions = append(revisions, must(f.Status("")).Revision)
	if err := report.Write(f.config.ReportDir, looptest.ReportOn(20, revived, budget), report.Options{}); err != nil {
		t.Fatal(err)
	}
	f.lists("budget")
	if revisions = append(revisions, must(f.Status("")).Revision); len(slices.Compact(revisions)) != 3 {
		t.Errorf("revisions %v", revisions)
	}
}
