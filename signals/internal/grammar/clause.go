package grammar

import "math/bits"

// OpenAt has the sentence start at token i as well, as it does after a name
// that has no comma. It also marks the start of each later clause.
func (s *Scanner) OpenAt(i int) {
	joiner := s.grammar.joiner
	for i = s.open(i, sentence); i < len(s.Tokens); i++ {
		if t := &s.Tokens[i]; t.IsMark() {
			i = s.open(i+1, clause) - 1
		} else if joiner.hasFirst(t.word) {
			if after := s.leadIn(joiner, i); after > i {
				i = s.open(after, clause) - 1
			}
		}
	}
}

// open marks token i and what follows any lead-ins there, and returns the token after those.
func (s *Scanner) open(i int, opens opening) int {
	for i < len(s.Tokens) {
		t := &s.Tokens[i]
		t.opens = max(t.opens, opens)
		if t.IsMark() {
			i++
		} else if after := s.leadIn(s.grammar.leadIn, i); after > i {
			i = after
		} else {
			return i + 1
		}
	}
	return i
}

// leadIn marks the longest member of a class at token i, and returns the token after it.
func (s *Scanner) leadIn(class *set, i int) int {
	for n := bits.Len32(class.lengths(s.Tokens[i:])) - 1; n > 0; n-- {
		s.Tokens[i].shape |= leading
		i++
	}
	return i
}
