package desk

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/report"
)

// view is a bundle as it stands under one state at one instant. It never changes.
type view struct {
	report.Report
	state    *state.State
	now      time.Time
	revision int
	notes    []string
	byID     map[string]*report.Loop
	// scanHadState is true when decisions shaped the bundle.
	scanHadState bool
}

func newView(bundle *report.Report, s *state.State, now time.Time, revision int) *view {
	v := &view{Report: *bundle, state: s, now: now, revision: revision, byID: map[string]*report.Loop{}}
	v.scanHadState = len(bundle.DismissedLoops)+bundle.Summary.SnoozedCount+bundle.Summary.OwedSnoozedCount > 0
	v.notes = s.Apply(&v.Report, now)
	for loop := range v.all() {
		v.byID[loop.LoopID] = loop
	}
	return v
}

// all yields the awaited loops, then the owed, the recent and the dismissed.
func (v *view) all() iter.Seq[*report.Loop] {
	return func(yield func(*report.Loop) bool) {
		for _, loops := range [][]report.Loop{v.OpenLoops, v.OwedLoops, v.RecentLoops, v.DismissedLoops} {
			for i := range loops {
				if !yield(&loops[i]) {
					return
				}
			}
		}
	}
}

func (v *view) where(keep func(*report.Loop) bool) []*report.Loop {
	var loops []*report.Loop
	for loop := range v.all() {
		if keep(loop) {
			loops = append(loops, loop)
		}
	}
	return loops
}

// IDPrefix starts every loop ID, and may be left out when one is typed.
const IDPrefix = "loop-"

// find returns the loop with this ID, prefix of an ID, Message-ID or former ID.
func (v *view) find(typed string) (*report.Loop, error) {
	id := state.NormalID(typed)
	prefix := IDPrefix + strings.TrimPrefix(id, IDPrefix)
	if loop := v.byID[prefix]; loop != nil {
		return loop, nil
	}
	if prefix == IDPrefix {
		return nil, fault.New("%w ID %q", ErrInvalid, typed).Try("an ID from openloops list")
	}
	found := v.where(func(loop *report.Loop) bool { return strings.HasPrefix(loop.LoopID, prefix) })
	if len(found) == 0 {
		found = v.where(func(loop *report.Loop) bool {
			return slices.Contains(state.LoopIDs(loop), prefix) || slices.ContainsFunc(loop.Messages, func(ref report.MessageRef) bool {
				return slices.Contains(state.MessageIDs(ref), id)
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
	return nil, fault.New("%q is %w: it matches %d loops", typed, ErrAmbiguous, len(found)).Try("one of %s", someIDs(found))
}

func someIDs(loops []*report.Loop) string {
	const shown = 5
	var ids []string
	for _, loop := range loops[:min(len(loops), shown)] {
		ids = append(ids, loop.LoopID)
	}
	if more := len(loops) - shown; more > 0 {
		ids = append(ids, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(ids, ", ")
}

// findAll returns each loop once, or an error if any ID is wrong.
func (v *view) findAll(ids []string) ([]*report.Loop, error) {
	if len(ids) == 0 {
		return nil, fault.New("%w request: it names no loop", ErrInvalid).Try("an ID from openloops list")
	}
	var loops []*report.Loop
	seen := map[*report.Loop]bool{}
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

// copies is never nil, so that it is [] in JSON.
func copies(loops []*report.Loop) []report.Loop {
	values := make([]report.Loop, len(loops))
	for i, loop := range loops {
		values[i] = *loop
	}
	return values
}
