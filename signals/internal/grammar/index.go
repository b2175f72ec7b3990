package grammar

import "math/bits"

// An index lists the patterns that can begin at a token, by its word and shape.
type index struct {
	byWord  [][]entry
	byShape [shapeCount][]entry
	shapes  shape
}

// An entry is a pattern, and what must follow its first token.
type entry struct {
	*pattern
	// next is the one word that can follow, or zero.
	next word
	// then holds everything that can follow, or is nil if that is not known.
	then *set
}

// admits is a quick test of the tokens after the first, which most tries fail.
func (e *entry) admits(after []Token) bool {
	switch {
	case e.next != 0:
		return len(after) > 0 && after[0].word == e.next
	case e.then != nil:
		return len(after) > 0 && e.then.mayBegin(&after[0])
	}
	return true
}

func (x *index) add(p *pattern) error {
	for i, s := range p.steps {
		switch s.op {
		case opOne, opOptional:
			var then *set
			if rest := p.steps[i+1:]; len(rest) > 0 && rest[0].op == opOne {
				then = rest[0].set
			}
			x.addSet(entry{pattern: p, then: then}, s.set)
			if s.op == opOne {
				return nil
			}
		case opClauseStart, opSentenceStart, opNot, opNotBehind, opAhead, opOpen:
		default:
			return errNoStart
		}
	}
	return errNoStart
}

func (x *index) addSet(e entry, s *set) {
	x.shapes |= s.shapes
	for shapes := s.shapes; shapes != 0; shapes &= shapes - 1 {
		list := &x.byShape[bits.TrailingZeros16(uint16(shapes))]
		*list = append(*list, e)
	}
	for _, phrase := range s.phrases {
		for int(phrase[0]) >= len(x.byWord) {
			x.byWord = append(x.byWord, nil)
		}
		list := &x.byWord[phrase[0]]
		if len(phrase) > 1 {
			*list = append(*list, entry{pattern: e.pattern, next: phrase[1]})
		} else {
			*list = append(*list, e)
		}
	}
}
