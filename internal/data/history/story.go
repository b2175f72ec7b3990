package history

import (
	"slices"
	"time"

	"openloops/internal/ledger"
)

// Story is all that has happened to one loop of a home. It outlasts the loop.
type Story struct {
	LoopID    string           `json:"loop_id"`
	Kind      ledger.Kind      `json:"kind"`
	Direction ledger.Direction `json:"direction"`
	Subject   string           `json:"subject"`
	// MessageKey finds its conversation.
	MessageKey string          `json:"message_key"`
	Parties    []ledger.Person `json:"parties"`
	// Turns are in the order in which they became known.
	Turns []Turn `json:"turns"`
}

// Turn is one thing that happened to a loop.
type Turn struct {
	What Happening `json:"what"`
	At   time.Time `json:"at"`
	// Status is what was decided, and Until the end of a snooze.
	Status ledger.Status `json:"status,omitempty"`
	Until  time.Time     `json:"until,omitzero"`
}

// Happening is the kind of a Turn.
type Happening string

// The happenings.
const (
	WasOpened   Happening = "opened"
	WasNudged   Happening = "nudged"
	WasSettled  Happening = "settled"
	WasDecided  Happening = "decided"
	WasReopened Happening = "reopened"
	// WasUnlisted is for a loop that has gone and is not known to be answered.
	WasUnlisted Happening = "unlisted"
)

// mostTurns bounds a story, which then keeps its opening and its latest turns.
const mostTurns = 100

func (s *Story) add(turn Turn) {
	if s.Turns = append(s.Turns, turn); len(s.Turns) > mostTurns {
		s.Turns = slices.Delete(s.Turns, 1, 2)
	}
}

// standing is the last turn that changed where the loop stands.
func (s *Story) standing() Turn {
	for _, turn := range slices.Backward(s.Turns) {
		if turn.What != WasNudged {
			return turn
		}
	}
	return Turn{}
}

func (s *Story) hasEnded() bool {
	what := s.standing().What
	return what == WasSettled || what == WasUnlisted
}

func (s *Story) lastAsked() (at time.Time) {
	for _, turn := range s.Turns {
		if (turn.What == WasOpened || turn.What == WasNudged) && turn.At.After(at) {
			at = turn.At
		}
	}
	return at
}

// follow brings the story up to date with its loop, and reports whether it had to.
func (s *Story) follow(loop *ledger.Loop, now time.Time) (changed bool) {
	add := func(turn Turn) { s.add(turn); changed = true }
	if s.LoopID != loop.LoopID || !slices.Equal(s.Parties, loop.Parties) {
		s.LoopID, s.Kind, s.Direction, s.Subject = loop.LoopID, ledger.SideOf(loop).Kind, loop.Direction, loop.Subject
		s.MessageKey, s.Parties, changed = loop.Messages[0].Key, append([]ledger.Person{}, loop.Parties...), true
	}
	if len(s.Turns) == 0 {
		add(Turn{What: WasOpened, At: loop.SentAt})
	} else if loop.SentAt.Before(s.Turns[0].At) { // older mail has turned up
		s.Turns[0].What = WasNudged
		s.Turns, changed = slices.Insert(s.Turns, 0, Turn{What: WasOpened, At: loop.SentAt}), true
	}
	if asked := s.lastAsked(); loop.LastAskedAt.After(asked) {
		for _, e := range loop.Timeline {
			isOwn := func(ref ledger.MessageRef) bool { return ref.Key == e.Key }
			if (e.Role == ledger.RoleNudge || e.Role == ledger.RoleRequest) && e.At.After(asked) && slices.ContainsFunc(loop.Messages, isOwn) {
				add(Turn{What: WasNudged, At: e.At})
			}
		}
	}
	decided, was := Turn{What: WasDecided, At: now, Status: loop.Status}, s.standing()
	if loop.DismissedAt != nil {
		decided.At = *loop.DismissedAt
	}
	if loop.SnoozedUntil != nil {
		decided.Until = *loop.SnoozedUntil
	}
	// A snooze that has run out was not taken back.
	woke := was.Status == ledger.Snoozed && !was.Until.After(loop.SentAt.Add(time.Duration(loop.AgeSeconds)*time.Second))
	switch {
	case ledger.Dismissed(loop.Status) || loop.Status == ledger.Snoozed:
		if was.Status != decided.Status || !was.Until.Equal(decided.Until) {
			add(decided)
		}
	case loop.Status == ledger.LooksKept:
		if !s.hasEnded() {
			add(Turn{What: WasSettled, At: loop.KeptBy.At})
		}
	case was.What != WasOpened && was.What != WasReopened && !woke:
		add(Turn{What: WasReopened, At: now})
	}
	return changed
}
