package mailbox

import (
	"slices"
	"strings"
	"sync"
)

// A store packs what is kept into large blocks. Millions of small objects would
// cost the garbage collector more than reading the mail does, and a string
// copied here no longer holds on to the message that it came from.
type store struct {
	text     strings.Builder
	messages slab[Message]
	saids    slab[Said]
	requests slab[Request]
	people   slab[*Person]
	names    slab[string]
}

// stores gives each goroutine one of its own.
var stores = sync.Pool{New: func() any { return new(store) }}

// line joins the parts in a kept string, with a space for each line break.
func (s *store) line(parts ...string) string {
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

// A slab is the unused part of a block.
type slab[T any] []T

// take returns n zero values.
func (s *slab[T]) take(n int) []T {
	const block = 512
	if len(*s) < n {
		*s = make([]T, max(n, block))
	}
	taken := slices.Clip((*s)[:n])
	*s = (*s)[n:]
	return taken
}

// keep returns a copy of the values, or nil for none.
func (s *slab[T]) keep(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	kept := s.take(len(values))
	copy(kept, values)
	return kept
}
