// Package slab packs small values into large blocks. Millions of small objects
// would cost the garbage collector more than reading the mail does, and a string
// copied here no longer holds on to the message that it came from.
package slab

import (
	"slices"
	"strings"
)

// Text is the unused part of a block of strings.
type Text struct{ text strings.Builder }

// Line joins the parts in a kept string, with a space for each line break.
func (s *Text) Line(parts ...string) string {
	const block = 32 << 10
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if s.text.Cap()-s.text.Len() < size {
		s.text.Reset()
		s.text.Grow(max(size, block))
	}
	for _, part := range parts {
		for more := true; more; {
			var line string
			line, part, more = strings.Cut(part, "\n")
			if s.text.WriteString(line); more {
				s.text.WriteByte(' ')
			}
		}
	}
	return s.text.String()[s.text.Len()-size:]
}

// Of is the unused part of a block.
type Of[T any] []T

// Take returns n zero values.
func (s *Of[T]) Take(n int) []T {
	const block = 512
	if len(*s) < n {
		*s = make([]T, max(n, block))
	}
	taken := slices.Clip((*s)[:n])
	*s = (*s)[n:]
	return taken
}

// Keep returns a copy of the values, or nil for none.
func (s *Of[T]) Keep(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	kept := s.Take(len(values))
	copy(kept, values)
	return kept
}
