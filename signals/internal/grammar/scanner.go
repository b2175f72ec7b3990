package grammar

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

const (
	// maxTokens cuts a sentence that never ends.
	maxTokens = 200
	// maxQuotation is how many bytes away a closing quote is looked for.
	maxQuotation = 400
	// maxWord is more bytes than any known word has.
	maxWord = 32
)

// Scanner reads a text a sentence at a time. Its buffers are reused.
type Scanner struct {
	// Tokens are the current sentence, which has at least one.
	Tokens []Token
	// NewLine is set when the sentence is the first on its line.
	NewLine bool

	grammar *Grammar
	text    string
	pos     int
	folded  []byte
	hit     Hit
	hits    []Hit
}

// Reset starts on a text.
func (s *Scanner) Reset(g *Grammar, text string) {
	s.grammar, s.text, s.pos = g, text, 0
}

// Next moves to the next sentence, and reports whether there is one.
func (s *Scanner) Next() bool {
	s.Tokens = s.Tokens[:0]
	s.NewLine = s.pos == 0
	for s.pos < len(s.text) && len(s.Tokens) < maxTokens {
		if s.scanPlainWord() {
			continue
		}
		r, size := runeAt(s.text, s.pos)
		switch {
		case r == ' ':
			s.scanSpace(size)
		case isHan(r):
			s.emit(s.grammar.han[r-firstHan], han, s.pos+size)
		case inWord(r):
			s.scanWord(r)
		case r == '\n' && len(s.Tokens) == 0:
			s.NewLine = true
			s.pos++
		case r == '\n' || s.scanMark(r, size) && len(s.Tokens) > 0:
			s.OpenAt(0)
			return true
		}
	}
	s.OpenAt(0)
	return len(s.Tokens) > 0
}

// Spelling returns token i folded, as far as that takes no copy: a word that
// the grammar does not know keeps its capitals. Marks, numbers, names and
// quotations are spelled by their kind.
func (s *Scanner) Spelling(i int) string {
	switch t := &s.Tokens[i]; {
	case t.shape&number != 0:
		return "<number>"
	case t.word != 0:
		return s.grammar.spellings[t.word]
	case t.shape&(unknown|capital) == unknown, t.shape&han != 0, t.shape&capital != 0 && i == 0:
		return s.text[t.Start:t.End]
	case t.shape&question != 0:
		return "?"
	case t.shape&stop != 0:
		return "."
	case t.shape&colon != 0:
		return ":"
	case t.shape&pause != 0:
		return ","
	case t.shape&money != 0:
		return "<money>"
	}
	return "<name>"
}

// EndsLine reports whether the sentence is the last on its line.
func (s *Scanner) EndsLine() bool { return s.pos >= len(s.text) || s.text[s.pos] == '\n' }

// Peek puts the next sentence in another scanner, and reports whether there is one.
func (s *Scanner) Peek(into *Scanner) bool {
	into.grammar, into.text, into.pos = s.grammar, s.text, s.pos
	return into.Next()
}

func (s *Scanner) emit(w word, shape shape, end int) {
	s.Tokens = append(s.Tokens, Token{Start: s.pos, End: end, word: w, shape: shape | spoken})
	s.pos = end
}

// emitMark drops a mark that starts a sentence, and merges it with one before it.
func (s *Scanner) emitMark(shape shape, end int) {
	last := len(s.Tokens) - 1
	switch {
	case last < 0:
		s.pos = end
	case s.Tokens[last].IsMark():
		s.Tokens[last].shape, s.Tokens[last].End, s.pos = shape, end, end
	default:
		s.Tokens, s.pos = append(s.Tokens, Token{Start: s.pos, End: end, shape: shape}), end
	}
}

// scanSpace takes a space between Chinese characters for the comma that it replaces.
func (s *Scanner) scanSpace(size int) {
	if last := len(s.Tokens) - 1; last >= 0 && s.Tokens[last].IsHan() {
		if next, _ := runeAt(s.text, s.pos+size); isHan(next) {
			s.emitMark(pause, s.pos+size)
			return
		}
	}
	s.pos += size
}

// scanPlainWord reads most English words: those in lower case before a space,
// which need no folding.
func (s *Scanner) scanPlainWord() bool {
	text, end := s.text, s.pos
	for end < len(text) && text[end]-'a' < 26 {
		end++
	}
	if end == s.pos || end == len(text) || text[end] != ' ' {
		return false
	}
	if words, known := s.grammar.words[text[s.pos:end]]; known {
		s.emitWords(words, 0, end)
	} else {
		s.emit(0, unknown, end)
	}
	s.pos++
	return true
}

func (s *Scanner) scanWord(first rune) {
	var shape shape
	if isDigit(first) {
		shape = number
	} else if unicode.IsUpper(first) {
		shape = capital
	}
	end := s.foldWord()
	words, known := s.grammar.words[string(s.folded)]
	if !known && shape != number {
		if owner, ok := bytes.CutSuffix(s.folded, []byte("'s")); ok {
			words, known = s.grammar.words[string(owner)]
		}
		if !known {
			shape |= unknown
		}
	}
	if !known {
		s.emit(0, shape, end)
		return
	}
	if s.grammar.common.hasFirst(words[0]) {
		shape &^= capital
	}
	s.emitWords(words, shape, end)
}

func (s *Scanner) emitWords(words []word, shape shape, end int) {
	for _, w := range words {
		s.Tokens = append(s.Tokens, Token{Start: s.pos, End: end, word: w, shape: shape | spoken})
		shape = 0
	}
	s.pos = end
}

// foldWord puts the word at s.pos in s.folded, and returns its end.
func (s *Scanner) foldWord() int {
	text, folded, i := s.text, s.folded[:0], s.pos
	for before := rune(0); ; {
		run := i
		for i < len(text) && text[i]-'a' < 26 {
			i++
		}
		if i > run {
			folded, before = append(folded, text[run:min(i, run+maxWord)]...), rune(text[i-1])
		}
		r, size := runeAt(text, i)
		if r == ' ' {
			break
		}
		if !inWord(r) {
			if after, _ := runeAt(text, i+size); !joins(before, r, after) {
				break
			}
			if r == '?' {
				r = '\''
			}
		}
		folded = utf8.AppendRune(folded[:min(len(folded), maxWord)], unicode.ToLower(r))
		before, i = r, i+size
	}
	s.folded = folded
	return i
}
