package worklist

import (
	"errors"
	"strings"
	"unicode"
)

var (
	errUnclosedQuote = errors.New("a quote is never closed")
	errAfterQuote    = errors.New("text follows a closing quote; close each quoted cell, and double the quotes inside it")
	errBareQuote     = errors.New("a cell holds a quote and is not quoted; quote it, or leave out --strict")
	errTooWide       = errors.New("the row has more than 16,384 cells")
)

// splitter cuts text with LF line ends into rows of trimmed cells (RFC 4180).
//
// encoding/csv cannot serve: it accepts a quote inside a cell (a 5" pipe) only by
// also accepting an unclosed one, which would swallow every record after it.
type splitter struct {
	rest      string
	separator byte
	strict    bool
	// linesRead is the number of line ends before rest.
	linesRead int
}

type row struct {
	line  int
	cells []string
}

func (s *splitter) more() bool { return s.rest != "" }

// next reads a row, reusing the room in buffer. Its line is set even on an error.
func (s *splitter) next(buffer []string) (row, error) {
	r := row{line: s.linesRead + 1, cells: buffer[:0]}
	for len(r.cells) < maxColumns {
		cell, err := s.cell()
		if err != nil {
			return r, err
		}
		r.cells = append(r.cells, trim(cell))
		if s.rest == "" {
			return r, nil
		}
		end := s.rest[0]
		s.rest = s.rest[1:]
		if end == '\n' {
			s.linesRead++
			return r, nil
		}
	}
	return r, errTooWide
}

// cell reads up to the next separator or line end that is outside quotes.
func (s *splitter) cell() (string, error) {
	if quoted, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); ok {
		s.rest = quoted
		return s.quotedCell()
	}
	cell := s.plainText()
	if s.strict && strings.Contains(cell, `"`) {
		return "", errBareQuote
	}
	return cell, nil
}

func (s *splitter) quotedCell() (string, error) {
	end := 0
	for {
		i := strings.IndexByte(s.rest[end:], '"')
		if i < 0 {
			return "", errUnclosedQuote
		}
		if end += i; !strings.HasPrefix(s.rest[end:], `""`) {
			break
		}
		end += 2
	}
	cell := s.rest[:end]
	s.rest = s.rest[end+1:]
	s.linesRead += strings.Count(cell, "\n")
	if trim(s.plainText()) != "" {
		return "", errAfterQuote
	}
	return strings.ReplaceAll(cell, `""`, `"`), nil
}

func (s *splitter) plainText() string {
	end := 0
	for end < len(s.rest) && s.rest[end] != s.separator && s.rest[end] != '\n' {
		end++
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

// trim removes white space, and the invisible characters that pasting and
// fixed-width exports leave.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b'
	})
}

// filled counts the cells that are not blank.
func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// usedWidth is the number of cells up to the last that is not blank.
func usedWidth(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}
