// Package trace reads Received headers (RFC 5321 §4.4), in which servers record
// that a message passed, and when.
package trace

import (
	"slices"
	"strings"
	"time"

	"openloops/parser/internal/date"
)

// Hop is the value of one Received header.
type Hop string

func (h Hop) stamp() string { return string(h[strings.LastIndexByte(string(h), ';')+1:]) }

// Time is when the server had the message.
func (h Hop) Time() (time.Time, bool) { return date.Parse(h.stamp()) }

func (h Hop) says(phrases ...string) bool {
	lower := strings.ToLower(string(h))
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
}

// IsSaving reports whether the hop is only a program putting the message in its
// own mailbox, as Gmail and Exchange record for a draft.
func (h Hop) IsSaving() bool { return h.says("with http", "with mapi") }

// IsSubmission reports whether the hop is a sender handing mail to their server (RFC 3848).
func (h Hop) IsSubmission() bool { return h.IsSaving() || h.says("smtpsa", "smtpa ", "smtpa;") }

// isFetch is a download or an import, which can come years after the delivery.
func (h Hop) isFetch() bool {
	return h.says("with pop", "with imap", "fetchmail", "getmail", "gmailapi.google.com")
}

// isLocal is a hop within one machine, which may be the sender's with its wrong clock.
func (h Hop) isLocal() bool {
	return !strings.HasPrefix(strings.ToLower(string(h)), "from ") || h.says("from localhost", "by localhost", "@localhost)")
}

// Agrees reports whether the hop bears out a date. The margin is below the hour
// by which a wrong time zone is out, unless the server states no zone itself.
func (h Hop) Agrees(claimed time.Time) bool {
	at, ok := h.Time()
	if !ok {
		return false
	}
	gap := claimed.Sub(at).Abs()
	return gap < 50*time.Minute || gap < 15*time.Hour && !statesZone(h.stamp())
}

func statesZone(stamp string) bool {
	_, afterHour, _ := strings.Cut(stamp, ":")
	return strings.ContainsAny(afterHour, "+-") || strings.Contains(afterHour, "GMT") || strings.Contains(afterHour, "UT")
}

// Correct returns when a message was sent, given the sender's word and its hops,
// the latest first. The time keeps the sender's offset from UTC.
//
// Mail can be held up on its way, so one server that agrees is enough for an
// early date. It cannot arrive before it was sent, so a late date needs most.
func Correct(claimed time.Time, hops []Hop) time.Time {
	hops = witnesses(hops)
	var earliest time.Time
	agreeing, before := 0, 0
	for _, hop := range hops {
		at, _ := hop.Time()
		switch {
		case hop.Agrees(claimed):
			agreeing++
		case at.Before(claimed):
			before++
			earliest = at
		case before == 0:
			earliest = at
		}
	}
	if len(hops) == 0 || agreeing > 0 && !arrivedBefore(claimed, hops[0]) || agreeing > before {
		return claimed
	}
	return earliest.In(claimed.Location())
}

func arrivedBefore(claimed time.Time, last Hop) bool {
	at, _ := last.Time()
	return at.Before(claimed) && !last.Agrees(claimed)
}

// witnesses keeps the hops whose clocks say most about when a message was sent.
func witnesses(hops []Hop) []Hop {
	hops = slices.DeleteFunc(slices.Clone(hops), func(h Hop) bool {
		_, dated := h.Time()
		return !dated || h.isFetch()
	})
	if slices.ContainsFunc(hops, func(h Hop) bool { return !h.isLocal() }) {
		return slices.DeleteFunc(hops, Hop.isLocal)
	}
	return hops
}
