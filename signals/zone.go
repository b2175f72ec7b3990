package signals

import (
	"time"

	"openloops/signals/internal/deadline"
)

// In corrects d for a change of daylight time in a zone since its message was
// sent, which a Date header cannot tell of. A deadline that was written at
// another offset than the zone's, or that counts hours, keeps its instant.
func (d Deadline) In(zone *time.Location, sent time.Time) Deadline {
	d.At = deadline.InZone(d.At, d.Words, sent, zone)
	return d
}
