package report

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"openloops/internal/base/each"
	"openloops/internal/base/safetext"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/ui/words"
)

const (
	icsDate = "20060102"
	icsTime = "20060102T150405Z"
	// icsLineBytes is the longest line that RFC 5545 §3.1 allows.
	icsLineBytes = 75
)

var icsEscaper = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`)

// listedMaybes bounds the event that holds the maybes.
const listedMaybes = 50

// calendar writes content lines. Flush reports any error.
type calendar struct {
	*bufio.Writer
	book      *words.Book
	asOf      time.Time
	doneFlags string
}

func writeICS(w io.Writer, r *Report, book *words.Book, doneFlags string) error {
	c := calendar{bufio.NewWriterSize(w, bufferSize), book, r.GeneratedAt, doneFlags}
	c.lines("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//openloops//openloops//EN", "CALSCALE:GREGORIAN", "METHOD:PUBLISH")
	var maybes []*Loop
	empty := true
	for loop := range ledger.Pending(r) {
		if empty = false; loop.Fold == ledger.FoldMaybe {
			maybes = append(maybes, loop)
		} else {
			c.reminder(loop)
		}
	}
	if len(maybes) > 0 {
		c.fold(maybes)
	}
	if empty {
		// RFC 5545 §3.6 wants at least one component, and this one shows nothing.
		c.lines("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000",
			"TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE")
	}
	c.lines("END:VCALENDAR")
	return c.Flush()
}

func (c calendar) reminder(l *Loop) {
	sent := "calendar.asked"
	if l.Kind == Promise {
		sent = "calendar.promised"
	}
	summary := c.step(l)
	description := slices.Concat(
		[]string{c.book.Say(sent, c.book.Date(l.SentAt)), "", l.Snippet}, unquoted(l),
		[]string{"", "openloops done " + l.LoopID + c.doneFlags})
	c.event(l.LoopID, reminderDay(l, c.asOf), summary, description,
		"BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:"+icsText(summary), "TRIGGER:PT9H", "END:VALARM")
}

// fold is one event with no alarm for all the maybes, which would otherwise fill the day.
func (c calendar) fold(maybes []*Loop) {
	rank.Sort(maybes, c.asOf)
	var description []string
	for _, l := range maybes[:min(len(maybes), listedMaybes)] {
		description = append(append(description, c.step(l)), l.Requests...)
		for _, remark := range ledger.Remarks(l, c.book) {
			description = append(description, remark.Text)
		}
		description = append(description, "openloops show "+l.LoopID+c.doneFlags, "")
	}
	if more := len(maybes) - listedMaybes; more > 0 {
		description = append(description, c.book.Say("page.more", more), "")
	}
	description = append(description, "openloops list --fold maybe"+c.doneFlags)
	c.event(string(ledger.FoldMaybe), c.asOf, c.book.Say("calendar.maybe", len(maybes)), description)
}

func (c calendar) step(l *Loop) string {
	return c.book.Say("calendar."+ledger.SideOf(l).String(), who(l, c.book), title(l, c.book))
}

// event is a VEVENT, because Google Calendar and Outlook ignore VTODO.
func (c calendar) event(id string, day time.Time, summary string, description []string, alarm ...string) {
	c.lines(
		"BEGIN:VEVENT",
		"UID:"+icsText(id)+"@openloops",
		"DTSTAMP:"+c.asOf.Format(icsTime),
		"DTSTART;VALUE=DATE:"+day.Format(icsDate),
		"DTEND;VALUE=DATE:"+day.AddDate(0, 0, 1).Format(icsDate),
		"SUMMARY:"+icsText(summary),
		"DESCRIPTION:"+strings.Join(each.Of(description, icsText), `\n`),
		"TRANSP:TRANSPARENT",
	)
	c.lines(alarm...)
	c.lines("END:VEVENT")
}

// reminderDay is never before asOf, because a reminder in the past never fires.
func reminderDay(l *Loop, asOf time.Time) time.Time {
	day := l.DueDay()
	if l.Status == Snoozed && l.SnoozedUntil != nil {
		day = *l.SnoozedUntil
	}
	if day.Before(asOf) {
		return asOf
	}
	return day
}

func icsText(s string) string { return icsEscaper.Replace(safetext.Line(s)) }

// lines writes each line, folded between characters.
func (c calendar) lines(lines ...string) {
	for _, line := range lines {
		for room := icsLineBytes; len(line) > room; room = icsLineBytes - len(" ") {
			for !utf8.RuneStart(line[room]) {
				room--
			}
			_, _ = c.WriteString(line[:room])
			_, _ = c.WriteString("\r\n ")
			line = line[room:]
		}
		_, _ = c.WriteString(line)
		_, _ = c.WriteString("\r\n")
	}
}
