package state

import (
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

// plan is promised in the message that asks for the deck, and waited on in the same direction.
var plan = looptest.Promise(deck)

func TestKeepOutlastsNudgesAndLaterDecisions(t *testing.T) {
	path, doubted := file(t, "{}"), looptest.Maybe(deck)
	want := func(step string, loop ledger.Loop, certainty ledger.Certainty) {
		t.Helper()
		if got := judged(load(t, path), loop, 20).Certainty; got != certainty {
			t.Errorf("%s: %s", step, got)
		}
	}
	want("at first", doubted, ledger.Maybe)
	update(t, path, func(e *Edit) { e.Keep(&doubted) })
	if !update(t, path, func(e *Edit) { e.Keep(&doubted) }).Empty() {
		t.Error("a second keep changed the file")
	}
	want("nudged", looptest.Maybe(nudged), ledger.Likely)
	want("with older mail", looptest.Maybe(earlier), ledger.Likely)
	want("the promise beside it", looptest.Maybe(plan), ledger.Maybe)
	update(t, path, func(e *Edit) { e.Decide(Snooze, &doubted, looptest.Day(30)) })
	update(t, path, markDeckDone)
	want("snoozed and done", doubted, ledger.Likely)
	update(t, path, func(e *Edit) { e.Reopen(&doubted) })
	want("reopened", doubted, ledger.Maybe)
}

func TestADecisionIsAboutOneKind(t *testing.T) {
	for _, pair := range [][2]ledger.Loop{{plan, deck}, {deck, plan}} {
		path := file(t, "{}")
		update(t, path, func(e *Edit) { e.Decide(Ignore, &pair[0], time.Time{}) })
		if s := load(t, path); judged(s, pair[0], 20).Status != ledger.Ignored || judged(s, pair[1], 20).Status != ledger.Overdue {
			t.Errorf("after %s", content(t, path))
		}
		// 1.0.0 applies any entry whose direction it knows.
		if known := strings.Contains(content(t, path), `"direction":"awaited"`); known == (pair[0].Kind == ledger.Promise) {
			t.Errorf("1.0.0 would misread %s", content(t, path))
		}
	}
}

func TestAMessageIDThatAsksAndPromisesMeansTheRequest(t *testing.T) {
	answered := plan
	answered.AskingKeys = []string{"deck"}
	for _, text := range []string{
		`{"ignored": ["deck@example.com"]}`, `{"decisions": [{"action": "ignore", "messages": [{"message_id": "<deck@example.com>"}]}]}`,
	} {
		s, both := load(t, file(t, text)), looptest.ReportOn(20, deck, plan)
		if s.Apply(both, looptest.Day(20)); len(both.DismissedLoops) != 1 || len(both.Promises) != 1 {
			t.Errorf("%s: %+v", text, both.Summary)
		}
		if judged(s, answered, 20).Status != ledger.Overdue || judged(s, plan, 20).Status != ledger.Ignored {
			t.Errorf("%s should name the promise only when its message asks nothing", text)
		}
	}
	if got := judged(load(t, file(t, `{"resolved": ["`+plan.LoopID+`"]}`)), answered, 20).Status; got != ledger.Done {
		t.Errorf("by its own ID, the promise is %s", got)
	}
}

func TestAPromiseThatLooksKept(t *testing.T) {
	kept := looptest.Kept(plan) // on day 3
	reopened, vouched := func(e *Edit) { e.Reopen(&kept) }, func(e *Edit) { e.Keep(&kept) }
	confirmed := func(e *Edit) { e.Decide(Done, &kept, time.Time{}) }
	const counted = ledger.Status("only counted")
	for name, c := range map[string]struct {
		edits      []func(*Edit)
		day        int
		autoFulfil bool
		want       ledger.Status
	}{
		"waits":                        {nil, 33, false, ledger.LooksKept},
		"for 30 days":                  {nil, 34, false, counted},
		"or not at all":                {nil, 4, true, counted},
		"is confirmed":                 {[]func(*Edit){confirmed}, 20, false, ledger.Done},
		"is reopened for good":         {[]func(*Edit){reopened, reopened}, 90, true, ledger.Overdue},
		"also after it was confirmed":  {[]func(*Edit){confirmed, reopened}, 90, true, ledger.Overdue},
		"or by keep":                   {[]func(*Edit){vouched}, 90, true, ledger.Overdue},
		"was called real before that":  {[]func(*Edit){func(e *Edit) { e.Keep(&plan) }}, 20, false, ledger.LooksKept},
		"is reopened and done at last": {[]func(*Edit){reopened, confirmed}, 20, false, ledger.Done},
	} {
		path, r := file(t, "{}"), looptest.ReportOn(c.day)
		for _, edit := range c.edits {
			update(t, path, edit)
		}
		r.Configuration.AutoFulfil = c.autoFulfil
		load(t, path).File(r, []*ledger.Loop{new(kept)}, r.GeneratedAt)
		got, all := counted, slices.Collect(ledger.All(r))
		if len(all) > 0 {
			got = all[0].Status
		}
		if got != c.want || len(all)+r.Summary.Promises.Kept != 1 {
			t.Errorf("%s: %s, with %+v", name, got, r.Summary.Promises)
		}
	}
}
