package grammar

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	errNoLabel = errors.New(`no "= label" comes before it`)
	errNoStart = errors.New("it must begin with a word, a class or a shape")
)

type pattern struct {
	steps []step
	label int
}

type step struct {
	op  op
	set *set
}

type op uint8

const (
	opOne op = iota
	opOptional
	opNot
	opAhead
	opNotBehind
	opClauseGap
	opSentenceGap
	opClauseRest
	opSentenceRest
	opClauseStart
	opSentenceStart
	opClauseEnd
	opSentenceEnd
	opOpen
	opClose
	opEcho
)

var symbols = map[string]op{
	"..": opClauseGap, "...": opSentenceGap, ">": opClauseRest, ">>": opSentenceRest,
	"^": opClauseStart, "^^": opSentenceStart, "$": opClauseEnd, "$$": opSentenceEnd,
	"{": opOpen, "}": opClose, "ECHO": opEcho,
}

var shapeNames = map[string]shape{
	"_": spoken, "CAP": capital, "UNKNOWN": unknown, "NUM": number, "MONEY": money, "HAN": han, "QUOTE": quotation,
	"AT": at, "COLON": colon, "QM": question, "STOP": stop, ",": pause,
}

// maxRepeats is how often "x*" takes x.
const maxRepeats = 4

type compiler struct {
	*lexicon
	// sets holds classes under "@name", and other alternatives under their text.
	sets map[string]*set
}

func (c *compiler) class(name string) *set {
	if c.sets["@"+name] == nil {
		c.sets["@"+name] = &set{}
	}
	return c.sets["@"+name]
}

func (c *compiler) defineClasses(entries []string) error {
	for _, entry := range entries {
		name, members, found := strings.Cut(entry, ":")
		if !found {
			return fmt.Errorf("class %q: no colon after its name", entry)
		}
		if err := c.fill(c.class(name), members, ","); err != nil {
			return fmt.Errorf("class %s: %w", name, err)
		}
	}
	for _, class := range c.sets {
		class.seal()
	}
	return nil
}

func (c *compiler) fill(s *set, members, separator string) error {
	for member := range strings.SplitSeq(members, separator) {
		switch member = strings.TrimSpace(member); {
		case member == "":
			return errors.New("an alternative is empty")
		case member[0] == '@' && c.sets[member] != nil:
			s.include(c.sets[member])
		case isPhrase(member):
			s.phrases = append(s.phrases, c.learn(member))
		case shapeNames[member] != 0:
			s.shapes |= shapeNames[member]
		default:
			return fmt.Errorf("%q is not a phrase, a shape or an earlier class", member)
		}
	}
	return nil
}

// isPhrase refuses capitals and syntax, which no folded token could match.
func isPhrase(text string) bool {
	for _, b := range []byte(text) {
		if b < utf8.RuneSelf && !unicode.IsLower(rune(b)) && !isDigit(rune(b)) && strings.IndexByte(" '.+", b) < 0 {
			return false
		}
	}
	return !strings.Contains(text, "..")
}

func (c *compiler) steps(rule string) ([]step, error) {
	steps := make([]step, 0, 6)
	for rule != "" {
		var field string
		field, rule = cutField(rule)
		if op, ok := symbols[field]; ok {
			steps = append(steps, step{op: op})
			continue
		}
		op, times, alternatives := cutOperator(field)
		s, err := c.alternatives(alternatives)
		if err != nil {
			return nil, err
		}
		for range times {
			steps = append(steps, step{op, s})
		}
	}
	return steps, nil
}

// cutField splits at the first space outside brackets.
func cutField(rule string) (field, rest string) {
	inside := false
	for i := range len(rule) {
		switch rule[i] {
		case '(', ')':
			inside = rule[i] == '('
		case ' ':
			if !inside {
				return rule[:i], strings.TrimLeft(rule[i:], " ")
			}
		}
	}
	return rule, ""
}

func cutOperator(field string) (op op, times int, rest string) {
	switch last := len(field) - 1; {
	case strings.HasPrefix(field, "<!"):
		return opNotBehind, 1, field[2:]
	case field[0] == '!':
		return opNot, 1, field[1:]
	case field[0] == '&':
		return opAhead, 1, field[1:]
	case field[last] == '?':
		return opOptional, 1, field[:last]
	case field[last] == '*':
		return opOptional, maxRepeats, field[:last]
	}
	return opOne, 1, field
}

func (c *compiler) alternatives(text string) (*set, error) {
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = text[1 : len(text)-1]
	}
	if s := c.sets[text]; s != nil {
		return s, nil
	}
	s := &set{}
	if err := c.fill(s, text, "|"); err != nil {
		return nil, err
	}
	s.seal()
	c.sets[text] = s
	return s, nil
}
