package history

import (
	"fmt"
	"slices"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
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
	// First is the overdue loop that ranks first, when the verdict is Overdue.
	First *ledger.Loop `json:"-"`
}

// judge gives the verdict on a scan.
func (s Store) judge(r *ledger.Report) Finding {
	if doubts := doubtsAbout(r); len(doubts) > 0 {
		reasons := each.Of(doubts, func(d doubt) string { return d.reason })
		return Finding{Verdict: Unknown, Why: "The list cannot be trusted: " + strings.Join(reasons, "; ") + ".", Remedy: doubts[0].remedy}
	}
	direction := r.Configuration.Direction
	overdue := slices.DeleteFunc(rank.Ordered(s.judged(r), r.GeneratedAt), func(loop *ledger.Loop) bool {
		return loop.Status != ledger.Overdue || !direction.Includes(loop.Direction)
	})
	if len(overdue) > 0 {
		return Finding{Verdict: Overdue, Why: whyOverdue(overdue), First: overdue[0]}
	}
	what := "loop"
	if direction != ledger.Both {
		what = string(direction) + " " + what
	}
	if r.Configuration.OnlyLikely {
		what = "likely " + what
	}
	return Finding{Verdict: Clear, Why: fmt.Sprintf("No %s is overdue.", what)}
}

var sideNames = map[string]string{
	"awaited": "awaited", "owed": "owed", "promise-awaited": "promised to you", "promise-owed": "promised by you",
}

func whyOverdue(loops []*ledger.Loop) string {
	bySide, maybes := map[ledger.Side]int{}, 0
	for _, loop := range loops {
		bySide[ledger.SideOf(loop)]++
		if loop.Certainty == ledger.Maybe {
			maybes++
		}
	}
	var counts []string
	for _, side := range ledger.Sides {
		if side.Kind == ledger.Request || bySide[side] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", bySide[side], sideNames[side.String()]))
		}
	}
	are := "loops are"
	if len(loops) == 1 {
		are = "loop is"
	}
	why := fmt.Sprintf("%d %s overdue (%s).", len(loops), are, strings.Join(counts, ", "))
	if maybes > 0 {
		why += fmt.Sprintf(" Likely: %d; maybe: %d.", len(loops)-maybes, maybes)
	}
	return why
}
