package ledger

import (
	"cmp"
	"time"

	"openloops/internal/base/when"
)

// Folder is what a run remembers of one folder of the export, to see later that it was emptied.
type Folder struct {
	Name string `json:"name"`
	// Letters counts the mail from people, not thrown away, that no other folder holds.
	Letters int       `json:"letters"`
	Oldest  time.Time `json:"oldest"`
	Newest  time.Time `json:"newest"`
	// AllLetters counts those of every folder from Oldest to Newest.
	AllLetters int `json:"all_letters"`
}

// Fate is what the mail shows of a loop that an earlier scan listed.
type Fate string

// The fates.
const (
	FateAnswered Fate = "answered"
	FateAgedOut  Fate = "aged_out"
	// FateDropped is for mail that is there, unanswered, and opens no loop now.
	FateDropped Fate = "dropped"
	// FateMissing is for mail that has left the export, with no answer in it.
	FateMissing Fate = "not_in_export"
)

// StillMatters reports whether mail that is missing from a time could hide a loop
// that the owner wants to hear of: one within the scan's max age, or else a year.
func StillMatters(at, now time.Time, settings Configuration) bool {
	return now.Sub(at) <= cmp.Or(time.Duration(settings.MaxAgeSeconds)*time.Second, when.Year)
}

// PastMaxAge reports whether the scan has a max age, and a time is longer ago.
func PastMaxAge(at, now time.Time, settings Configuration) bool {
	return settings.MaxAgeSeconds > 0 && !StillMatters(at, now, settings)
}
