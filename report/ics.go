package report

import (
	"bufio"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"openloops/internal/base/safetext"
	"openloops/internal/ui/words"
)

const (
	icsDate = "20060102"
	icsTime = "20060102T150405Z"
	// icsLineBytes is the longest line that RFC 5545 §3.1 allows.
	icsLineBytes = 75
)

var icsEscaper = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`)

// calendar writes content lines. Flush reports any error.
type calendar struct{ *bufio.Writer }

func writeICS(w io.Writer, r *Report, book *words.Book, doneFlags string) error {
	c := calendar{bufio.NewWriterSize(w, bufferSize)}
	c.lines("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//openloops//openloops//EN", "CALSCALE:GREGORIAN", "METHOD:PUBLISH")
	for loop := range r.Listed() {
		c.event(loop, r.GeneratedAt, book, doneFlags)
	}
	if len(r.OpenLoops)+len(r.OwedLoops) == 0 {
		// RFC 5545 §3.6 wants at least one component, and this one shows nothing.
		c.lines("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000",
			"TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE")
	}
	c.lines("END:VCALENDAR")
	return c.Flush()
}

// event is a VEVENT, because Google Calendar and Outlook ignore VTODO.
func (c calendar) event(l *Loop, asOf time.Time, book *words.Book, doneFlags string) {
	day := reminderDay(l, asOf)
	summary := icsText(book.Say("calendar."+string(l.Direction), who(l, book), title(l, book)))
	c.lines(
		"BEGIN:VEVENT",
		"UID:"+icsText(l.LoopID)+"@openloops",
		"DTSTAMP:"+asOf.Format(icsTime),
		"DTSTART;VALUE=DATE:"+day.Format(icsDate),
		"DTEND;VALUE=DATE:"+day.AddDate(0, 0, 1).Format(icsDate),
		"SUMMARY:"+summary,
		"DESCRIPTION:"+icsText(book.Say("calendar.asked", book.Date(l.SentAt)))+`\n\n`+icsText(l.Snippet)+`\n\nopenloops done `+icsText(l.LoopID+doneFlags),
		"TRANSP:TRANSPARENT",
		"BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:"+summary, "TRIGGER:PT9H", "END:VALARM",
		"END:VEVENT",
	)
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
