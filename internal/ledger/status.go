package ledger

import "slices"

// Status is where a loop stands.
type Status string

// The statuses: three that are listed, three that are dismissed, and Recent.
const (
	Overdue Status = "overdue"
	Open    Status = "open"
	Snoozed Status = "snoozed"
	Done    Status = "done"
	Ignored Status = "ignored"
	Muted   Status = "muted"
	Recent  Status = "recent"
)

// Statuses are all of them, the most pressing first.
var Statuses = []Status{Overdue, Open, Snoozed, Recent, Done, Ignored, Muted}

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
	FoldSnoozed       Fold = "snoozed"
	FoldOld           Fold = "old"
)

// Folds are all of them, in the order in which they are shown.
var Folds = []Fold{FoldFirstContacts, FoldSnoozed, FoldOld}
