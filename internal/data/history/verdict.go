package history

import (
	"fmt"
	"strings"
	"time"

	"openloops/internal/base/when"
	"openloops/report"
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
func judge(r *report.Report) Finding {
	if doubts := doubtsAbout(r); len(doubts) > 0 {
		reasons := make([]string, len(doubts))
		for i, d := range doubts {
			reasons[i] = d.reason
		}
		return Finding{Unknown, "The list cannot be trusted: " + strings.Join(reasons, "; ") + ".", doubts[0].remedy}
	}
	overdue := map[report.Direction]int{}
	for loop := range r.Listed() {
		if loop.Status == report.Overdue && r.Configuration.Direction.Includes(loop.Direction) {
			overdue[loop.Direction]++
		}
	}
	switch awaited, owed := overdue[report.Awaited], overdue[report.Owed]; awaited + owed {
	case 0:
		if direction := r.Configuration.Direction; direction != report.Both {
			return Finding{Verdict: Clear, Why: fmt.Sprintf("No %s loop is overdue.", direction)}
		}
		return Finding{Verdict: Clear, Why: "No loop is overdue."}
	case 1:
		return Finding{Verdict: Overdue, Why: fmt.Sprintf("1 loop is overdue (%d awaited, %d owed).", awaited, owed)}
	default:
		return Finding{Verdict: Overdue, Why: fmt.Sprintf("%d loops are overdue (%d awaited, %d owed).", awaited+owed, awaited, owed)}
	}
}

type doubt struct{ reason, remedy string }

func doubtsAbout(r *report.Report) []doubt {
	var doubts []doubt
	if newest := r.Freshness.NewestMessageAt; r.Freshness.Stale && newest != nil {
		doubts = append(doubts, doubt{
			fmt.Sprintf("the export is stale, as its newest mail (%s) is %s old", newest.Format(time.DateOnly), when.Age(r.GeneratedAt.Sub(*newest))),
			"Export your mail again, then run this check on the new export.",
		})
	}
	if r.Freshness.NewestSentAt == nil {
		doubts = append(doubts, doubt{
			"the export holds no sent mail",
			"Export your Sent folder too, and make sure that --identity is the address you send from.",
		})
	}
	if s := r.Summary; s.Incomplete() {
		doubts = append(doubts, doubt{
			fmt.Sprintf("some mail was not read (messages skipped: %d, cut short: %d; damaged files: %d)", s.SkippedCount, s.ShortenedCount, s.DamagedFileCount),
			"Run openloops doctor on the export to see which mail, and export that again.",
		})
	}
	return doubts
}

// MostPressing is the overdue loop to start with, or nil: one that is news in
// this run, and of those the one that was asked about last.
func (run *Run) MostPressing(r *report.Report) *report.Loop {
	news := map[string]bool{}
	for _, c := range run.Loops {
		news[c.LoopID] = c.Change == New || c.Change == NewlyOverdue
	}
	var best *report.Loop
	for loop := range r.Listed() {
		switch {
		case loop.Status != report.Overdue:
		case best == nil, news[loop.LoopID] && !news[best.LoopID],
			news[loop.LoopID] == news[best.LoopID] && loop.LastAskedAt.After(best.LastAskedAt):
			best = loop
		}
	}
	return best
}
