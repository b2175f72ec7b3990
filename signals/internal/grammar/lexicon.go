package grammar

import (
	"strings"
	"unicode/utf8"
)

// word numbers a word or character that the source uses. Zero is any other.
type word uint16

// The block of common Chinese characters, which are looked up without hashing.
const firstHan, lastHan = 0x4E00, 0x9FFF

func isHan(r rune) bool { return firstHan <= r && r <= lastHan }

type lexicon struct {
	// words maps a folded spelling to what it stands for: "lmk" is three words.
	words    map[string][]word
	han      []word
	variants []string
	// spellings has an entry for each word, and a blank one for zero.
	spellings []string
}

func newLexicon(variants, spellings []string) lexicon {
	l := lexicon{words: make(map[string][]word, 4096), han: make([]word, lastHan-firstHan+1), variants: variants, spellings: []string{""}}
	for _, entry := range spellings {
		standard, others, _ := strings.Cut(entry, ":")
		phrase := l.learn(standard)
		for other := range strings.SplitSeq(others, ",") {
			l.words[strings.TrimSpace(other)] = phrase
		}
	}
	return l
}

// learn returns the words of a phrase, numbering those that are new.
func (l *lexicon) learn(phrase string) []word {
	if words, known := l.words[phrase]; known {
		return words
	}
	words := make([]word, 0, 4)
	for phrase != "" {
		r, size := utf8.DecodeRuneInString(phrase)
		switch {
		case r == ' ':
		case isHan(r):
			words = append(words, l.learnHan(r))
		default:
			if size = strings.IndexFunc(phrase, func(r rune) bool { return r == ' ' || isHan(r) }); size < 0 {
				size = len(phrase)
			}
			words = append(words, l.learnWord(phrase[:size])...)
		}
		phrase = phrase[size:]
	}
	return words
}

func (l *lexicon) learnHan(r rune) word {
	if l.han[r-firstHan] == 0 {
		l.han[r-firstHan] = l.number(string(r))
	}
	return l.han[r-firstHan]
}

func (l *lexicon) learnWord(spelling string) []word {
	words, known := l.words[spelling]
	if !known {
		words = []word{l.number(spelling)}
		l.words[spelling] = words
	}
	return words
}

func (l *lexicon) number(spelling string) word {
	l.spellings = append(l.spellings, spelling)
	return word(len(l.spellings) - 1)
}

// foldVariants runs last, so that a variant that the source uses keeps its own number.
func (l *lexicon) foldVariants() {
	for _, line := range l.variants {
		for pair := range strings.FieldsSeq(line) {
			variant, size := utf8.DecodeRuneInString(pair)
			standard, _ := utf8.DecodeRuneInString(pair[size:])
			if isHan(variant) && isHan(standard) && l.han[variant-firstHan] == 0 {
				l.han[variant-firstHan] = l.learnHan(standard)
			}
		}
	}
}
