package desk

import (
	"slices"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// view is a bundle as it stands under one state at one instant. It never changes.
type view struct {
	bundle
	// source is the bundle as it was read.
	source   *bundle
	state    *state.State
	now      time.Time
	revision int
	notes    []string
	// sorted holds every loop, the missing too, in order of ID.
	sorted []*ledger.Loop
	// aliases holds loops by their Message-IDs and former IDs, and parties the handles in
	// lower case. Each is made when it is first needed.
	aliases func() map[string][]*ledger.Loop
	parties func() map[string]bool
	// scanHadState is true when decisions shaped the bundle.
	scanHadState bool
}

func newView(b *bundle, s *state.State, now time.Time, revision int) *view {
	v := &view{bundle: *b, source: b, state: s, now: now, revision: revision}
	for loop := range ledger.All(&b.Report) {
		v.scanHadState = v.scanHadState || isDecided(loop)
	}
	v.notes = s.Apply(&v.Report, now)
	rank.Fold(&v.Report, now)
	v.sorted = slices.AppendSeq(slices.Collect(ledger.All(&v.Report)), ledger.Missing(&v.Report))
	slices.SortStableFunc(v.sorted, func(a, b *ledger.Loop) int { return strings.Compare(a.LoopID, b.LoopID) })
	v.aliases, v.parties = sync.OnceValue(v.indexAliases), sync.OnceValue(v.indexParties)
	return v
}

// isDecided reports whether a loop stands where only the owner can have put it.
func isDecided(loop *ledger.Loop) bool {
	return ledger.Dismissed(loop.Status) || loop.Status == ledger.Snoozed ||
		len(loop.Doubts) > 0 && loop.Certainty == ledger.Likely || loop.KeptBy != nil && loop.Status != ledger.LooksKept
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
