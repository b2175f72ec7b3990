// Package safetext keeps strangers' text from acting as anything but text.
package safetext

import (
	"strings"
	"unicode"
)

// Line makes s safe for one line of a terminal: line breaks and tabs become
// spaces, and escape codes and direction overrides are shown as U+FFFD.
func Line(s string) string {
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

// Cell keeps a spreadsheet from reading s as a formula.
func Cell(s string) string {
	if s != "" && strings.IndexByte("=+-@\t\r", s[0]) >= 0 {
		return "'" + s
	}
	return s
}
