package state

import (
	"slices"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

// Apply decides where every loop of r stands at the instant now, files them anew,
// and brings the staleness up to date. The old lists are not written to, so a
// shallow copy of a report can be applied. The notes name what had no effect.
func (s *State) Apply(r *ledger.Report, now time.Time) (notes []string) {
	loops := slices.Concat(each.Of(ledger.Lists(r), func(list *[]ledger.Loop) []ledger.Loop { return *list })...)
	judged := make([]*ledger.Loop, len(loops))
	for i := range loops {
		judged[i] = &loops[i]
	}
	r.MissingLoops = slices.Clone(r.MissingLoops)
	notes = s.Judge(slices.AppendSeq(judged, ledger.Missing(r)), now)
	fileAt(r, loops, now)
	for loop := range ledger.Missing(r) {
		if ledger.Dismissed(loop.Status) {
			r.Freshness.Gaps = slices.DeleteFunc(slices.Clone(r.Freshness.Gaps), func(gap ledger.Gap) bool { return gap.LoopID == loop.LoopID })
		}
	}
	return notes
}

// askAboutKept is how long a promise that looks kept waits for the owner's word.
const askAboutKept = 30 * when.Day

// File is Apply for a scan's loops, which are in no report yet, and which it may
// change. The promises that it takes as kept without asking are only counted.
func (s *State) File(r *ledger.Report, loops []*ledger.Loop, now time.Time) (notes []string) {
	s = s.orEmpty()
	notes = s.Judge(loops, now)
	listed := slices.DeleteFunc(slices.Clone(loops), func(loop *ledger.Loop) bool {
		return loop.KeptBy != nil && (r.Configuration.AutoFulfil || now.Sub(loop.KeptBy.At) > askAboutKept) &&
			!holds(s.index.decisions(loop), reopen)
	})
	r.Summary.Promises.Kept = len(loops) - len(listed)
	fileAt(r, each.Of(listed, func(loop *ledger.Loop) ledger.Loop { return *loop }), now)
	return notes
}

func fileAt(r *ledger.Report, loops []ledger.Loop, now time.Time) {
	ledger.File(r, loops)
	r.Freshness.Stale = r.Freshness.StaleAt(now, r.Configuration)
}

// Judge decides where loops stand at the instant now. The notes name what had no effect.
func (s *State) Judge(loops []*ledger.Loop, now time.Time) (notes []string) {
	s = s.orEmpty()
	markAsking(loops)
	used := map[*entry]bool{}
	for _, loop := range loops {
		matches := s.index.decisions(loop)
		for _, m := range matches {
			if m.typed() {
				used[m.entry] = true
			}
		}
		s.judge(loop, matches, now)
		s.attach(loop)
	}
	return s.notes(used)
}

// markAsking adds to each promise's AskingKeys the messages that it shares with a request.
func markAsking(loops []*ledger.Loop) {
	promises := map[string][]*ledger.Loop{}
	for _, loop := range loops {
		if loop.Kind == ledger.Promise {
			for _, ref := range loop.Messages {
				promises[ref.Key] = append(promises[ref.Key], loop)
			}
		}
	}
	for _, loop := range loops {
		for _, ref := range loop.Messages {
			for _, promise := range promises[ref.Key] {
				if loop.Kind != ledger.Promise && !slices.Contains(promise.AskingKeys, ref.Key) {
					promise.AskingKeys = append(slices.Clip(promise.AskingKeys), ref.Key)
				}
			}
		}
	}
}

func holds(matches []match, action Action) bool {
	return slices.ContainsFunc(matches, func(m match) bool { return m.action == action })
}

func (s *State) judge(loop *ledger.Loop, matches []match, now time.Time) {
	loop.AgeSeconds = max(now.Unix()-loop.SentAt.Unix(), 0)
	loop.SnoozedUntil, loop.DismissedAt = nil, nil
	loop.Certainty = ledger.Likely
	if len(loop.Doubts) > 0 && !slices.ContainsFunc(matches, match.vouches) {
		loop.Certainty = ledger.Maybe
	}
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
	case loop.Kind != ledger.Promise && now.Before(loop.ListedFrom) && now.Before(loop.DueAt):
		loop.Status = ledger.Recent
	case loop.SnoozedUntil != nil:
		loop.Status = ledger.Snoozed
	case loop.KeptBy != nil && !holds(matches, reopen):
		loop.Status = ledger.LooksKept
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
