package state

import (
	"time"

	"openloops/internal/ledger"
)

// Apply decides where every loop of r stands at the instant now, files them anew,
// and brings the staleness up to date. The old lists are not written to, so a
// shallow copy of a report can be applied. The notes name what had no effect.
func (s *State) Apply(r *ledger.Report, now time.Time) (notes []string) {
	var loops []*ledger.Loop
	for loop := range ledger.All(r) {
		loops = append(loops, new(*loop))
	}
	return s.File(r, loops, now)
}

// File is Apply for loops that are in no report yet, and which it may change.
func (s *State) File(r *ledger.Report, loops []*ledger.Loop, now time.Time) (notes []string) {
	s = s.orEmpty()
	used := map[*entry]bool{}
	for _, loop := range loops {
		matches := s.index.decisions(loop)
		for _, m := range matches {
			if m.typed() {
				used[m.entry] = true
			}
		}
		s.judge(loop, matches, now)
	}
	ledger.File(r, loops)
	r.Freshness.Stale = r.Freshness.StaleAt(now, r.Configuration)
	return s.notes(used)
}

func (s *State) judge(loop *ledger.Loop, matches []match, now time.Time) {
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
		loop.Status = ledger.Recent
	case loop.SnoozedUntil != nil:
		loop.Status = ledger.Snoozed
	case now.Before(loop.DueAt):
		loop.Status = ledger.Open
	default:
		loop.Status = ledger.Overdue
	}
}

// dismissal is how and when the owner hid a loop, if they did. A decision about
// the loop itself says more than a mute, and "ignore" lasts longer than "done".
func (s *State) dismissal(loop *ledger.Loop, matches []match) (status ledger.Status, at time.Time) {
	for _, kind := range []struct {
		action Action
		status ledger.Status
	}{{Ignore, ledger.Ignored}, {Done, ledger.Done}} {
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
		status, at = ledger.Muted, later(at, e.at)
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
