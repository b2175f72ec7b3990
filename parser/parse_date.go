package parser

import (
	"strings"
	"time"

	"openloops/parser/internal/date"
	"openloops/parser/internal/header"
)

// date prefers the sender's word, then a server's, then the container's.
func (d *decoder) date() time.Time {
	if t, ok := date.Parse(d.field(header.Date)); ok {
		return t
	}
	if t, ok := receivedDate(d.header.Get(header.Received)); ok {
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

func receivedDate(received string) (time.Time, bool) {
	return date.Parse(received[strings.LastIndexByte(received, ';')+1:])
}
