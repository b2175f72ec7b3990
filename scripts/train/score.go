package main

import (
	"fmt"
	"maps"
	"slices"

	"openloops/internal/ledger"
)

// tally counts loops against labels. A loop is right when one of its messages is
// labelled open, and is left out when it is unsure. Deleted mail opens no loop.
type tally struct{ open, likely, right, found, foundAtAll int }

func (t *tally) add(s *scanned, kind ledger.Kind) {
	shown := map[string]bool{}
	for _, at := range s.situations {
		if kind == ledger.Promise && at.loop.Kind == ledger.Request {
			for _, step := range at.loop.Steps { // a promise to answer shows in the loop that it holds open
				for i := 0; step.Role == ledger.RoleHolding && i < len(idsOf(step.Message)); i++ {
					shown[idsOf(step.Message)[i]] = true
				}
			}
		}
		if at.loop.Kind != kind || at.truth == "" || at.truth == "unsure" || at.verdict.Void || at.verdict.KeptBy != nil {
			continue
		}
		likely := at.verdict.Doubts == nil
		for _, id := range at.ids {
			shown[id] = shown[id] || likely
		}
		if likely {
			t.likely++
		}
		if likely && at.truth == "open" {
			t.right++
		}
	}
	for _, m := range s.box.Messages {
		for _, id := range idsOf(m) {
			if truth, _ := s.labels[id].truthOf(kind); truth == "open" && !m.Junk {
				t.count(shown, id)
			}
		}
	}
}

func (t *tally) count(shown map[string]bool, id string) {
	likely, listed := shown[id]
	if t.open++; listed {
		t.foundAtAll++
	}
	if likely {
		t.found++
	}
}

func (t *tally) String() string {
	share := func(part, all int) float64 { return float64(part) / float64(max(all, 1)) }
	precision, recall := share(t.right, t.likely), share(t.found, t.open)
	return fmt.Sprintf("F1 %.3f  precision %.3f  recall %.3f  with maybe %.3f  of %d open",
		2*precision*recall/max(precision+recall, 1e-9), precision, recall, share(t.foundAtAll, t.open), t.open)
}

// group is the line of the report that a set counts in.
func (s *scanned) group() string {
	const leastShare = 0.15
	theirs, all := 0, 0
	for _, m := range s.box.Messages {
		if slices.ContainsFunc(idsOf(m), func(id string) bool { return s.labels[id].kind != "" }) {
			if all++; !m.From.Mine {
				theirs++
			}
		}
	}
	switch {
	case s.origin != realMailbox:
		return string(s.origin) + ", " + s.mailbox[:2]
	case float64(theirs) < leastShare*float64(all):
		return "real, hardly any received mail"
	}
	return "real"
}

// printScores prints a line for each kind of loop and group of sets.
func printScores(sets []*scanned) {
	for _, kind := range []ledger.Kind{ledger.Request, ledger.Promise} {
		tallies := map[string]*tally{}
		for _, s := range sets {
			group := s.group()
			if tallies[group] == nil {
				tallies[group] = &tally{}
			}
			tallies[group].add(s, kind)
		}
		for _, group := range slices.Sorted(maps.Keys(tallies)) {
			fmt.Printf("%ss  %-32s %s\n", kind, group, tallies[group])
		}
	}
}
