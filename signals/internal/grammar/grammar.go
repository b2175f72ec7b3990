// Package grammar splits text into sentences of tokens and finds patterns in
// them. It knows no language: words, classes and patterns come from a [Source].
//
// A token is a word, a number, one Chinese character, a whole quotation or a
// punctuation mark. Letter case, apostrophe styles, full-width forms and the
// listed spellings are folded away, and each token keeps its place in the text.
//
// # Patterns
//
// A pattern is a series of these, separated by spaces:
//
//	word  请查收     those tokens
//	a|b  (a|b c)   any one of the alternatives; brackets allow spaces
//	@name          any member of a class; also as an alternative
//	x?  x*         x or nothing; x up to four times
//	!x  &x  <!x    x does not come next; x comes next; x did not come last
//	_              any one word
//	..  ...        a few words within the clause; within the sentence
//	>  >>          the rest of the clause; of the sentence
//	^  ^^          the start of a clause; of the sentence
//	$  $$          the end of a clause; of the sentence, with its mark
//	{ }            report only what is between these
//	ECHO           the word before the previous token, again: 行不行
//
// These stand for a token by its shape: CAP (capitalised word), UNKNOWN (a word
// that is in no pattern or class), NUM, MONEY, HAN, QUOTE, AT (@), COLON, QM
// (question mark), STOP (any other end of a sentence) and "," (a comma, colon,
// dash, semicolon, bracket, or a space between Chinese characters).
//
// Five classes steer the engine. After a "lead-in" ("also", "那") a clause is still
// at its start, and after a "joiner" ("but") a new one starts. > and >> stop
// before a "turn" ("and please"). The full stop of an "abbreviation" ends no
// sentence, and a "common" word is never CAP.
package grammar

import (
	"fmt"
	"strings"
)

// Source is a grammar as text, one entry a string.
type Source struct {
	// Spellings read "you: u, ya": the standard form, then what is folded to it.
	Spellings []string
	// Variants hold pairs of characters, "請请 嗎吗": the first is folded to the second.
	Variants []string
	// Classes read "name: word, two words, @earlier-class". Entries of one name add up.
	Classes []string
	// Rules are patterns. One that reads "= label" labels those after it.
	Rules []string
	// Secondary picks the labels that MatchSecondary looks for in place of Match.
	// A reader can leave them out of most sentences.
	Secondary func(label string) bool
}

// Grammar is a compiled Source. It is safe for concurrent use.
type Grammar struct {
	// Labels are the headings of the rules, which Hit.Label indexes.
	Labels []string

	lexicon
	leadIn, joiner, turn, abbreviation, common *set
	primary, secondary                         layer
}

// A layer has an index of the patterns that need no opening, a clause's and a sentence's.
type layer [sentence + 1]index

// Compile checks a source and prepares it for matching.
func Compile(src Source) (*Grammar, error) {
	g := &Grammar{lexicon: newLexicon(src.Variants, src.Spellings)}
	c := compiler{lexicon: &g.lexicon, sets: map[string]*set{}}
	if err := c.defineClasses(src.Classes); err != nil {
		return nil, err
	}
	g.leadIn, g.joiner, g.turn = c.class("lead-in"), c.class("joiner"), c.class("turn")
	g.abbreviation, g.common = c.class("abbreviation"), c.class("common")
	var into *layer
	for _, rule := range src.Rules {
		if label, ok := strings.CutPrefix(rule, "= "); ok {
			g.Labels, into = append(g.Labels, label), &g.primary
			if src.Secondary != nil && src.Secondary(label) {
				into = &g.secondary
			}
			continue
		}
		if err := into.add(&c, rule, len(g.Labels)-1); err != nil {
			return nil, fmt.Errorf("pattern %q: %w", rule, err)
		}
	}
	g.foldVariants()
	return g, nil
}

func (l *layer) add(c *compiler, rule string, label int) error {
	if label < 0 {
		return errNoLabel
	}
	steps, err := c.steps(rule)
	if err != nil {
		return err
	}
	p := &pattern{steps: steps, label: label}
	switch steps[0].op {
	case opSentenceStart:
		return l[sentence].add(p)
	case opClauseStart:
		return l[clause].add(p)
	}
	return l[nothing].add(p)
}
