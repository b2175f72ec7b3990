package history

import (
	"fmt"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// Verdict is what a scheduled job makes of a scan.
type Verdict string

// The verdicts. Unknown beats the other two.
const (
	Clear   Verdict = "CLEAR"
	Overdue Verdict = "OVERDUE"
	Unknown Verdict = "UNKNOWN"
)

// Finding is a verdict with its reason.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why"`
	// Remedy is the step that would end an Unknown.
	Remedy string `json:"-"`
}

// judge gives the verdict on a scan.
func judge(r *ledger.Report) Finding {
	if doubts := doubtsAbout(r); len(doubts) > 0 {
		reasons := each.Of(doubts, func(d doubt) string { return d.reason })
		return Finding{Unknown, "The list cannot be trusted: " + strings.Join(reasons, "; ") + ".", doubts[0].remedy}
	}
	overdue := map[ledger.Direction]int{}
	for loop := range r.Listed() {
		if loop.Status == ledger.Overdue && r.Configuration.Direction.Includes(loop.Direction) {
			overdue[loop.Direction]++
		}
	}
	switch awaited, owed := overdue[ledger.Awaited], overdue[ledger.Owed]; awaited + owed {
	case 0:
		if direction := r.Configuration.Direction; direction != ledger.Both {
			return Finding{Verdict: Clear, Why: fmt.Sprintf("No %s loop is overdue.", direction)}
		}
		return Finding{Verdict: Clear, Why: "No loop is overdue."}
	case 1:
		return Finding{Verdict: Overdue, Why: fmt.Sprintf("1 loop is overdue (%d awaited, %d owed).", awaited, owed)}
	default:
		return Finding{Verdict: Overdue, Why: fmt.Sprintf("%d loops are overdue (%d awaited, %d owed).", awaited+owed, awaited, owed)}
	}
}
