package history

import (
	"cmp"
	"slices"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// Change is what happened to a loop between two runs.
type Change string

// The changes. The first four are counted.
const (
	New          Change = "new"
	NewlyOverdue Change = "newly_overdue"
	Answered     Change = Change(ledger.FateAnswered)
	Dismissed    Change = "dismissed"
	Snoozed      Change = "snoozed"
	Reopened     Change = "reopened"
	Unchanged    Change = "unchanged"
	// AgedOut has passed --max-age, the mail of NotInExport has left the export, and that of
	// Dropped opens no loop now. None is known to be answered.
	AgedOut     = Change(ledger.FateAgedOut)
	NotInExport = Change(ledger.FateMissing)
	Dropped     = Change(ledger.FateDropped)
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

// compare gives one change for each loop that is listed now, and then for each that
// has left the list. Of those, the missing have left the export too, and are still wanted.
func (s Store) compare(before, after *ledger.Report) (changes []LoopChange, missing []ledger.Loop) {
	changes = []LoopChange{}
	earlier, later := finders(before, after)
	for loop := range s.judged(after) {
		old := earlier.find(loop)
		if old == nil || ledger.LeftOut(before, old) {
			changes = append(changes, loopChange(nil, loop, New))
		} else {
			changes = append(changes, loopChange(old, loop, ChangeOf(old.Status, loop).Change))
		}
	}
	var gone, shortened []*ledger.Loop
	for _, old := range slices.AppendSeq(slices.Collect(s.judged(before)), ledger.Missing(before)) {
		switch loop := later.find(old); {
		case loop == nil:
			gone = append(gone, old)
		case ledger.Dismissed(loop.Status):
			changes = append(changes, loopChange(old, loop, Dismissed))
		case ledger.LeftOut(after, loop):
			changes = append(changes, loopChange(old, loop, LeftOut))
		case loop.Status == ledger.LooksKept:
			changes = append(changes, loopChange(old, loop, LooksKept))
		case old.Status == ledger.Overdue && loop.Status != ledger.Overdue && loop.SentAt.After(old.SentAt):
			shortened = append(shortened, old) // if only a nudge is left, the loop looks younger than it is
		}
	}
	traced := each.Of(slices.Concat(gone, shortened), func(old *ledger.Loop) *ledger.Loop { return new(*old) })
	for i, fate := range s.Mail.Trace(traced) {
		change, loop := Change(fate), traced[i]
		if change == NotInExport && ledger.Dismissed(loop.Status) {
			change = Dismissed
		}
		if i < len(gone) {
			changes = append(changes, loopChange(gone[i], nil, change))
		}
		if change == NotInExport && !loop.SentAt.After(after.GeneratedAt) {
			missing = append(missing, *loop)
		}
	}
	slices.SortFunc(missing, func(a, b ledger.Loop) int { return ledger.ByDue(&a, &b) })
	return changes, missing
}

// ChangeOf is the change in a listed loop that had another status, or "" if it was not there.
func ChangeOf(was ledger.Status, loop *ledger.Loop) LoopChange {
	c := loopChange(nil, loop, Unchanged)
	switch c.PreviousStatus = was; {
	case was == "", was == ledger.Recent:
		c.Change = New
	case was == loop.Status:
	case loop.Status == ledger.Overdue:
		c.Change = NewlyOverdue
	case ledger.Dismissed(was), was == ledger.LooksKept:
		c.Change = Reopened
	case loop.Status == ledger.Snoozed:
		c.Change = Snoozed
	}
	return c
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
