package state

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"openloops/report"
)

// maxNotes keeps an old file, whose loops have long been answered, from filling the screen.
const maxNotes = 10

// Apply decides where every loop of r stands at the instant now, refills and
// orders r's four lists, and brings its counts and staleness up to date. The
// old lists are not written to, so a shallow copy of a report can be applied.
// The notes name what in the state file had no effect.
func (s *State) Apply(r *report.Report, now time.Time) (notes []string) {
	s = s.orEmpty()
	pool := slices.Concat(r.OpenLoops, r.OwedLoops, r.DismissedLoops, r.RecentLoops)
	loops := make([]*report.Loop, len(pool))
	used := map[*entry]bool{}
	for i := range pool {
		loops[i] = &pool[i]
		matches := s.index.decisions(loops[i])
		for _, m := range matches {
			if m.typed() {
				used[m.entry] = true
			}
		}
		s.judge(loops[i], matches, now)
	}
	slices.SortFunc(loops, byUrgency)
	refill(r, loops)
	recount(&r.Summary, loops)
	r.Freshness.Stale = r.Freshness.StaleAt(now, r.Configuration)
	return s.notes(used)
}

// Dismissed reports whether the state file hides loops of this status.
func Dismissed(status report.Status) bool {
	return status == report.Done || status == report.Ignored || status == report.Muted
}

func (s *State) judge(loop *report.Loop, matches []match, now time.Time) {
	loop.AgeSeconds = max(now.Unix()-loop.SentAt.Unix(), 0)
	loop.SnoozedUntil, loop.DismissedAt = nil, nil
	if status, at := s.dismissal(loop, matches); status != "" {
		loop.Status = status
		if !at.IsZero() {
			loop.DismissedAt = &at
		}
		return
	}
	if until := snoozeEnd(matches); now.Before(until) {
		loop.SnoozedUntil = &until
	}
	switch {
	case now.Before(loop.ListedFrom) && now.Before(loop.DueAt):
		loop.Status = report.Recent
	case loop.SnoozedUntil != nil:
		loop.Status = report.Snoozed
	case now.Before(loop.DueAt):
		loop.Status = report.Open
	default:
		loop.Status = report.Overdue
	}
}

// dismissal is how and when the owner hid a loop, if they did. A decision about
// the loop itself says more than a mute, and "ignore" lasts longer than "done".
func (s *State) dismissal(loop *report.Loop, matches []match) (status report.Status, at time.Time) {
	for _, kind := range []struct {
		action Action
		status report.Status
	}{{Ignore, report.Ignored}, {Done, report.Done}} {
		for _, m := range matches {
			if m.action == kind.action && m.inForce(loop) {
				status, at = kind.status, later(at, m.at)
			}
		}
		if status != "" {
			return status, at
		}
	}
	for _, e := range s.index.mutes(loop) {
		status, at = report.Muted, later(at, e.at)
	}
	return status, at
}

func snoozeEnd(matches []match) (until time.Time) {
	for _, m := range matches {
		if m.action == Snooze {
			until = later(until, m.until)
		}
	}
	return until
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// rank orders the statuses from the most pressing to the dismissed.
func rank(status report.Status) int {
	switch status {
	case report.Overdue:
		return 0
	case report.Open:
		return 1
	case report.Snoozed:
		return 2
	case report.Recent:
		return 3
	}
	return 4
}

// byUrgency orders loops by status, then by due date and ID.
func byUrgency(a, b *report.Loop) int {
	if order := cmp.Or(rank(a.Status)-rank(b.Status), a.DueAt.Compare(b.DueAt)); order != 0 {
		return order
	}
	return cmp.Compare(a.LoopID, b.LoopID)
}

func refill(r *report.Report, loops []*report.Loop) {
	list := func(loop *report.Loop) *[]report.Loop {
		switch {
		case Dismissed(loop.Status):
			return &r.DismissedLoops
		case loop.Status == report.Recent:
			return &r.RecentLoops
		case loop.Direction == report.Owed:
			return &r.OwedLoops
		}
		return &r.OpenLoops
	}
	sizes := map[*[]report.Loop]int{&r.OpenLoops: 0, &r.OwedLoops: 0, &r.DismissedLoops: 0, &r.RecentLoops: 0}
	for _, loop := range loops {
		sizes[list(loop)]++
	}
	for target, size := range sizes {
		*target = make([]report.Loop, 0, size)
	}
	for _, loop := range loops {
		target := list(loop)
		*target = append(*target, *loop)
	}
}

// recount counts each thread once a direction, by its most pressing loop, which comes first.
func recount(s *report.Summary, loops []*report.Loop) {
	byRank := map[report.Direction][]*int{
		report.Awaited: {&s.OverdueCount, &s.OpenCount, &s.SnoozedCount, &s.TooRecentCount, &s.IgnoredByStateCount},
		report.Owed:    {&s.OwedOverdueCount, &s.OwedOpenCount, &s.OwedSnoozedCount, &s.OwedTooRecentCount, &s.OwedIgnoredByStateCount},
	}
	for direction, counts := range byRank {
		for _, count := range counts {
			*count = 0
		}
		counted := map[string]bool{}
		for _, loop := range loops {
			if loop.Direction == direction && !counted[loop.ThreadID] {
				counted[loop.ThreadID] = true
				*counts[rank(loop.Status)]++
			}
		}
	}
}

func (s *State) notes(used map[*entry]bool) []string {
	var notes []string
	for _, m := range s.unknown {
		notes = append(notes, fmt.Sprintf("state file: unknown key %.80q is kept and has no effect", m.name))
	}
	for _, e := range s.entries {
		switch {
		case e.action == "":
			notes = append(notes, fmt.Sprintf("state file: an entry in %q is not understood, and is kept: %.80s", e.key, e.raw))
		case e.typed() && !used[e]:
			notes = append(notes, fmt.Sprintf("state file: %.200q in %q matches no open loop, and is kept", e.id, e.key))
		}
	}
	if more := len(notes) - maxNotes; more > 1 {
		notes = append(notes[:maxNotes], fmt.Sprintf("state file: %d more entries have no effect, and are kept", more))
	}
	return notes
}
