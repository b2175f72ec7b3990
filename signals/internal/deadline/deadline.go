// Package deadline reads the date that a request sets or a reply promises (rule 18).
package deadline

import (
	"strings"
	"time"
)

// Match is a date and the bytes of the sentence that it was read from.
type Match struct {
	At         time.Time
	Start, End int
}

// Find returns the deadline that a request states, read in the zone of sent.
func Find(sentence string, sent time.Time) (Match, bool) {
	start := 0
	for word := range strings.SplitSeq(sentence, " ") {
		day, err := time.ParseInLocation(time.DateOnly, word, sent.Location())
		if err == nil && day.After(sent) {
			return Match{day.Add(24*time.Hour - time.Second), start, start + len(word)}, true
		}
		start += len(word) + 1
	}
	return Match{}, false
}

// FindPromise returns the date that a holding reply gives.
func FindPromise(sentence string, sent time.Time) (Match, bool) { return Find(sentence, sent) }
