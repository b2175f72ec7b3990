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

// admits is a quick test of the second token, which most tries fail.
func (e *entry) admits(second *Token) bool {
	if e.next != 0 {
		return second.word == e.next
	}
	return e.then == nil || e.then.mayBegin(second)
}

func (x *index) add(p *pattern) error {
	for i, s := range p.steps {
		switch s.op {
		case opOne, opOptional:
			x.addSet(entry{pattern: p, then: beginnings(p.steps[i+1:])}, s.set)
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

// beginnings returns a set that mayBegin whatever the steps match, or nil if
// they can begin with anything or match nothing.
func beginnings(steps []step) *set {
	if len(steps) > 0 && steps[0].op == opOne {
		return steps[0].set
	}
	all := &set{}
	for _, s := range steps {
		switch s.op {
		case opOne, opAhead:
			return all.mayBeginAs(s.set)
		case opOptional:
			all.mayBeginAs(s.set)
		case opClauseEnd, opSentenceEnd:
			all.shapes |= marks
			return all
		case opNot, opNotBehind, opOpen, opClose:
		default:
			return nil
		}
	}
	return nil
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
