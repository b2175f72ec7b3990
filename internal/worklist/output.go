package worklist

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"openloops/internal/base/safetext"
	"openloops/internal/ui/table"
)

// Format is a way to print a review.
type Format string

// The formats. No format means JSON.
const (
	JSON  Format = "json"
	CSV   Format = "csv"
	Table Format = "table"
	// Excel is CSV after a BOM, without which Excel reads it in the system's code page.
	Excel Format = "excel"
)

const (
	statusHint = "--status-map VALUE=new|active|waiting|closed"
	dateHint   = "--date-order dmy|mdy"
)

// Write prints the review.
func (r *Result) Write(w io.Writer, format Format) error {
	switch format {
	case CSV:
		return r.writeCSV(w, "")
	case Excel:
		return r.writeCSV(w, "\ufeff")
	case Table:
		return r.writeTable(w)
	}
	return r.streamJSON(w)
}

// Write prints the error as one line of JSON.
func (e *Error) Write(w io.Writer) error {
	return json.NewEncoder(w).Encode(map[string]*Error{"error": e})
}

func newEncoder(w io.Writer, margin string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	return encoder
}

func writeJSON(w io.Writer, value any) error { return newEncoder(w, "").Encode(value) }

// streamJSON prints what writeJSON would, an item at a time, so that the text is never held whole.
func (r *Result) streamJSON(w io.Writer) error {
	const margin = "    "
	head := *r
	head.Queue = []Item{}
	if len(r.Queue) == 0 {
		return writeJSON(w, head)
	}
	var piece bytes.Buffer
	if err := writeJSON(&piece, head); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10) // Flush reports a failure of any write
	_, _ = out.Write(bytes.TrimSuffix(piece.Bytes(), []byte("]\n}\n")))
	encoder, before := newEncoder(&piece, margin), "\n"+margin
	for i := range r.Queue {
		piece.Reset()
		piece.WriteString(before)
		if err := encoder.Encode(&r.Queue[i]); err != nil {
			return err
		}
		_, _ = out.Write(bytes.TrimSuffix(piece.Bytes(), []byte("\n")))
		before = ",\n" + margin
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

// writeCSV quotes every cell, which encoding/csv cannot be told to do.
func (r *Result) writeCSV(w io.Writer, bom string) error {
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(bom)
	writeRow := func(cells []string) {
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(safetext.Cell(cell), `"`, `""`)
		}
		_, _ = out.WriteString(`"` + strings.Join(cells, `","`) + "\"\r\n") // Flush reports a failure
	}
	writeRow(slices.Concat(fields[:], []string{"review_flags"}))
	for _, item := range r.Queue {
		writeRow(append(item.cells(), strings.Join(item.Flags, ";")))
	}
	return out.Flush()
}

// WriteList prints records as a list that Review reads, one to a line.
func WriteList(w io.Writer, records []Record) error {
	rows := [][]string{fields[:]}
	for _, record := range records {
		cells := record.cells()
		for i, cell := range cells {
			cells[i] = safetext.Cell(safetext.Line(cell))
		}
		rows = append(rows, cells)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

var tableColumns = []table.Column{
	{Heading: "SCORE"}, {Heading: "RECORD"}, {Heading: "REFERENCE", Max: 24}, {Heading: "STATUS", Max: 12},
	{Heading: "OWNER", Max: 20}, {Heading: "DUE", Max: 12}, {Heading: "NEXT ACTION", Max: 32}, {Heading: "FLAGS"},
}

func (r *Result) writeTable(w io.Writer) error {
	rows := make([][]string, len(r.Queue))
	for i, it := range r.Queue {
		rows[i] = []string{
			strconv.Itoa(it.Score), strconv.Itoa(it.Number), it.Reference, it.Status,
			it.Owner, it.DueDate, it.NextAction, strings.Join(it.Flags, ", "),
		}
	}
	if err := table.Write(w, tableColumns, rows); err != nil {
		return err
	}
	footer := fmt.Sprintf("\nReview of %s: %d in the queue, %d flagged, %d closed and left out.\n",
		r.ReviewDate, r.Summary.QueueRecords, r.Summary.FlaggedRecords, r.Summary.ClosedExcluded)
	if r.hasFlag(unknownStatus) {
		footer += "For unknown statuses, try " + statusHint + "\n"
	}
	if r.hasFlag(ambiguousReceivedAt) || r.hasFlag(ambiguousDueDate) {
		footer += "For ambiguous dates, try " + dateHint + "\n"
	}
	_, err := io.WriteString(w, footer)
	return err
}

func (r *Result) hasFlag(name string) bool {
	return slices.ContainsFunc(r.Queue, func(it Item) bool { return slices.Contains(it.Flags, name) })
}
