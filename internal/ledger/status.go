package ledger

import "slices"

// Status is where a loop stands.
type Status string

// The statuses: three that are pending, three that are dismissed, Recent and LooksKept.
const (
	Overdue Status = "overdue"
	Open    Status = "open"
	Snoozed Status = "snoozed"
	Done    Status = "done"
	Ignored Status = "ignored"
	Muted   Status = "muted"
	Recent  Status = "recent"
	// LooksKept is a promise that waits for the owner to confirm or reopen it.
	LooksKept Status = "looks_kept"
)

// Statuses are all of them, the most pressing first.
var Statuses = []Status{Overdue, Open, Snoozed, LooksKept, Recent, Done, Ignored, Muted}

// IsPending reports whether someone is still waiting on a listed loop of this status.
func IsPending(status Status) bool { return status == Overdue || status == Open || status == Snoozed }

// Dismissed reports whether the state file hides loops of this status.
func Dismissed(status Status) bool { return status == Done || status == Ignored || status == Muted }

// Tier counts from 0 for overdue. The dismissed statuses share the last.
func Tier(status Status) int {
	return min(slices.Index(Statuses, status), slices.Index(Statuses, Done))
}

// Fold is where a listed loop is put away, or "" for one that is in plain view.
type Fold string

// The folds.
const (
	FoldFirstContacts Fold = "first_contacts"
	FoldLooksKept     Fold = "looks_kept"
	FoldSnoozed       Fold = "snoozed"
	FoldOld           Fold = "old"
	FoldMaybe         Fold = "maybe"
)

// Folds are all of them, in the order in which they are shown. Maybe is last, so
// that a doubtful loop never leads a likely one.
var Folds = []Fold{FoldFirstContacts, FoldLooksKept, FoldSnoozed, FoldOld, FoldMaybe}
