package ledger

import (
	"cmp"
	"iter"
	"slices"
)

// Lists returns every list of loops, in the order of report.json.
func Lists(r *Report) []*[]Loop {
	return []*[]Loop{
		&r.OpenLoops, &r.OwedLoops, &r.DismissedLoops, &r.RecentLoops,
		&r.Promises, &r.KeptPromises, &r.DismissedPromises, &r.LeftOutLoops,
	}
}

// listOf is the list in which a loop belongs.
func (r *Report) listOf(l *Loop) *[]Loop {
	switch {
	case LeftOut(r, l):
		return &r.LeftOutLoops
	case l.Kind == Promise && Dismissed(l.Status):
		return &r.DismissedPromises
	case l.Status == LooksKept:
		return &r.KeptPromises
	case l.Kind == Promise:
		return &r.Promises
	case Dismissed(l.Status):
		return &r.DismissedLoops
	case l.Status == Recent:
		return &r.RecentLoops
	case l.Direction == Owed:
		return &r.OwedLoops
	}
	return &r.OpenLoops
}

// LeftOut reports whether a loop would be listed, had the scan not been for likely ones only.
func LeftOut(r *Report, l *Loop) bool {
	return r.Configuration.OnlyLikely && l.Certainty == Maybe && l.Status != Recent && !Dismissed(l.Status)
}

// Listed yields the awaited requests and then the owed ones, and no promise.
func (r *Report) Listed() iter.Seq[*Loop] { return loopsIn(&r.OpenLoops, &r.OwedLoops) }

// Pending yields the listed requests and then the open promises.
func Pending(r *Report) iter.Seq[*Loop] { return loopsIn(&r.OpenLoops, &r.OwedLoops, &r.Promises) }

// Shown yields what a page shows: the pending loops, and the promises that look kept.
func Shown(r *Report) iter.Seq[*Loop] {
	return loopsIn(&r.OpenLoops, &r.OwedLoops, &r.Promises, &r.KeptPromises)
}

// All yields every loop, whatever its status.
func All(r *Report) iter.Seq[*Loop] { return loopsIn(Lists(r)...) }

// Missing yields the loops whose mail has left the export, which All does not.
func Missing(r *Report) iter.Seq[*Loop] { return loopsIn(&r.MissingLoops) }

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
	recount(r, loops)
}

// ByDue is the published order of a report's lists: by status, due date and ID.
func ByDue(a, b *Loop) int {
	if a.Status != b.Status && Tier(a.Status) != Tier(b.Status) {
		return Tier(a.Status) - Tier(b.Status)
	}
	return cmp.Or(a.DueAt.Compare(b.DueAt), cmp.Compare(a.LoopID, b.LoopID))
}
