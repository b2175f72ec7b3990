package ledger_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/internal/ui/words"
)

func filed(onlyLikely bool, loops ...ledger.Loop) *ledger.Report {
	r := &ledger.Report{Configuration: ledger.Configuration{OnlyLikely: onlyLikely}}
	ledger.File(r, loops)
	return r
}

func TestPromisesAreCountedOneByOneAndApartFromRequests(t *testing.T) {
	request := looptest.Loop(ledger.Awaited, "Lee", "Lease", 10)
	promise := func(subject string, status ledger.Status) ledger.Loop {
		l := looptest.Promise(looptest.Loop(ledger.Awaited, "Lee", subject, 10))
		l.ThreadID, l.Status = request.ThreadID, status
		return l
	}
	r := filed(false, request, promise("a", ledger.Overdue), looptest.Maybe(promise("b", ledger.Overdue)),
		promise("c", ledger.LooksKept), promise("d", ledger.Done))
	want := ledger.Summary{OverdueCount: 1, Promises: ledger.PromiseCounts{Overdue: 2, Maybe: 1, LooksKept: 1, Dismissed: 1}}
	if r.Summary != want {
		t.Errorf("%+v", r.Summary)
	}
	sizes := each.Of(ledger.Lists(r), func(list *[]ledger.Loop) int { return len(*list) })
	if !slices.Equal(sizes, []int{1, 0, 0, 0, 2, 1, 1, 0}) || len(slices.Collect(r.Listed())) != 1 {
		t.Errorf("the lists hold %v", sizes)
	}
}

func TestOnlyLikelyMovesMaybesToACountOfTheirOwn(t *testing.T) {
	doubted, owed := looptest.Maybe(looptest.Loop(ledger.Awaited, "Lee", "a", 10)), looptest.Maybe(looptest.Loop(ledger.Owed, "Lee", "b", 4))
	if got := filed(false, doubted, owed).Summary; got != (ledger.Summary{OverdueCount: 1, OwedOpenCount: 1, MaybeCount: 1, OwedMaybeCount: 1}) {
		t.Errorf("without it: %+v", got)
	}
	if r := filed(true, doubted, owed); r.Summary != (ledger.Summary{LeftOutCount: 1, OwedLeftOutCount: 1}) || len(r.LeftOutLoops) != 2 {
		t.Errorf("with it: %+v", r.Summary)
	}
	likely := looptest.Loop(ledger.Awaited, "Lee", "later in the thread", 9)
	likely.ThreadID = doubted.ThreadID
	if got := filed(true, doubted, likely).Summary; got != (ledger.Summary{OverdueCount: 1}) {
		t.Errorf("a thread with both: %+v", got)
	}
}

func TestEveryDoubtHasWordsWithAndWithoutItsEvidence(t *testing.T) {
	loop := looptest.Maybe(looptest.Loop(ledger.Awaited, "Lee", "Lease", 10))
	full := loop.Doubts[0]
	if got := ledger.DoubtInWords(&loop, full, words.For("en")); got != "Lee wrote about “lease” 2 days later" {
		t.Errorf("got %q", got)
	}
	for _, lang := range words.Languages() {
		book := words.For(lang)
		for _, code := range ledger.DoubtCodes {
			full.Code, full.Count = code, 3
			bare, evidenced := ledger.DoubtInWords(&loop, ledger.Doubt{Code: code}, book), ledger.DoubtInWords(&loop, full, book)
			if bare != book.Texts()["doubt."+string(code)] || evidenced == bare || strings.Contains(evidenced, "doubt.") {
				t.Errorf("%s, %s: %q and %q", lang, code, bare, evidenced)
			}
		}
	}
}

func TestAGapIsDescribedInTheOwnersDays(t *testing.T) {
	from := time.Date(2026, 1, 8, 23, 0, 0, 0, time.UTC)
	got := ledger.DescribedIn(ledger.Gap{Kind: ledger.StaleAccount, From: &from}, ledger.Zone("+08:00"))
	if !strings.HasPrefix(got.Description, "the mail stops on 2026-01-09") || !got.From.Equal(from) {
		t.Errorf("got %+v", got)
	}
}
