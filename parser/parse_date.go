package parser

import (
	"strings"
	"time"

	"openloops/parser/internal/date"
	"openloops/parser/internal/header"
	"openloops/parser/internal/trace"
)

// date prefers the sender's word unless the servers contradict it, then a
// server's, then the container's.
func (d *decoder) date() time.Time {
	last := trace.Hop(d.header.Get(header.Received))
	if t, ok := date.Parse(d.field(header.Date)); ok {
		if last == "" || last.Agrees(t) {
			return t
		}
		return trace.Correct(t, d.hops())
	}
	if t, ok := last.Time(); ok {
		return t
	}
	if t, ok := date.Parse(d.header.Get(header.DeliveryDate)); ok {
		return t
	}
	if t := time.Unix(d.stored, 0).UTC(); date.IsPlausible(t.Year()) {
		return t
	}
	return separatorDate(string(d.separator))
}

// separatorDate reads "From SENDER DATE", where the sender may be left out.
func separatorDate(line string) time.Time {
	_, rest, _ := strings.Cut(line, " ")
	if sender, after, _ := strings.Cut(strings.TrimSpace(rest), " "); strings.ContainsAny(sender, "@0123456789") {
		rest = after
	}
	t, _ := date.Parse(rest)
	return t
}

func (d *decoder) hops() (all []trace.Hop) {
	for hop := range header.Hops(d.raw) {
		all = append(all, trace.Hop(hop))
	}
	return all
}
