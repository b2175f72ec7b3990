package report

import (
	"cmp"
	"slices"
	"time"

	"openloops/internal/base/when"
)

const (
	// shownLoops is how many loops the page shows unfolded.
	shownLoops = 10
	// oldAfter is how long before the newest mail an old loop was last asked about.
	oldAfter = 90 * when.Day
	// nearDeadline is how close a stated deadline, past or coming, must be to go first.
	nearDeadline = 7 * when.Day
)

// agenda gives every listed loop its one place on the page.
type agenda struct {
	// sides are the directions that were scanned, owed first.
	sides                       []*side
	firstContacts, snoozed, old []*Loop
	// onlyOld is set when nothing is current, and the latest old loops are shown instead.
	onlyOld bool
}

// side is one direction. Its counts take in the loops that are folded away.
type side struct {
	direction        Direction
	waiting, overdue int
	// loops are the most pressing first. Those after the first shown are under "more".
	loops []*Loop
	shown int
}

func newAgenda(r *Report) *agenda {
	a := &agenda{}
	newest := r.GeneratedAt
	if at := r.Freshness.NewestMessageAt; at != nil {
		newest = *at
	}
	for _, direction := range []Direction{Owed, Awaited} {
		loops := r.OpenLoops
		if direction == Owed {
			loops = r.OwedLoops
		}
		if r.Configuration.Direction.Includes(direction) || len(loops) > 0 {
			a.addSide(direction, loops, newest.Add(-oldAfter))
		}
	}
	slices.SortFunc(a.firstContacts, latestFirst)
	slices.SortFunc(a.snoozed, latestFirst)
	slices.SortFunc(a.old, latestFirst)
	for _, s := range a.sides {
		slices.SortFunc(s.loops, func(x, y *Loop) int {
			return cmp.Or(y.urgency(r.GeneratedAt)-x.urgency(r.GeneratedAt), latestFirst(x, y))
		})
	}
	if a.current()+len(a.firstContacts) == 0 && len(a.old) > 0 {
		a.promoteOld()
	}
	a.shareOut()
	return a
}

func (a *agenda) addSide(direction Direction, loops []Loop, oldBefore time.Time) {
	s := &side{direction: direction}
	a.sides = append(a.sides, s)
	for i := range loops {
		loop := &loops[i]
		if loop.Status == Snoozed {
			a.snoozed = append(a.snoozed, loop)
			continue
		}
		s.waiting++
		if loop.Status == Overdue {
			s.overdue++
		}
		switch {
		case loop.LastAskedAt.Before(oldBefore) && (loop.Deadline == nil || loop.DueAt.Before(oldBefore)):
			a.old = append(a.old, loop)
		case loop.has(FlagFirstContact) && !loop.has(FlagBounced):
			a.firstContacts = append(a.firstContacts, loop)
		default:
			s.loops = append(s.loops, loop)
		}
	}
}

func (a *agenda) current() (n int) {
	for _, s := range a.sides {
		n += len(s.loops)
	}
	return n
}

func (a *agenda) promoteOld() {
	latest := a.old[:min(len(a.old), shownLoops)]
	a.old, a.onlyOld = a.old[len(latest):], true
	for _, loop := range latest {
		for _, s := range a.sides {
			if s.direction == loop.Direction {
				s.loops = append(s.loops, loop)
			}
		}
	}
}

// shareOut deals the unfolded places to the sides in turn, so that a long list
// one way does not hide the other.
func (a *agenda) shareOut() {
	for places := min(shownLoops, a.current()); places > 0; {
		for _, s := range a.sides {
			if places > 0 && s.shown < len(s.loops) {
				s.shown++
				places--
			}
		}
	}
}

func (l *Loop) has(flag Flag) bool { return slices.Contains(l.Flags, flag) }

func (l *Loop) urgency(now time.Time) int {
	switch {
	case l.has(FlagBounced):
		return 3
	case l.Deadline != nil && l.DueAt.Sub(now).Abs() <= nearDeadline:
		return 2
	case l.Status == Overdue:
		return 1
	}
	return 0
}

// latestFirst prefers what was asked or nudged last, as the likeliest to matter still.
func latestFirst(x, y *Loop) int {
	return cmp.Or(y.LastAskedAt.Compare(x.LastAskedAt), cmp.Compare(x.LoopID, y.LoopID))
}
