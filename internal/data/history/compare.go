package history

import (
	"cmp"
	"slices"
	"time"

	"openloops/internal/data/state"
	"openloops/internal/ledger"
)

// Change is what happened to a loop between two runs.
type Change string

// The changes. The first four are counted.
const (
	New          Change = "new"
	NewlyOverdue Change = "newly_overdue"
	Answered     Change = "answered"
	Dismissed    Change = "dismissed"
	Snoozed      Change = "snoozed"
	Reopened     Change = "reopened"
	Unchanged    Change = "unchanged"
	// AgedOut has passed --max-age, and NotInExport lies outside the dates that
	// the export covers. Neither is known to be answered.
	AgedOut     Change = "aged_out"
	NotInExport Change = "not_in_export"
	// LeftOut has become a maybe under --only-likely, and LooksKept waits for the owner's word.
	LeftOut   Change = "left_out"
	LooksKept Change = "looks_kept"
)

// Counts are the changes that a verdict reports.
type Counts struct {
	New          int `json:"new"`
	NewlyOverdue int `json:"newly_overdue"`
	Answered     int `json:"answered"`
	Dismissed    int `json:"dismissed"`
}

// LoopChange is one loop that either run lists.
type LoopChange struct {
	LoopID string `json:"loop_id"`
	// PreviousLoopID is set when the loop's anchor has moved.
	PreviousLoopID string           `json:"previous_loop_id,omitempty"`
	Kind           ledger.Kind      `json:"kind"`
	Direction      ledger.Direction `json:"direction"`
	Subject        string           `json:"subject"`
	Change         Change           `json:"change"`
	// A status is left out for a run that does not hold the loop.
	PreviousStatus ledger.Status `json:"previous_status,omitempty"`
	Status         ledger.Status `json:"status,omitempty"`
}

// compare gives one change for each loop that is listed now, and then for each
// that has left the list.
func (s Store) compare(before, after *ledger.Report) []LoopChange {
	changes := []LoopChange{}
	earlier, later := newFinder(before), newFinder(after)
	for loop := range s.judged(after) {
		old := earlier.find(loop)
		if old != nil && ledger.LeftOut(before, old) {
			old = nil
		}
		changes = append(changes, loopChange(old, loop, stayed(old, loop)))
	}
	for old := range s.judged(before) {
		switch loop := later.find(old); {
		case loop == nil:
			changes = append(changes, loopChange(old, nil, left(old, after)))
		case ledger.Dismissed(loop.Status):
			changes = append(changes, loopChange(old, loop, Dismissed))
		case ledger.LeftOut(after, loop):
			changes = append(changes, loopChange(old, loop, LeftOut))
		case loop.Status == ledger.LooksKept:
			changes = append(changes, loopChange(old, loop, LooksKept))
		}
	}
	return changes
}

func stayed(old, loop *ledger.Loop) Change {
	switch {
	case old == nil, old.Status == ledger.Recent:
		return New
	case old.Status == loop.Status:
		return Unchanged
	case loop.Status == ledger.Overdue:
		return NewlyOverdue
	case ledger.Dismissed(old.Status), old.Status == ledger.LooksKept:
		return Reopened
	case loop.Status == ledger.Snoozed:
		return Snoozed
	}
	return Unchanged
}

func left(old *ledger.Loop, after *ledger.Report) Change {
	maxAge := time.Duration(after.Configuration.MaxAgeSeconds) * time.Second
	oldest, newest := after.Freshness.OldestMessageAt, after.Freshness.NewestMessageAt
	switch {
	case maxAge > 0 && after.GeneratedAt.Sub(old.LastAskedAt) > maxAge:
		return AgedOut
	case oldest == nil || newest == nil || oldest.After(old.LastAskedAt) || newest.Before(old.SentAt):
		return NotInExport
	}
	return Answered
}

func loopChange(old, loop *ledger.Loop, change Change) LoopChange {
	latest := cmp.Or(loop, old)
	c := LoopChange{LoopID: latest.LoopID, Kind: ledger.SideOf(latest).Kind, Direction: latest.Direction, Subject: latest.Subject, Change: change}
	if loop != nil {
		c.Status = loop.Status
	}
	if old != nil {
		c.PreviousStatus = old.Status
		if old.LoopID != latest.LoopID {
			c.PreviousLoopID = old.LoopID
		}
	}
	return c
}

func count(changes []LoopChange) *Counts {
	n := map[Change]int{}
	for _, c := range changes {
		n[c.Change]++
	}
	return &Counts{n[New], n[NewlyOverdue], n[Answered], n[Dismissed]}
}

// finder finds a loop of another run in this one, by any message that they share.
type finder map[mark]*ledger.Loop

// mark is a message's key, or its Message-ID and date, which outlast a change of export format.
type mark struct {
	side   ledger.Side
	name   string
	second int64
}

func newFinder(r *ledger.Report) finder {
	f := finder{}
	for loop := range ledger.All(r) {
		for _, m := range marks(loop) {
			if f[m] == nil || ledger.Tier(loop.Status) < ledger.Tier(f[m].Status) {
				f[m] = loop
			}
		}
	}
	return f
}

// find tries the latest message first: when the earlier part of a loop is done,
// the loop lives on in the later part.
func (f finder) find(loop *ledger.Loop) *ledger.Loop {
	for _, m := range slices.Backward(marks(loop)) {
		if found := f[m]; found != nil {
			return found
		}
	}
	return nil
}

func marks(loop *ledger.Loop) []mark {
	var all []mark
	for _, ref := range loop.Messages {
		if at := state.SentAt(loop, ref); !at.IsZero() {
			for _, id := range state.MessageIDs(ref) {
				all = append(all, mark{ledger.SideOf(loop), id, at.Unix()})
			}
		}
		all = append(all, mark{side: ledger.SideOf(loop), name: ref.Key})
	}
	return all
}
