package mailbox

import (
	"slices"
	"time"

	"openloops/internal/base/when"
)

// A rhythm is judged by up to steadyDays days with mail, and by no fewer than habitDays.
const (
	habitDays  = 5
	steadyDays = 12
)

// rhythm is the days, counted from 1970 and in order, on which some mail came or went.
type rhythm []int64

func dayOf(m *Message) int64 { return m.Unix / int64(when.Day/time.Second) }

func rhythmOf(mail []*Message, counts func(*Message) bool) (r rhythm) {
	for _, m := range mail {
		if counts(m) && (r == nil || r[len(r)-1] != dayOf(m)) {
			r = append(r, dayOf(m))
		}
	}
	return r
}

func anyMail(*Message) bool { return true }

// around returns the days just before and just after a silence that holds or follows m.
func (r rhythm) around(m *Message) (before, after rhythm) {
	at, _ := slices.BinarySearch(r, dayOf(m)+1)
	return r[max(0, at-steadyDays):at], r[at:min(len(r), at+steadyDays)]
}

func (r rhythm) isHabit() bool { return len(r) >= habitDays }

// isSteady is true of mail that has come most days for weeks.
func (r rhythm) isSteady() bool { return len(r) >= steadyDays && r.patience() <= 14*when.Day }

// patience is the longest silence that is still like this rhythm: three of its
// long pauses. The very longest may have been a holiday, or a gap itself.
func (r rhythm) patience() time.Duration {
	pauses := []int64{0}
	for i := 1; i < len(r); i++ {
		pauses = append(pauses, min(r[i]-r[i-1], 10*365))
	}
	if slices.Sort(pauses); r.isHabit() {
		pauses = pauses[:len(pauses)-1]
	}
	return 3 * time.Duration(pauses[len(pauses)-1]) * when.Day
}

// breaks reports whether a silence is unlike each of the rhythms that is a habit, and there is one.
func breaks(silence time.Duration, rhythms ...rhythm) bool {
	return slices.ContainsFunc(rhythms, rhythm.isHabit) &&
		!slices.ContainsFunc(rhythms, func(r rhythm) bool { return r.isHabit() && silence <= r.patience() })
}
