package grammar

import "math/bits"

// Hit is a place where a pattern matches: the tokens from From up to To.
type Hit struct {
	Label    int
	From, To int
}

// Overlaps reports whether two hits share a token.
func (h Hit) Overlaps(other Hit) bool { return h.From < other.To && other.From < h.To }

// Gaps are bounded, which keeps matching linear in the length of the text.
const maxClauseGap, maxSentenceGap = 14, 40

// Match returns the hits in the current sentence, in the order in which their
// patterns begin. They are valid until the next call.
func (s *Scanner) Match() []Hit { return s.matchLayer(&s.grammar.primary) }

// MatchSecondary is Match for the labels that the Source calls secondary.
func (s *Scanner) MatchSecondary() []Hit { return s.matchLayer(&s.grammar.secondary) }

// matchLayer tries each pattern only at the tokens that can begin it.
func (s *Scanner) matchLayer(l *layer) []Hit {
	s.hits = s.hits[:0]
	for i := range s.Tokens {
		t := &s.Tokens[i]
		for opens := range t.opens + 1 {
			x := &l[opens]
			if int(t.word) < len(x.byWord) && len(x.byWord[t.word]) > 0 {
				s.try(x.byWord[t.word], i)
			}
			for shapes := t.shape & x.shapes; shapes != 0; shapes &= shapes - 1 {
				s.try(x.byShape[bits.TrailingZeros16(uint16(shapes))], i)
			}
		}
	}
	return s.hits
}

func (s *Scanner) try(entries []entry, i int) {
	second := &Token{shape: stop}
	if i+1 < len(s.Tokens) {
		second = &s.Tokens[i+1]
	}
	var tried *pattern // a pattern may have an entry for each optional step
	for n := range entries {
		e := &entries[n]
		if !e.admits(second) || e.pattern == tried {
			continue
		}
		tried = e.pattern
		s.hit = Hit{Label: e.label, From: i, To: -1}
		if s.match(e.steps, i) && s.hit.From < s.hit.To {
			s.hits = append(s.hits, s.hit)
		}
	}
}

// match reports whether the steps fit from token i on, and records where in s.hit.
func (s *Scanner) match(steps []step, i int) bool {
	for n, step := range steps {
		rest := steps[n+1:]
		switch step.op {
		case opOne, opOptional:
			if s.matchSet(step.set, rest, i) {
				return true
			}
			if step.op == opOne {
				return false
			}
		case opClauseGap:
			return s.matchGap(rest, i, min(i+maxClauseGap, s.clauseEnd(i)))
		case opSentenceGap:
			return s.matchGap(rest, i, min(i+maxSentenceGap, len(s.Tokens)))
		case opOpen:
			s.hit.From = i
		case opClose:
			matched := s.match(rest, i)
			s.hit.To = i
			return matched
		default:
			var ok bool
			if i, ok = s.pass(step, i); !ok {
				return false
			}
		}
	}
	s.hit.To = i
	return true
}

// matchSet tries the longest member first.
func (s *Scanner) matchSet(set *set, rest []step, i int) bool {
	if i == len(s.Tokens) || !set.mayBegin(&s.Tokens[i]) {
		return false
	}
	for lengths := set.lengths(s.Tokens[i:]); lengths != 0; {
		n := bits.Len32(lengths) - 1
		if s.match(rest, i+n) {
			return true
		}
		lengths &^= 1 << n
	}
	return false
}

// matchGap tries the shortest gap first.
func (s *Scanner) matchGap(rest []step, from, to int) bool {
	for i := from; i <= to; i++ {
		if len(rest) > 0 && rest[0].op == opOne && (i == len(s.Tokens) || !rest[0].set.mayBegin(&s.Tokens[i])) {
			continue
		}
		if s.match(rest, i) {
			return true
		}
	}
	return false
}

// pass takes a step that involves no choice, and returns the token after it.
func (s *Scanner) pass(step step, i int) (next int, ok bool) {
	end := len(s.Tokens)
	switch step.op {
	case opNot:
		return i, step.set.lengths(s.Tokens[i:]) == 0
	case opAhead:
		return i, step.set.lengths(s.Tokens[i:]) != 0
	case opNotBehind:
		return i, !step.set.ends(s.Tokens[:i])
	case opClauseRest:
		return s.beforeTurn(i, min(s.clauseEnd(i)+1, end)), true
	case opSentenceRest:
		return s.beforeTurn(i, end), true
	case opClauseStart:
		return i, i < end && s.Tokens[i].opens != nothing
	case opSentenceStart:
		return i, i < end && s.Tokens[i].opens == sentence
	case opClauseEnd:
		return min(i+1, end), i == end || s.Tokens[i].IsMark()
	case opSentenceEnd:
		return end, i == end || i == end-1 && s.Tokens[i].IsMark()
	default:
		return i + 1, i < end && (s.same(i, i-2) || s.same(i, i-3) && s.same(i+1, i-2))
	}
}

func (s *Scanner) clauseEnd(i int) int {
	for i < len(s.Tokens) && !s.Tokens[i].IsMark() {
		i++
	}
	return i
}

func (s *Scanner) beforeTurn(i, end int) int {
	for turn := s.grammar.turn; i < end && turn.lengths(s.Tokens[i:]) == 0; {
		i++
	}
	return i
}

func (s *Scanner) same(i, j int) bool {
	if j < 0 || i >= len(s.Tokens) {
		return false
	}
	a, b := s.Tokens[i], s.Tokens[j]
	return !a.IsMark() && s.text[a.Start:a.End] == s.text[b.Start:b.End]
}
