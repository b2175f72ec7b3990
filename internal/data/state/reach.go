package state

import (
	"slices"
	"time"

	"openloops/internal/ledger"
)

// alone returns the decisions that name one message of a loop on this side.
func (s *State) alone(side ledger.Side, ref ledger.MessageRef, sentAt time.Time) []match {
	return s.orEmpty().index.decisions(loopOf(side, ref, sentAt))
}

func loopOf(side ledger.Side, ref ledger.MessageRef, sentAt time.Time) *ledger.Loop {
	return &ledger.Loop{Kind: side.Kind, Direction: side.Direction, SentAt: sentAt, Messages: []ledger.MessageRef{ref}}
}

// IsDone reports whether a "done" decision or a resolved Message-ID covers a
// message of a loop on this side.
func (s *State) IsDone(side ledger.Side, ref ledger.MessageRef, sentAt time.Time) bool {
	return slices.ContainsFunc(s.alone(side, ref, sentAt), func(m match) bool { return m.action == Done && m.through != wholeLoop })
}

// Ruling stands for one decision that sets a loop aside. Rulings can be compared.
type Ruling struct{ entry *entry }

// Typed reports whether it was typed by hand, and so names one message for all that came before.
func (r Ruling) Typed() bool { return len(r.entry.messages) == 0 }

// RulingOn returns a done, an ignore or a running snooze that names this very message.
func (s *State) RulingOn(side ledger.Side, ref ledger.MessageRef, sentAt, now time.Time) (_ Ruling, found bool) {
	for _, m := range s.alone(side, ref, sentAt) {
		if m.action == Done || m.action == Ignore || m.action == Snooze && m.until.After(now) {
			return Ruling{m.entry}, true
		}
	}
	return Ruling{}, false
}

// HasSnoozes reports whether any entry is a snooze.
func (s *State) HasSnoozes() bool { return s.orEmpty().index.snoozes }

// SnoozeEnd is when a loop's snooze ends or ended, or zero if it has none.
func (s *State) SnoozeEnd(loop *ledger.Loop) time.Time {
	return snoozeEnd(s.orEmpty().index.decisions(loop))
}

// Mentions reports whether the state may name this message, which a shortened
// timeline must then keep: a muted conversation is found by its timeline, and
// so is the date of the message that a loop is done through.
func (s *State) Mentions(ref ledger.MessageRef) bool {
	x := s.orEmpty().index
	return slices.ContainsFunc(x.byKey[ref.Key], func(r recording) bool { return r.action == Done || r.action == mute }) ||
		slices.ContainsFunc(MessageIDs(ref), func(id string) bool { return len(x.byName[id])+len(x.byID[id]) > 0 })
}
