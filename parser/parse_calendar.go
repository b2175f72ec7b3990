package parser

import (
	"bytes"
	"strings"

	"openloops/parser/internal/mime"
)

// visitCalendar tells an invitation from a file that a person attached: only
// the first has a scheduling method in its type (RFC 6047 §2.4).
func (w *bodyWalk) visitCalendar(p *mime.Part) {
	method := p.Param("method")
	if method == "" && !p.IsAttached() {
		content, _ := w.content(p)
		_, after, _ := bytes.Cut(content, []byte("\nMETHOD:"))
		line, _, _ := bytes.Cut(after, []byte("\n"))
		method = string(line)
	}
	switch strings.ToUpper(strings.TrimSpace(method)) {
	case "REPLY", "COUNTER":
		w.m.Marks |= Calendar | CalendarResponse
		content, _ := w.content(p)
		w.note = readGuestNote(content)
	case "REQUEST", "CANCEL", "DECLINECOUNTER", "ADD", "REFRESH":
		w.m.Marks |= Calendar
	default:
		w.m.Attachments++
	}
}

// guestNote is what a guest typed, as the calendar part of their response has it.
type guestNote struct {
	text string
	// alone says that it is all that they typed. A COMMENT can be the whole body over again.
	alone bool
}

// RFC 5545 §3.1 and §3.3.11
var (
	calendarFolds   = strings.NewReplacer("\n ", "", "\n\t", "")
	calendarEscapes = strings.NewReplacer(`\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\\`, `\`)
)

func readGuestNote(content []byte) guestNote {
	const reach = 64 << 10 // bytes
	event := calendarFolds.Replace(strings.ToValidUTF8(string(content[:min(len(content), reach)]), ""))
	_, event, _ = strings.Cut(event, "BEGIN:VEVENT") // time zones have comments too
	event, _, _ = strings.Cut(event, "END:VEVENT")
	if _, google, found := strings.Cut(event, `;X-RESPONSE-COMMENT="`); found {
		text, _, _ := strings.Cut(google, `"`)
		return guestNote{strings.TrimSpace(calendarEscapes.Replace(text)), true}
	}
	for line := range strings.Lines(event) {
		if name, value, _ := strings.Cut(line, ":"); name == "COMMENT" || strings.HasPrefix(name, "COMMENT;") {
			return guestNote{text: strings.TrimSpace(calendarEscapes.Replace(value))}
		}
	}
	return guestNote{}
}

// above returns a response's text with the note at its top, unless it is there already.
func (n guestNote) above(text []byte) []byte {
	const telling = 24 // bytes, which no wrapping comes into
	opening, _, _ := strings.Cut(n.text[:min(len(n.text), telling)], "\n")
	switch {
	case n.alone && n.text != "":
		return []byte(n.text)
	case bytes.Contains(text, []byte(opening)):
		return text
	}
	return append([]byte(n.text+"\n\n"), text...)
}
