package desk

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// view is a bundle as it stands under one state at one instant. It never changes.
type view struct {
	ledger.Report
	state    *state.State
	now      time.Time
	revision int
	notes    []string
	byID     map[string]*ledger.Loop
	// scanHadState is true when decisions shaped the bundle.
	scanHadState bool
}

func newView(bundle *ledger.Report, s *state.State, now time.Time, revision int) *view {
	v := &view{Report: *bundle, state: s, now: now, revision: revision, byID: map[string]*ledger.Loop{}}
	for loop := range ledger.All(bundle) {
		v.scanHadState = v.scanHadState || isDecided(loop)
	}
	v.notes = s.Apply(&v.Report, now)
	rank.Fold(&v.Report, now)
	for loop := range ledger.All(&v.Report) {
		v.byID[loop.LoopID] = loop
	}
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

// IDPrefix starts every loop ID, and may be left out when one is typed.
const IDPrefix = "loop-"

// find returns the loop with this ID, prefix of an ID, Message-ID or former ID.
func (v *view) find(typed string) (*ledger.Loop, error) {
	id := state.NormalID(typed)
	prefix := IDPrefix + strings.TrimPrefix(id, IDPrefix)
	if loop := v.byID[prefix]; loop != nil {
		return loop, nil
	}
	if prefix == IDPrefix {
		return nil, fault.New("%w ID %q", ErrInvalid, typed).Try("an ID from openloops list")
	}
	found := v.where(func(loop *ledger.Loop) bool { return strings.HasPrefix(loop.LoopID, prefix) })
	if len(found) == 0 {
		found = v.where(func(loop *ledger.Loop) bool {
			return slices.Contains(state.LoopIDs(loop), prefix) || slices.ContainsFunc(loop.Messages, func(ref ledger.MessageRef) bool {
				return slices.Contains(state.NamingIDs(loop, ref), id)
			})
		})
	}
	switch len(found) {
	case 0:
		return nil, fault.New("loop %q %w in the last scan", typed, ErrNotFound).
			Try("an ID from openloops list, or from openloops list --dismissed")
	case 1:
		return found[0], nil
	}
	ids := each.Of(found, func(loop *ledger.Loop) string { return loop.LoopID })
	return nil, fault.New("%q is %w: it matches %d loops", typed, ErrAmbiguous, len(found)).Try("one of %s", some(ids))
}

// some lists the first few choices.
func some(choices []string) string {
	const shown = 5
	if more := len(choices) - shown; more > 0 {
		choices = append(choices[:shown:shown], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(choices, ", ")
}

// findAll returns each loop once, or an error if any ID is wrong.
func (v *view) findAll(ids []string) ([]*ledger.Loop, error) {
	if len(ids) == 0 {
		return nil, fault.New("%w request: it names no loop", ErrInvalid).Try("an ID from openloops list")
	}
	var loops []*ledger.Loop
	seen := map[*ledger.Loop]bool{}
	for _, id := range ids {
		loop, err := v.find(id)
		if err != nil {
			return nil, err
		}
		if !seen[loop] {
			seen[loop] = true
			loops = append(loops, loop)
		}
	}
	return loops, nil
}

func copies(loops []*ledger.Loop) []ledger.Loop {
	return each.Of(loops, func(l *ledger.Loop) ledger.Loop { return *l })
}
