package scan

import (
	"maps"
	"slices"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
)

// daylightZones stand for all the places that change their clocks on the same days.
var daylightZones = []string{
	"America/Anchorage", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Halifax", "America/St_Johns",
	"America/Santiago", "Europe/London", "Europe/Berlin", "Europe/Athens", "Asia/Jerusalem", "Australia/Adelaide", "Australia/Sydney", "Pacific/Auckland",
}

// zoneOf is the zone in which the owner reads dates.
func zoneOf(box *mailbox.Mailbox, settings ledger.Configuration) *time.Location {
	if settings.Timezone != "" {
		return ledger.Zone(settings.Timezone)
	}
	return ownersZone(box)
}

// ownersZone is the zone that explains the most Date headers in the owner's last
// year of mail: a fixed offset, unless they show the clocks changing.
func ownersZone(box *mailbox.Mailbox) *time.Location {
	var sent []*mailbox.Message
	counts := map[int16]int{}
	for _, m := range slices.Backward(box.Messages) {
		if len(sent) > 0 && sent[0].At().Sub(m.At()) > when.Year {
			break
		}
		if m.From.Mine && m.Said != nil {
			sent = append(sent, m)
			counts[m.ZoneMinutes]++
		}
	}
	// Exchange and many web clients write +0000 wherever their user is.
	weight := func(minutes int16) int {
		if minutes == 0 {
			return counts[0]
		}
		return 2 * counts[minutes]
	}
	var usual int16
	for _, minutes := range slices.Sorted(maps.Keys(counts)) {
		if weight(minutes) > weight(usual) && when.FixedZone(int(minutes)) != nil {
			usual = minutes
		}
	}
	best, most := when.FixedZone(int(usual)), counts[usual]
	if len(counts) < 2 {
		return best
	}
	for _, name := range daylightZones {
		if n := explains(ledger.Zone(name), sent); n > most {
			best, most = ledger.Zone(name), n
		}
	}
	return best
}

// explains counts the messages that were written at a zone's offset, if they were at more than one.
func explains(zone *time.Location, sent []*mailbox.Message) int {
	var standard, daylight int
	for _, m := range sent {
		local := m.At().In(zone)
		switch _, east := local.Zone(); {
		case east != int(m.ZoneMinutes)*60:
		case local.IsDST():
			daylight++
		default:
			standard++
		}
	}
	if min(standard, daylight) == 0 {
		return 0
	}
	return standard + daylight
}
