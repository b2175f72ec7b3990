package worklist

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"openloops/internal/ui/table"
)

// maxUnknownStatuses keeps a column of free text, mapped by mistake, from being listed whole.
const maxUnknownStatuses = 50

// Inspection says how a list would be read.
type Inspection struct {
	Encoding   string   `json:"encoding"`
	Separator  string   `json:"separator"`
	HeaderLine int      `json:"header_line"`
	Columns    []string `json:"columns"`
	// Mapping gives the column of each field that has one.
	Mapping         map[string]string `json:"mapping"`
	MissingFields   []string          `json:"missing_fields"`
	Records         int               `json:"records"`
	TitleRows       int               `json:"title_rows"`
	EmptyRows       int               `json:"empty_rows"`
	UnknownStatuses []string          `json:"unknown_statuses"`
	AmbiguousDates  int               `json:"ambiguous_dates"`
	// Problem is what a review would fail with. The counts stop at a faulty row.
	Problem *Error `json:"problem"`
}

// Inspect describes the list in data, even one that Review would reject for its shape.
func Inspect(data []byte, s Settings) (*Inspection, error) {
	t, err := openSheet(data, s)
	if err != nil {
		return nil, err
	}
	rowsErr := t.readRecords()
	if e, ok := errors.AsType[*Error](rowsErr); ok && e.Code == InputTooLarge {
		return nil, e
	}
	in := &Inspection{
		Encoding: t.encoding, Separator: string(t.body.separator),
		HeaderLine: t.header.line, Columns: t.header.cells[:usedWidth(t.header.cells)],
		Mapping: map[string]string{}, MissingFields: t.columns.missing(),
		Records: len(t.records), TitleRows: len(t.above), EmptyRows: t.emptyRows,
		UnknownStatuses: []string{},
	}
	in.Problem, _ = errors.AsType[*Error](cmp.Or(t.checkHeader(), rowsErr))
	for i, header := range t.columns.record(t.header.cells).cells() {
		if header != "" {
			in.Mapping[fields[i]] = header
		}
	}
	for _, record := range t.records {
		in.noteValues(record, s)
	}
	return in, nil
}

// noteValues collects what --status-map and --date-order could mend.
func (in *Inspection) noteValues(r Record, s Settings) {
	unknown := r.Status != "" && !slices.Contains(statuses, s.readStatus(r.Status))
	if unknown && len(in.UnknownStatuses) < maxUnknownStatuses && !slices.Contains(in.UnknownStatuses, r.Status) {
		in.UnknownStatuses = append(in.UnknownStatuses, r.Status)
	}
	for _, cell := range []string{r.ReceivedAt, r.DueDate} {
		if _, outcome := s.readDate(cell); outcome == ambiguous {
			in.AmbiguousDates++
		}
	}
}

// Write prints the inspection as JSON, or as a table for any other format.
func (in *Inspection) Write(w io.Writer, format Format) error {
	if cmp.Or(format, JSON) == JSON {
		return writeJSON(w, in)
	}
	rows := [][]string{
		{"encoding", in.Encoding},
		{"separator", fmt.Sprintf("%q", in.Separator)},
		{"header", fmt.Sprintf("line %d", in.HeaderLine)},
		{"columns", strings.Join(in.Columns, " | ")},
		{"rows", fmt.Sprintf("records %d, title %d, empty %d", in.Records, in.TitleRows, in.EmptyRows)},
	}
	for _, field := range fields {
		rows = append(rows, []string{field, cmp.Or(in.Mapping[field], "no column: try --map "+field+"=COLUMN")})
	}
	if len(in.UnknownStatuses) > 0 {
		rows = append(rows, []string{"unknown statuses", strings.Join(in.UnknownStatuses, " | ") + ": try " + statusHint})
	}
	if in.AmbiguousDates > 0 {
		rows = append(rows, []string{"ambiguous dates", fmt.Sprintf("%d: try %s", in.AmbiguousDates, dateHint)})
	}
	if in.Problem != nil {
		rows = append(rows, []string{"problem", in.Problem.Message})
	}
	return table.Write(w, []table.Column{{Heading: "WHAT"}, {Heading: "FOUND"}}, rows)
}
