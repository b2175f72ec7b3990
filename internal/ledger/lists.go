package ledger

import (
	"cmp"
	"iter"
	"slices"

	"openloops/internal/base/each"
)

// Lists returns every list of loops, in the order of report.json.
func Lists(r *Report) []*[]Loop {
	return []*[]Loop{
		&r.OpenLoops, &r.OwedLoops, &r.DismissedLoops, &r.RecentLoops,
		&r.Promises, &r.KeptPromises, &r.DismissedPromises, &r.LeftOutLoops,
	}
}

// ListKeys are the keys of Lists in report.json.
var ListKeys = []string{
	"open_loops", "owed_loops", "dismissed_loops", "recent_loops", "promises", "kept_promises", "dismissed_promises", "left_out_loops",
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

// File replaces the lists of r with these loops, each where its status puts it, and
// counts them. It sorts them in place and keeps them, as a copy of them all is large.
func File(r *Report, loops []Loop) {
	if loops == nil {
		loops = []Loop{} // no list is null
	}
	lists := Lists(r)
	type place struct {
		loop       *Loop
		from, list int
	}
	places := make([]place, len(loops))
	for i := range loops {
		places[i] = place{&loops[i], i, slices.Index(lists, r.listOf(&loops[i]))}
	}
	slices.SortFunc(places, func(a, b place) int { return ByDue(a.loop, b.loop) })
	recount(r, each.Of(places, func(p place) *Loop { return p.loop }))
	slices.SortStableFunc(places, func(a, b place) int { return a.list - b.list })

	sizes := make([]int, len(lists))
	for i := range places {
		sizes[places[i].list]++
		// Each cycle of the new order is followed once.
		at := i
		for ; places[at].from != i; at, places[at].from = places[at].from, at {
			loops[at], loops[places[at].from] = loops[places[at].from], loops[at]
		}
		places[at].from = at
	}
	for i, list := range lists {
		*list, loops = loops[:sizes[i]:sizes[i]], loops[sizes[i]:]
	}
}

// ByDue is the published order of a report's lists: by status, due date and ID.
func ByDue(a, b *Loop) int {
	if a.Status != b.Status && Tier(a.Status) != Tier(b.Status) {
		return Tier(a.Status) - Tier(b.Status)
	}
	return cmp.Or(a.DueAt.Compare(b.DueAt), cmp.Compare(a.LoopID, b.LoopID))
}
