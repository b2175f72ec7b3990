package scan

import (
	"openloops/internal/ledger"
)

// Gate is what a scheduled scan was asked to fail on.
type Gate struct{ Overdue, Owed, Promise bool }

// Fails reports whether r holds such a loop.
func (g Gate) Fails(r *ledger.Report) bool {
	s := r.Summary
	return g.Overdue && s.OverdueCount > 0 || g.Owed && s.OwedOverdueCount > 0 || g.Promise && s.Promises.Overdue > 0
}
