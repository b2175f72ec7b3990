package desk

import (
	"time"

	"openloops/internal/base/each"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// view is a bundle as it stands under one state at one instant. It never changes.
type view struct {
	ledger.Report
	*origin
	state    *state.State
	now      time.Time
	revision int
	notes    []string
	index
}

// origin is what a view keeps of its bundle as it was read.
type origin struct {
	dir      string
	manifest []byte
	gaps     []ledger.Gap
	home     *Home
	// scanHadState is true when decisions shaped the bundle.
	scanHadState bool
}

// firstView is a bundle as it was read, to which no state has been applied.
func firstView(r *ledger.Report, dir string, manifest []byte, home *Home) *view {
	v := &view{Report: *r, origin: &origin{dir: dir, manifest: manifest, gaps: r.Freshness.Gaps, home: home}}
	for loop := range ledger.All(r) {
		v.scanHadState = v.scanHadState || isDecided(loop)
	}
	return v
}

// under returns the same bundle under a state at an instant. Any view of it will do to
// start from, so a desk holds only the latest.
func (v *view) under(s *state.State, now time.Time, revision int) *view {
	next := &view{Report: v.Report, origin: v.origin, state: s, now: now, revision: revision}
	next.Freshness.Gaps = v.gaps
	next.notes = s.Apply(&next.Report, now)
	rank.Fold(&next.Report, now)
	next.index = indexOf(&next.Report)
	return next
}

// isDecided reports whether a loop stands where only the owner can have put it.
func isDecided(loop *ledger.Loop) bool {
	return ledger.Dismissed(loop.Status) || loop.Status == ledger.Snoozed ||
		ledger.Vouched(loop) || loop.KeptBy != nil && loop.Status != ledger.LooksKept
}

func (v *view) where(keep func(*ledger.Loop) bool) []*ledger.Loop {
	var loops []*ledger.Loop
	for loop := range ledger.All(&v.Report) {
		if keep(loop) {
			loops = append(loops, loop)
		}
	}
	return loops
}

func copies(loops []*ledger.Loop) []ledger.Loop {
	return each.Of(loops, func(l *ledger.Loop) ledger.Loop { return *l })
}
