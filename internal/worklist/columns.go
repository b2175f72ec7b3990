package worklist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Record is the six fields of one follow-up. Every one is text, as it was typed.
type Record struct {
	Reference  string `json:"reference"`
	ReceivedAt string `json:"received_at"`
	Status     string `json:"status"`
	Owner      string `json:"owner"`
	NextAction string `json:"next_action"`
	DueDate    string `json:"due_date"`
}

// fields are in the order of Record.
var fields = [...]string{"reference", "received_at", "status", "owner", "next_action", "due_date"}

func (r Record) cells() []string {
	return []string{r.Reference, r.ReceivedAt, r.Status, r.Owner, r.NextAction, r.DueDate}
}

// columns holds the place of each field in a row, or absent.
type columns [len(fields)]int

const absent = -1

// findColumns looks for each field in header, under its own name or the one it is mapped to.
func findColumns(header []string, s Settings) columns {
	keys := s.headerKeys(header)
	var found columns
	for i, field := range fields {
		found[i] = slices.Index(keys, s.headerKey(cmp.Or(s.Columns[field], field)))
	}
	return found
}

func (c columns) missing() []string {
	names := []string{}
	for i, field := range fields {
		if c[i] == absent {
			names = append(names, field)
		}
	}
	return names
}

// record picks the fields out of a row.
func (c columns) record(cells []string) Record {
	cell := func(field int) string {
		if i := c[field]; i != absent && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	return Record{cell(0), cell(1), cell(2), cell(3), cell(4), cell(5)}
}

// check rejects a header that lacks a field or has it twice. Only Strict minds
// twins among the other columns, since trackers export Labels,Labels,Labels.
func (c columns) check(header row, s Settings) error {
	first := map[string]int{}
	for i, key := range s.headerKeys(header.cells) {
		twin, seen := first[key]
		if !seen {
			first[key] = i
		} else if key != "" && (s.Strict || slices.Contains(c[:], twin)) {
			return Errorf(InvalidCSV, "columns %d and %d have the same header; rename or remove one", twin+1, i+1).at(header.line, 0)
		}
	}
	if missing := c.missing(); len(missing) > 0 {
		return Errorf(InvalidCSV, "the header has no column for %s; see the columns with --inspect, then name each, as in --map %s=COLUMN",
			strings.Join(missing, ", "), missing[0]).at(header.line, 0)
	}
	return nil
}

func (s Settings) headerKeys(header []string) []string {
	keys := make([]string, len(header))
	for i, name := range header {
		keys[i] = s.headerKey(name)
	}
	return keys
}

// headerKey is what two spellings of one header share.
func (s Settings) headerKey(name string) string {
	if s.Strict {
		return strings.ToLower(name)
	}
	return cmp.Or(squash(name), name)
}

// squash makes "Due Date", "due-date" and "DueDate" the same as "due_date".
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return r
	}, fold(name))
}

// fold removes the differences of letter case, full width and composed accents.
func fold(s string) string { return strings.ToLower(norm.NFKC.String(trim(s))) }
