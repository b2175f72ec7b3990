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
	// shapes and words admit all that can follow, and little else: words has a bit
	// for the low byte of each. They are here so that most tries read nothing more.
	shapes shape
	words  [4]uint64
}

// entryOf makes an entry for what a set may begin with, or for anything if it is nil.
func entryOf(p *pattern, then *set) entry {
	if then == nil {
		return entry{pattern: p, shapes: ^shape(0)}
	}
	e := entry{pattern: p, shapes: then.shapes}
	for i, firsts := range then.firsts {
		e.words[i%len(e.words)] |= firsts
	}
	return e
}

// admits is a quick test of the second token, which most tries fail.
func (e *entry) admits(second *Token) bool {
	return uint64(e.shapes&second.shape)|e.words[second.word/64%4]>>(second.word%64)&1 != 0
}

func (x *index) add(p *pattern) error {
	for i, s := range p.steps {
		switch s.op {
		case opOne, opOptional:
			x.addSet(entryOf(p, beginnings(p.steps[i+1:])), s.set)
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
		if n := len(*list); n == 0 || (*list)[n-1].pattern != e.pattern {
			*list = append(*list, entry{pattern: e.pattern})
		}
		if last := &(*list)[len(*list)-1]; len(phrase) > 1 {
			last.words[phrase[1]/64%4] |= 1 << (phrase[1] % 64)
		} else {
			last.shapes |= e.shapes
			for i, words := range e.words {
				last.words[i] |= words
			}
		}
	}
}
