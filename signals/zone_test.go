package signals

import (
	"testing"
	"time"
	_ "time/tzdata"

	"openloops/signals/internal/deadline"
)

func TestDeadlineKeepsItsWallClockAcrossAChangeOfDaylightTime(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	const spring, autumn = "2026-03-06T09:00:00-05:00", "2026-10-30T09:00:00-04:00"
	for _, c := range []struct{ sent, sentence, want string }{
		{spring, "Send it by Monday 9am.", "2026-03-09T09:00:00-04:00"},
		{spring, "Send it by Monday.", "2026-03-09T23:59:59-04:00"},
		{spring, "Send it within 3 days.", "2026-03-09T23:59:59-04:00"},
		{spring, "请在下周一上午9点前发给我。", "2026-03-09T09:00:00-04:00"},
		{spring, "Send it by tomorrow 9am.", "2026-03-07T09:00:00-05:00"},
		{spring, "Send it within 72 hours.", "2026-03-09T10:00:00-04:00"},
		{spring, "请在72小时内发给我。", "2026-03-09T10:00:00-04:00"},
		{autumn, "Send it by Monday 9am.", "2026-11-02T09:00:00-05:00"},
		{"2026-03-06T09:00:00+08:00", "Send it by Monday 9am.", "2026-03-09T09:00:00+08:00"},
	} {
		sent, _ := time.ParseInLocation(time.RFC3339, c.sent, time.UTC)
		found, _ := deadline.Find(c.sentence, sent)
		got := Deadline{found.At, c.sentence[found.Start:found.End]}.In(newYork, sent.UTC())
		if got.At.Format(time.RFC3339) != c.want || !got.In(newYork, sent).At.Equal(got.At) {
			t.Errorf("%q on %s: got %s, want %s", c.sentence, c.sent, got.At, c.want)
		}
	}
}
