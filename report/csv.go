package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/safetext"
	"openloops/internal/base/when"
	"openloops/internal/ledger"
	"openloops/internal/ui/words"
)

// bom tells Excel that the file is UTF-8.
const bom = "\ufeff"

// csvColumns start with LoopLedger's, in its order.
var csvColumns = []struct {
	name string
	cell func(*Loop) string
}{
	{"loop_id", func(l *Loop) string { return l.LoopID }},
	{"status", func(l *Loop) string { return string(l.Status) }},
	{"subject", func(l *Loop) string { return l.Subject }},
	{"sent_at", func(l *Loop) string { return timeCell(&l.SentAt) }},
	{"due_at", func(l *Loop) string { return timeCell(&l.DueAt) }},
	{"age_days", func(l *Loop) string { return strconv.FormatFloat(float64(age(l))/float64(when.Day), 'f', 2, 64) }},
	{"recipients", func(l *Loop) string { return strings.Join(l.Recipients, ";") }},
	{"request_score", func(l *Loop) string { return strconv.Itoa(l.RequestScore) }},
	{"reasons", func(l *Loop) string { return strings.Join(l.Reasons, ";") }},
	{"snippet", func(l *Loop) string { return l.Snippet }},
	{"message_id", func(l *Loop) string { return l.MessageID }},
	{"direction", func(l *Loop) string { return string(l.Direction) }},
	{"party_names", func(l *Loop) string { return strings.Join(each.Of(l.Parties, Person.Label), ";") }},
	{"party_addresses", func(l *Loop) string { return strings.Join(ledger.Addresses(l), ";") }},
	{"request", func(l *Loop) string { return l.Request }},
	{"flags", func(l *Loop) string { return strings.Join(each.Of(l.Flags, code), ";") }},
	{"nudges", func(l *Loop) string { return strconv.Itoa(l.Nudges) }},
	{"last_asked_at", func(l *Loop) string { return timeCell(&l.LastAskedAt) }},
	{"snoozed_until", func(l *Loop) string { return timeCell(l.SnoozedUntil) }},
	{"anchor_message_id", func(l *Loop) string { return l.AnchorMessageID }},
	{"thread_id", func(l *Loop) string { return l.ThreadID }},
	{"asides", func(l *Loop) string { return strings.Join(ledger.Asides(l, words.For("en")), "; ") }},
	{"requests", func(l *Loop) string { return strings.Join(l.Requests, ";") }},
	{"doubts", func(l *Loop) string {
		return strings.Join(each.Of(l.Doubts, func(d Doubt) string { return string(d.Code) }), ";")
	}},
	{"certainty", func(l *Loop) string { return string(l.Certainty) }},
	{"kind", func(l *Loop) string { return string(l.Kind) }},
}

func writeCSV(w io.Writer, r *Report) error {
	if _, err := io.WriteString(w, bom); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	row := make([]string, len(csvColumns))
	for i, column := range csvColumns {
		row[i] = column.name
	}
	_ = out.Write(row) // Error reports any failure
	for loop := range ledger.Pending(r) {
		for i, column := range csvColumns {
			row[i] = safetext.Line(safetext.Cell(column.cell(loop)))
		}
		_ = out.Write(row)
	}
	out.Flush()
	return out.Error()
}

func timeCell(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.Format(time.RFC3339)
}

func code[T ~string](word T) string { return string(word) }
