package grammar

import (
	"cmp"
	"math/bits"
	"slices"
)

// A set is the alternatives that one step of a pattern accepts.
type set struct {
	shapes shape
	// phrases are ordered by first word, the longest first.
	phrases [][]word
	// firsts has a bit for each phrase's first word, so most tokens fail at once.
	firsts []uint64
	// starts has the place in phrases of each first word's, in order, and before
	// counts the first words under each element of firsts.
	starts, before []uint16
}

func (s *set) include(other *set) {
	s.shapes |= other.shapes
	s.phrases = append(s.phrases, other.phrases...)
}

// seal prepares a set for matching once it has all its phrases.
func (s *set) seal() {
	if len(s.phrases) == 0 {
		return
	}
	slices.SortFunc(s.phrases, func(a, b []word) int {
		return cmp.Or(int(a[0])-int(b[0]), len(b)-len(a))
	})
	s.firsts = make([]uint64, s.phrases[len(s.phrases)-1][0]/64+1)
	s.starts, s.before = nil, make([]uint16, len(s.firsts))
	for i, phrase := range s.phrases {
		if !s.hasFirst(phrase[0]) {
			s.firsts[phrase[0]/64] |= 1 << (phrase[0] % 64)
			s.starts = append(s.starts, uint16(i))
		}
	}
	s.starts = append(s.starts, uint16(len(s.phrases)))
	for i := 1; i < len(s.before); i++ {
		s.before[i] = s.before[i-1] + uint16(bits.OnesCount64(s.firsts[i-1]))
	}
}

// mayBeginAs widens what s may begin with, and adds no members.
func (s *set) mayBeginAs(other *set) *set {
	s.shapes |= other.shapes
	s.firsts = append(s.firsts, make([]uint64, max(len(other.firsts)-len(s.firsts), 0))...)
	for i, firsts := range other.firsts {
		s.firsts[i] |= firsts
	}
	return s
}

func (s *set) hasFirst(w word) bool {
	return int(w/64) < len(s.firsts) && s.firsts[w/64]&(1<<(w%64)) != 0
}

func (s *set) mayBegin(t *Token) bool { return s.shapes&t.shape != 0 || s.hasFirst(t.word) }

// lengths has bit n set if a member of n tokens begins the given ones.
func (s *set) lengths(tokens []Token) (found uint32) {
	if len(tokens) == 0 {
		return 0
	}
	if s.shapes&tokens[0].shape != 0 {
		found = 1 << 1
	}
	first := tokens[0].word
	if !s.hasFirst(first) {
		return found
	}
	n := int(s.before[first/64]) + bits.OnesCount64(s.firsts[first/64]&(1<<(first%64)-1))
	for _, phrase := range s.phrases[s.starts[n]:s.starts[n+1]] {
		if begins(tokens, phrase) {
			found |= 1 << len(phrase)
		}
	}
	return found
}

// ends reports whether a short member comes last among the tokens.
func (s *set) ends(tokens []Token) bool {
	const longest = 4
	for n := 1; n <= min(longest, len(tokens)); n++ {
		if s.lengths(tokens[len(tokens)-n:])&(1<<n) != 0 {
			return true
		}
	}
	return false
}

func begins(tokens []Token, phrase []word) bool {
	if len(phrase) > len(tokens) {
		return false
	}
	for i, w := range phrase {
		if tokens[i].word != w {
			return false
		}
	}
	return true
}
