// Package phrase finds known wording in raw text, without copying the text.
//
// Letter case and the length of a run of white space do not matter, and a
// phrase never matches part of a longer Latin word. In an entry, "{a|b|}"
// stands for each of its alternatives.
package phrase

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"openloops/signals/internal/wording"
)

// Set maps phrases to bit flags. A phrase that is added twice has both values.
type Set[V ~uint32] struct {
	nodes []node[V] // a trie over folded bytes, in which 0 is no node
	// tables hold the children of the nodes that have many, the root's first. A
	// Chinese character branches sixty ways at each byte.
	tables [][256]int32

	// starts has a bit for the hash of each phrase's first window bytes, so
	// that a search seldom enters the trie.
	starts [1 << 16 / 8]uint8
	window int
}

type node[V ~uint32] struct {
	child, sibling int32
	value          V
	// table is 1 more than its place in tables, or 0.
	table           uint16
	label, children byte
}

// widestWindow is two Chinese characters.
const widestWindow = 6

// Load returns the entries of some sections of the wording, each with its section's value.
func Load[V ~uint32](sections map[string]V) *Set[V] {
	entries := map[string]V{}
	for name, value := range sections {
		for _, entry := range wording.Section(name) {
			entries[entry] |= value
		}
	}
	return New(entries)
}

// New returns a set of entries. Their values must not be zero.
func New[V ~uint32](entries map[string]V) *Set[V] {
	s := &Set[V]{nodes: []node[V]{{table: 1}}, tables: make([][256]int32, 1), window: widestWindow}
	var all []string
	for entry, value := range entries {
		for _, phrase := range spellings(entry) {
			s.add(phrase, value)
			s.window = min(s.window, len(phrase))
			all = append(all, phrase)
		}
	}
	for _, phrase := range all {
		var recent uint64
		for i := range s.window {
			recent = recent<<8 | uint64(fold[phrase[i]])
		}
		h := hash(recent, s.window)
		s.starts[h/8] |= 1 << (h % 8)
	}
	return s
}

func (s *Set[V]) add(phrase string, value V) {
	at := int32(0)
	for i := range len(phrase) {
		label := fold[phrase[i]]
		next := s.step(at, label)
		if next == 0 {
			next = int32(len(s.nodes))
			s.nodes = append(s.nodes, node[V]{label: label, sibling: s.nodes[at].child})
			s.nodes[at].child = next
			s.tabulate(&s.nodes[at])
		}
		at = next
	}
	s.nodes[at].value |= value
}

// tabulate takes in a node's new child.
func (s *Set[V]) tabulate(n *node[V]) {
	const many = 5
	if n.children++; n.table == 0 && n.children == many {
		s.tables = append(s.tables, [256]int32{})
		n.table = uint16(len(s.tables))
	}
	for at := n.child; at != 0 && n.table > 0; at = s.nodes[at].sibling {
		s.tables[n.table-1][s.nodes[at].label] = at
	}
}

func (s *Set[V]) step(from int32, label byte) int32 {
	if table := s.nodes[from].table; table > 0 {
		return s.tables[table-1][label]
	}
	at := s.nodes[from].child
	for at != 0 && s.nodes[at].label != label {
		at = s.nodes[at].sibling
	}
	return at
}

// Prefix returns the value and length of the longest phrase that text starts with, or zeros.
func (s *Set[V]) Prefix(text string) (value V, length int) {
	at := int32(0)
	for i := 0; i < len(text); {
		label := fold[text[i]]
		if at = s.step(at, label); at == 0 {
			break
		}
		for i++; label == ' ' && i < len(text) && fold[text[i]] == ' '; {
			i++
		}
		if v := s.nodes[at].value; v != 0 && !insideWord(text, i) {
			value, length = v, i
		}
	}
	return value, length
}

// Exact returns the value of the phrase that is the whole of text, or zero.
func (s *Set[V]) Exact(text string) V {
	if value, length := s.Prefix(text); length == len(text) {
		return value
	}
	return 0
}

// Hit is a phrase's value and its place in a text.
type Hit[V ~uint32] struct {
	Value      V
	Start, End int
}

// All yields the longest phrases in text, from the left and without overlap.
func (s *Set[V]) All(text string) iter.Seq[Hit[V]] {
	return func(yield func(Hit[V]) bool) {
		for hit := s.next(text, 0); hit.Value != 0 && yield(hit); {
			hit = s.next(text, hit.End)
		}
	}
}

// In returns the values of all the phrases in text.
func (s *Set[V]) In(text string) (values V) {
	for hit := range s.All(text) {
		values |= hit.Value
	}
	return values
}

func (s *Set[V]) next(text string, from int) Hit[V] {
	var recent uint64
	window := s.window
	for i := from; i < len(text); i++ {
		recent = recent<<8 | uint64(fold[text[i]])
		if h := hash(recent, window); s.starts[h/8]&(1<<(h%8)) == 0 {
			continue
		}
		if start := i + 1 - window; start >= from && !insideWord(text, start) {
			if value, length := s.Prefix(text[start:]); value != 0 {
				return Hit[V]{value, start, start + length}
			}
		}
	}
	return Hit[V]{}
}

// hash mixes the last window bytes of recent.
func hash(recent uint64, window int) uint16 {
	return uint16(recent << ((64 - 8*uint(window)) & 63) * 0x9E3779B97F4A7C15 >> 48)
}

func insideWord(text string, i int) bool {
	return i > 0 && i < len(text) && IsLetter(text[i-1]) && IsLetter(text[i])
}

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return (b|0x20)-'a' < 26 }

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' < 10 }

var fold = func() (table [256]byte) {
	for i := range table {
		switch b := byte(i); {
		case IsLetter(b):
			table[i] = b | 0x20
		case b == '\t' || b == '\n' || b == '\r':
			table[i] = ' '
		default:
			table[i] = b
		}
	}
	return table
}()

// spellings returns an entry's phrases, with the variants that folding bytes
// cannot see: a capital outside ASCII, and a curly apostrophe.
func spellings(entry string) (all []string) {
	for _, phrase := range Expand(entry) {
		all = append(all, phrase)
		if first, size := utf8.DecodeRuneInString(phrase); size > 1 && unicode.IsLower(first) {
			all = append(all, string(unicode.ToUpper(first))+phrase[size:])
		}
		if strings.Contains(phrase, "'") {
			all = append(all, strings.ReplaceAll(phrase, "'", "’"))
		}
	}
	return all
}

// Expand returns the phrases that an entry stands for.
func Expand(entry string) (all []string) {
	before, rest, found := strings.Cut(entry, "{")
	if !found {
		return []string{entry}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for _, ending := range Expand(after) {
		for choice := range strings.SplitSeq(choices, "|") {
			all = append(all, before+choice+ending)
		}
	}
	return all
}
