package scan

import (
	"fmt"
	"slices"
	"time"

	"openloops/internal/ledger"
)

// Gate is what a scheduled scan was asked to fail on.
type Gate struct{ Overdue, Owed, Promise bool }

// Fails reports whether r holds such a loop.
func (g Gate) Fails(r *ledger.Report) bool {
	s := r.Summary
	return g.Overdue && s.OverdueCount > 0 || g.Owed && s.OwedOverdueCount > 0 || g.Promise && s.Promises.Overdue > 0
}

// Warnings are what the owner should be told of a scan: the first problems with
// the mail, and then all that is missing from it.
func Warnings(r *ledger.Report) []string {
	const most = 10
	missing := Missing(r.Freshness)
	warnings := slices.DeleteFunc(slices.Clone(r.Warnings), func(warning string) bool { return slices.Contains(missing, warning) })
	if len(warnings) > most {
		warnings = append(warnings[:most], fmt.Sprintf("%d more are in report.json", len(warnings)-most))
	}
	return append(warnings, missing...)
}

// Missing says which mail an export seems to lack.
func Missing(fresh ledger.Freshness) []string {
	var warnings []string
	for _, gap := range fresh.Gaps {
		warnings = append(warnings, gap.Description)
	}
	if fresh.Stale {
		warnings = append(warnings, "the export is stale (newest mail: "+fresh.NewestMessageAt.Format(time.DateOnly)+"), so later answers are missing: export again")
	}
	return warnings
}
