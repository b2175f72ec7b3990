// Package rank is the one order in which a person reads their loops, and the one
// set of folds, for every surface. It opens no file and reads no clock.
package rank

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

const (
	// OldAfter is how long before the newest mail an old loop was last asked about.
	OldAfter = 90 * when.Day
	// fresh is how lately an overdue loop must have been asked about to beat a coming deadline.
	fresh = 14 * when.Day
	// near is how close a stated deadline, past or coming, must be to press.
	near = 7 * when.Day
)

// Fold sets the fold of every loop. Age counts from the newest mail, so that an
// export does not fold itself away by lying on the disk.
func Fold(r *ledger.Report, now time.Time) {
	if newest := r.Freshness.NewestMessageAt; newest != nil {
		now = *newest
	}
	for loop := range ledger.All(r) {
		loop.Fold = foldOf(loop, now.Add(-OldAfter))
		if ledger.LeftOut(r, loop) { // so that one fold finds them all
			loop.Fold = ledger.FoldMaybe
		}
	}
}

func foldOf(l *ledger.Loop, oldBefore time.Time) ledger.Fold {
	switch {
	case l.Status == ledger.Snoozed:
		return ledger.FoldSnoozed
	case l.Status == ledger.LooksKept:
		return ledger.FoldLooksKept
	case l.Status != ledger.Overdue && l.Status != ledger.Open:
		return ""
	case slices.Contains(l.Flags, ledger.FlagReminder):
		return ""
	case l.Certainty == ledger.Maybe: // whatever its age or sender, so that the other folds can be trusted
		return ledger.FoldMaybe
	case l.LastAskedAt.Before(oldBefore) && (l.Deadline == nil || l.DueAt.Before(oldBefore)):
		return ledger.FoldOld
	case slices.Contains(l.Flags, ledger.FlagFirstContact) && !slices.Contains(l.Flags, ledger.FlagBounced):
		return ledger.FoldFirstContacts
	}
	return ""
}

// Sort puts folded loops in order: those in plain view by how they press, then
// each fold. Among equals the one asked about last leads, as the likeliest to
// matter still.
func Sort(loops []*ledger.Loop, now time.Time) {
	place := func(l *ledger.Loop) int {
		if l.Fold != "" {
			return idle + 1 + slices.Index(ledger.Folds, l.Fold)
		}
		return pressure(l, now)
	}
	slices.SortFunc(loops, func(a, b *ledger.Loop) int {
		if order := cmp.Or(place(a)-place(b), b.LastAskedAt.Compare(a.LastAskedAt)); order != 0 {
			return order
		}
		return cmp.Compare(a.LoopID, b.LoopID)
	})
}

// How a loop presses, the hardest first.
const (
	missed = iota
	latelyOverdue
	coming
	overdue
	open
	idle
)

func pressure(l *ledger.Loop, now time.Time) int {
	dated := l.Deadline != nil || slices.Contains(l.Flags, ledger.FlagReminder)
	sharp := slices.Contains(l.Flags, ledger.FlagBounced) || dated && l.DueAt.Sub(now).Abs() <= near
	switch {
	case l.Status == ledger.Overdue && sharp:
		return missed
	case l.Status == ledger.Overdue && now.Sub(l.LastAskedAt) <= fresh:
		return latelyOverdue
	case l.Status == ledger.Overdue:
		return overdue
	case l.Status == ledger.Open && sharp:
		return coming
	case l.Status == ledger.Open:
		return open
	}
	return idle
}

// Ordered returns loops in order.
func Ordered(loops iter.Seq[*ledger.Loop], now time.Time) []*ledger.Loop {
	ordered := slices.Collect(loops)
	Sort(ordered, now)
	return ordered
}

// Section is the loops of one fold or, when Fold is "", those of one side that
// are in plain view.
type Section struct {
	Side  ledger.Side
	Fold  ledger.Fold
	Loops []*ledger.Loop
}

// Sections groups loops. Each section stands where its first loop did, so the
// loop that led still does.
func Sections(loops []*ledger.Loop) []Section {
	var sections []Section
	for _, loop := range loops {
		home := Section{Fold: loop.Fold}
		if loop.Fold == "" {
			home.Side = ledger.SideOf(loop)
		}
		at := slices.IndexFunc(sections, func(s Section) bool { return s.Side == home.Side && s.Fold == home.Fold })
		if at < 0 {
			at, sections = len(sections), append(sections, home)
		}
		sections[at].Loops = append(sections[at].Loops, loop)
	}
	return sections
}
