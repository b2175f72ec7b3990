package report

import (
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// shownLoops is how many loops the page shows unfolded.
const shownLoops = 10

// layout gives every listed loop its one place on the page.
type layout struct {
	ranked []*Loop
	// sides are those that were scanned, the one with the leading loop first.
	sides []*side
	folds []rank.Section
}

// side is what is in plain view one way. Its counts take in the likely
// loops that are folded away.
type side struct {
	rank.Section
	waiting, overdue int
	folded           map[ledger.Fold]int
	// recent and leftOut are not on the page.
	recent, leftOut int
	// shown is how many loops come before "more".
	shown int
}

func newLayout(r *Report) *layout {
	l := &layout{ranked: rank.Ordered(ledger.Shown(r), r.GeneratedAt)}
	for _, section := range rank.Sections(l.ranked) {
		if section.Fold == "" {
			l.side(section.Side).Section = section
		} else {
			l.folds = append(l.folds, section)
		}
	}
	for _, loop := range l.ranked {
		l.side(ledger.SideOf(loop)).count(loop)
	}
	for i := range r.RecentLoops {
		l.side(ledger.SideOf(&r.RecentLoops[i])).recent++
	}
	for i := range r.LeftOutLoops {
		l.side(ledger.SideOf(&r.LeftOutLoops[i])).leftOut++
	}
	for _, scanned := range slices.Backward(ledger.Sides) {
		if r.Configuration.Direction.Includes(scanned.Direction) && !ledger.NotTheOwners(r) {
			l.side(scanned)
		}
	}
	// That nobody is waiting is an answer. That nothing was promised is not worth a line.
	l.sides = slices.DeleteFunc(l.sides, func(s *side) bool { return s.Side.Kind == Promise && s.waiting == 0 })
	l.shareOut()
	return l
}

func (s *side) count(loop *Loop) {
	if loop.Fold != "" {
		s.folded[loop.Fold]++
	}
	if loop.Certainty == Maybe || loop.Status != Overdue && loop.Status != Open {
		return
	}
	if s.waiting++; loop.Status == Overdue {
		s.overdue++
	}
}

// side finds a side, or adds it.
func (l *layout) side(wanted ledger.Side) *side {
	at := slices.IndexFunc(l.sides, func(s *side) bool { return s.Side == wanted })
	if at < 0 {
		at, l.sides = len(l.sides), append(l.sides, &side{Section: rank.Section{Side: wanted}, folded: map[ledger.Fold]int{}})
	}
	return l.sides[at]
}

// shareOut deals the unfolded places to the sides in turn, so that a long list
// one way does not hide the other.
func (l *layout) shareOut() {
	places := shownLoops
	for range shownLoops {
		for _, s := range l.sides {
			if places > 0 && s.shown < len(s.Loops) {
				s.shown++
				places--
			}
		}
	}
}
