package worklist

import (
	"regexp"
	"slices"
	"strings"
)

// headerSearchRows is how far down the header may be, not counting empty rows.
const headerSearchRows = 100

// sepLine is the first line with which exporters tell Excel the separator.
var sepLine = regexp.MustCompile(`(?i)^"?sep=([[:punct:]\t])"?[,;\t ]*\n`)

// sheet is the table found in a file.
type sheet struct {
	settings Settings
	encoding string
	layout
	records   []Record
	emptyRows int
}

// layout is one way to read a file: a separator, and a row to take as the header.
type layout struct {
	above   []row
	header  row
	columns columns
	// body is at the row after the header.
	body splitter
}

// openSheet decodes data and finds its header.
func openSheet(data []byte, s Settings) (*sheet, error) {
	text, encoding, err := decode(data, s)
	if err != nil {
		return nil, err
	}
	if trim(text) == "" {
		return nil, Errorf(MissingInput, "the input is empty; name a CSV file, or pipe one in")
	}
	best, err := findLayout(text, s)
	if err != nil {
		return nil, err
	}
	return &sheet{settings: s, encoding: encoding, layout: best}, nil
}

// findLayout tries each possible separator, and picks the row that is most like a header.
func findLayout(text string, s Settings) (layout, error) {
	start, candidates := splitter{rest: text, strict: s.Strict}, ",;\t|"
	if s.Strict {
		candidates = ","
	} else if match := sepLine.FindStringSubmatch(text); match != nil {
		start.rest, start.linesRead, candidates = text[len(match[0]):], 1, match[1]
	}
	if s.Separator != "" {
		candidates = s.Separator
	}
	var best layout
	var firstErr error
	for _, start.separator = range []byte(candidates) {
		found, err := findHeader(start, s)
		if firstErr == nil {
			firstErr = err
		}
		if found.beats(best) {
			best = found
		}
	}
	switch {
	case filled(best.header.cells) < 2 && firstErr != nil:
		return best, firstErr
	case best.header.line == 0:
		return best, Errorf(InvalidCSV, "the input has only empty rows; it needs a header and at least one record")
	}
	return best, nil
}

// findHeader returns the best of the first rows, and the error that ended the search, if one did.
func findHeader(rows splitter, s Settings) (best layout, _ error) {
	var above []row
	for r := (row{}); rows.more() && len(above) < headerSearchRows; {
		var err error
		if r, err = rows.next(r.cells); err != nil {
			return best, Errorf(InvalidCSV, "%v", err).at(r.line, 0)
		}
		if filled(r.cells) == 0 {
			continue
		}
		kept := row{r.line, slices.Clone(r.cells)}
		if this := (layout{above, kept, findColumns(kept.cells, s), rows}); this.beats(best) {
			best = this
		}
		if s.Strict || best.matches() == len(fields) {
			break
		}
		above = append(above, kept)
	}
	return best, nil
}

// matches counts the fields that the header names. One alone proves nothing: a
// title block may say "Owner: Sam".
func (l layout) matches() int {
	if n := len(fields) - len(l.columns.missing()); n > 1 && l.header.line > 0 {
		return n
	}
	return 0
}

// beats prefers the header that names more fields, and among unknown names the fuller row.
func (l layout) beats(other layout) bool {
	if l.matches() != other.matches() {
		return l.matches() > other.matches()
	}
	return filled(l.header.cells) > filled(other.header.cells)
}

// checkHeader rejects a header that cannot be used, or that has a record above it.
func (t *sheet) checkHeader() error {
	if err := t.columns.check(t.header, t.settings); err != nil {
		return err
	}
	for _, r := range t.above {
		if t.looksLikeRecord(t.columns.record(r.cells)) {
			return Errorf(InvalidCSV, "a record stands above the header; move the header to the top").at(r.line, 0)
		}
	}
	return nil
}

// looksLikeRecord tells a record from a title or a line such as "Exported,2026-03-01".
func (t *sheet) looksLikeRecord(r Record) bool {
	_, received := t.settings.readDate(r.ReceivedAt)
	return filled(r.cells()) > 2 && (received != unreadable || slices.Contains(statuses, t.settings.readStatus(r.Status)))
}

// readRecords reads the rows under the header.
func (t *sheet) readRecords() error {
	t.records = make([]Record, 0, min(strings.Count(t.body.rest, "\n")+1, maxRecords))
	for r := (row{}); t.body.more(); {
		var err error
		number := len(t.records) + 1
		switch r, err = t.body.next(r.cells); {
		case err != nil:
			return Errorf(InvalidCSV, "%v", err).at(r.line, number)
		case t.isEmpty(r):
			t.emptyRows++
		case number > maxRecords:
			return Errorf(InputTooLarge, "the input has more than 200,000 records; split it").at(r.line, number)
		case !t.fits(r):
			return Errorf(InvalidCSV, "the header has %d cells and this row has %d; look for a missing cell, or a separator in a cell that is not quoted",
				len(t.header.cells), len(r.cells)).at(r.line, number)
		default:
			t.records = append(t.records, t.columns.record(r.cells))
		}
	}
	if len(t.records) == 0 {
		return Errorf(InvalidCSV, "no record follows the header").at(t.header.line, 0)
	}
	return nil
}

// isEmpty reports a row that is no record. To Strict, bare separators are a blank record.
func (t *sheet) isEmpty(r row) bool {
	return filled(r.cells) == 0 && (!t.settings.Strict || len(r.cells) == 1)
}

// fits allows a row to differ from the header only by empty trailing columns.
func (t *sheet) fits(r row) bool {
	if len(r.cells) == len(t.header.cells) {
		return true
	}
	named := usedWidth(t.header.cells)
	return !t.settings.Strict && len(r.cells) >= named && usedWidth(r.cells) <= named
}
