package deadline

import "time"

// InZone corrects a deadline, read from these words, for a change of daylight
// time since it was sent. A Date header gives only an offset, so at keeps the
// offset of sent. If the zone had that offset then, the writer is taken to live
// in it, and "Monday 9am" is nine by its clocks. "Within 48 hours" is as long
// whatever the clocks do.
func InZone(at time.Time, words string, sent time.Time, zone *time.Location) time.Time {
	_, written := at.Zone()
	if _, local := sent.In(zone).Zone(); at.IsZero() || local != written {
		return at
	}
	if _, due := at.In(zone).Zone(); due == written || tokenize(words).nextMention(0, sent).hours > 0 {
		return at.In(zone)
	}
	return time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), 0, zone)
}
