package ledger

import (
	"cmp"
	"iter"
	"slices"
)

// Lists returns every list of loops, in the order of report.json.
func Lists(r *Report) []*[]Loop {
	return []*[]Loop{&r.OpenLoops, &r.OwedLoops, &r.DismissedLoops, &r.RecentLoops}
}

// listOf is the list in which a loop belongs.
func (r *Report) listOf(l *Loop) *[]Loop {
	switch {
	case Dismissed(l.Status):
		return &r.DismissedLoops
	case l.Status == Recent:
		return &r.RecentLoops
	case l.Direction == Owed:
		return &r.OwedLoops
	}
	return &r.OpenLoops
}

// tallies are a side's counts, by Tier.
func (s *Summary) tallies(side Side) []*int {
	if side.Direction == Owed {
		return []*int{&s.OwedOverdueCount, &s.OwedOpenCount, &s.OwedSnoozedCount, &s.OwedTooRecentCount, &s.OwedIgnoredByStateCount}
	}
	return []*int{&s.OverdueCount, &s.OpenCount, &s.SnoozedCount, &s.TooRecentCount, &s.IgnoredByStateCount}
}

// Listed yields the awaited loops and then the owed ones.
func (r *Report) Listed() iter.Seq[*Loop] { return loopsIn(&r.OpenLoops, &r.OwedLoops) }

// All yields every loop, whatever its status.
func All(r *Report) iter.Seq[*Loop] { return loopsIn(Lists(r)...) }

func loopsIn(lists ...*[]Loop) iter.Seq[*Loop] {
	return func(yield func(*Loop) bool) {
		for _, loops := range lists {
			for i := range *loops {
				if !yield(&(*loops)[i]) {
					return
				}
			}
		}
	}
}

// File replaces the lists of r with copies of these loops, each where its status
// puts it, and counts them. It sorts loops.
func File(r *Report, loops []*Loop) {
	slices.SortFunc(loops, ByDue)
	sizes := map[*[]Loop]int{}
	for _, loop := range loops {
		sizes[r.listOf(loop)]++
	}
	for _, list := range Lists(r) {
		*list = make([]Loop, 0, sizes[list])
	}
	for _, loop := range loops {
		list := r.listOf(loop)
		*list = append(*list, *loop)
	}
	for _, side := range Sides {
		r.Summary.recount(side, loops)
	}
}

// ByDue is the published order of a report's lists: by status, due date and ID.
func ByDue(a, b *Loop) int {
	if a.Status != b.Status && Tier(a.Status) != Tier(b.Status) {
		return Tier(a.Status) - Tier(b.Status)
	}
	return cmp.Or(a.DueAt.Compare(b.DueAt), cmp.Compare(a.LoopID, b.LoopID))
}

// recount counts each thread once, by its most pressing loop, which comes first.
func (s *Summary) recount(side Side, loops []*Loop) {
	tallies, counted := s.tallies(side), map[string]bool{}
	for _, count := range tallies {
		*count = 0
	}
	for _, loop := range loops {
		if SideOf(loop) == side && !counted[loop.ThreadID] {
			counted[loop.ThreadID] = true
			*tallies[Tier(loop.Status)]++
		}
	}
}
