package report

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"openloops/internal/base/each"
	"openloops/internal/base/links"
	"openloops/internal/base/safetext"
	"openloops/internal/base/when"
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

// sequenceEpoch keeps a SEQUENCE, which counts seconds, within 32 bits until 2068.
var sequenceEpoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// calendar writes content lines. Flush reports any error.
type calendar struct {
	*bufio.Writer
	planner
	book      *words.Book
	tasks     bool
	settings  *ledger.Configuration
	doneFlags string
}

func writeICS(w io.Writer, r *Report, book *words.Book, doneFlags string, tasks bool) error {
	days := planner{book.Zone(), ledger.Workdays(&r.Configuration), r.GeneratedAt}
	c := calendar{bufio.NewWriterSize(w, bufferSize), days, book, tasks, &r.Configuration, doneFlags}
	// No METHOD: it would make this a scheduling message, which needs an ORGANIZER (RFC 5546 §3.2.1).
	c.lines("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//openloops//openloops//EN", "CALSCALE:GREGORIAN")
	loops := rank.Ordered(ledger.Pending(r), c.asOf)
	likely := len(loops)
	for likely > 0 && loops[likely-1].Fold == ledger.FoldMaybe { // they rank last
		likely--
	}
	for _, e := range c.plan(loops[:likely]) {
		c.reminder(e)
	}
	if likely < len(loops) {
		c.fold(loops[likely:])
	}
	if len(loops) == 0 {
		// RFC 5545 §3.6 wants at least one component, and this one shows nothing.
		c.lines("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000",
			"TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE")
	}
	c.lines("END:VCALENDAR")
	return c.Flush()
}

func (c calendar) reminder(e entry) {
	sent := "calendar.asked"
	if e.Kind == Promise {
		sent = "calendar.promised"
	}
	description := slices.Concat(
		[]string{c.book.Say(sent, c.book.Date(e.SentAt)), "", e.Snippet}, unquoted(e.Loop), ledger.Asides(e.Loop, c.book))
	if link := links.Slack(c.settings.SlackWorkspace, e.AnchorMessageID); link != "" {
		description = append(description, "", c.book.Say("loop.open_in")+" Slack: "+link)
	}
	description = append(description, "", "openloops done "+e.LoopID+c.doneFlags)
	c.component(e.LoopID, e.day, c.step(e.Loop), description, c.rings(e))
}

// fold is one event with no alarm for all the maybes, which would otherwise fill the day.
func (c calendar) fold(maybes []*Loop) {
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
	c.component(string(ledger.FoldMaybe), c.today(), c.book.Say("calendar.maybe", len(maybes)), description, false)
}

func (c calendar) step(l *Loop) string {
	return c.book.Say("calendar."+ledger.SideOf(l).String(), who(l, c.book), title(l, c.book))
}

// component writes an all-day event, or a task that is due on the day.
func (c calendar) component(id string, day time.Time, summary string, description []string, alarm bool) {
	name, trigger := "VEVENT", "TRIGGER"
	own := []string{"DTSTART;VALUE=DATE:" + day.Format(icsDate), "DTEND;VALUE=DATE:" + day.AddDate(0, 0, 1).Format(icsDate), "TRANSP:TRANSPARENT"}
	if c.tasks {
		// A calendar that holds the event would refuse a task with its UID.
		name, trigger, id = "VTODO", "TRIGGER;RELATED=END", id+"-task"
		own = []string{"DUE;VALUE=DATE:" + day.Format(icsDate), "STATUS:NEEDS-ACTION"}
	}
	c.lines("BEGIN:"+name, "UID:"+icsText(id)+"@openloops", "DTSTAMP:"+c.asOf.Format(icsTime), fmt.Sprint("SEQUENCE:", c.sequence(day)))
	c.lines(own...)
	c.lines("SUMMARY:"+icsText(summary), "DESCRIPTION:"+strings.Join(each.Of(description, icsText), `\n`))
	if alarm {
		c.lines("BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:"+icsText(summary), fmt.Sprintf("%s:PT%dH", trigger, alarmHour), "END:VALARM")
	}
	c.lines("END:" + name)
}

// sequence must rise when an event moves (RFC 5545 §3.8.7.4). A bundle does not
// depend on the one before, so it rises with every later scan. Where the as-of
// is held still, it rises as the event is put off.
func (c calendar) sequence(day time.Time) int64 {
	n := c.asOf.Unix() - sequenceEpoch.Unix()
	if c.settings.AsOfGiven {
		n += int64(day.Sub(c.today()) / when.Day)
	}
	return min(max(n, 0), math.MaxInt32)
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
