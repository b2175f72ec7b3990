package cli

import (
	"strings"
	"testing"

	"openloops/internal/ledger"
)

func TestSummaryAddsLinesForMaybesAndPromises(t *testing.T) {
	r := &ledger.Report{Configuration: ledger.Configuration{Direction: ledger.Both}, Summary: ledger.Summary{
		OverdueCount: 3, OwedOpenCount: 2, MaybeCount: 1, OwedMaybeCount: 1, Promises: ledger.PromiseCounts{Overdue: 1, LooksKept: 2},
	}}
	var out strings.Builder
	(&app{stdout: &output{to: &out}}).printSummary(r, "")
	const want = `Scanned 0 messages in 0 threads: 3 overdue, 0 open, 0 snoozed.
Owed by you: 0 overdue, 2 open, 0 snoozed.
Likely requests: 3. Maybe: 2, folded away.
Promises: 1 overdue, 0 open, 0 snoozed. Looks kept: 2.
Report: index.html
`
	if out.String() != want {
		t.Errorf("got\n%s", &out)
	}
}
