// Package table aligns text in columns for a terminal.
package table

import (
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"openloops/internal/base/safetext"
)

// Column is a heading and the most cells that the column may take, 0 for any.
type Column struct {
	Heading string
	Max     int
}

// The locale is left out, so that output is the same everywhere.
var width = &runewidth.Condition{StrictEmojiNeutral: true}

// Write prints the headings and rows. Every cell is made safe for a terminal,
// and a Chinese character counts as two cells wide.
func Write(w io.Writer, columns []Column, rows [][]string) error {
	lines := make([][]string, 1, len(rows)+1)
	for _, column := range columns {
		lines[0] = append(lines[0], column.Heading)
	}
	lines = append(lines, rows...)
	widths := make([]int, len(columns))
	for n, line := range lines {
		lines[n] = make([]string, len(line))
		for i, cell := range line {
			cell = safetext.Line(cell)
			if limit := columns[i].Max; limit > 0 {
				cell = width.Truncate(cell, limit, "…")
			}
			lines[n][i] = cell
			widths[i] = max(widths[i], width.StringWidth(cell))
		}
	}
	var out strings.Builder
	for _, line := range lines {
		for i, cell := range line {
			line[i] = width.FillRight(cell, widths[i])
		}
		out.WriteString(strings.TrimRight(strings.Join(line, "  "), " ") + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
