// Package safetext keeps strangers' text from acting as anything but text.
package safetext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes s safe for one line of a terminal: line breaks and tabs become
// spaces, and escape codes and direction overrides are shown as U+FFFD.
func Line(s string) string {
	if isPlain(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\t', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Clip cuts s to so many characters, of which the last is then an ellipsis.
func Clip(s string, most int) string {
	if utf8.RuneCountInString(s) <= most {
		return s
	}
	return string([]rune(s)[:max(most-1, 0)]) + "…"
}

// isPlain is true of printable ASCII, which most text is.
func isPlain(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

// Cell keeps a spreadsheet from reading s as a formula. Where the list separator
// is a semicolon, a spreadsheet starts a new cell after each one, and after a tab
// or line break, whatever the quotes.
func Cell(s string) string {
	var out strings.Builder
	copied, starts := 0, true
	for i, r := range s {
		switch {
		case !starts && r > '\r' && r != ';':
		case starts && strings.ContainsRune(formulaSigns, r), i == 0 && (r == '\t' || r == '\r'):
			out.WriteString(s[copied:i] + "'")
			copied, starts = i, unicode.IsSpace(r)
		case strings.ContainsRune(";\t\r\n", r):
			starts = true
		case r != '"' && !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r):
			starts = false
		}
	}
	if out.Len() == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// formulaSigns include the full-width and small forms, which East Asian Excel reads as the plain ones.
const formulaSigns = "=+-@＝＋－＠﹦﹢﹣﹫"
