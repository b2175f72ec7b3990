package grammar

import (
	"unicode"
	"unicode/utf8"
)

// Token is one word, character or mark, at bytes Start to End of the text. The
// words that a contraction stands for share its bytes.
type Token struct {
	Start, End int
	word       word
	shape      shape
	opens      opening
}

// IsMark reports whether the token is punctuation.
func (t Token) IsMark() bool { return t.shape&spoken == 0 }

// IsHan reports whether the token is a Chinese character.
func (t Token) IsHan() bool { return t.shape&han != 0 }

// IsLeadIn reports whether the token only leads in to its clause, like "also".
func (t Token) IsLeadIn() bool { return t.shape&leading != 0 }

type shape uint16

const (
	// spoken is every token but punctuation.
	spoken shape = 1 << iota
	capital
	unknown
	number
	money
	han
	quotation
	at
	pause
	colon
	question
	stop
	leading
	shapeCount = iota

	marks = pause | question | stop
)

// opening is what a token can be the start of.
type opening uint8

const (
	nothing opening = iota
	clause
	sentence
)

// runeAt returns the folded character at a byte, and a line end past the text.
func runeAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return '\n', 0
	}
	if text[i] < utf8.RuneSelf {
		return rune(text[i]), 1
	}
	switch r, size = utf8.DecodeRuneInString(text[i:]); {
	case '！' <= r && r <= '～':
		r -= '！' - '!'
	case r == '’', r == '‘', r == '´', r == 'ʼ':
		r = '\''
	case r == '\u00a0', r == '\u3000':
		r = ' '
	case r == '﹖':
		r = '?'
	}
	return r, size
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r)
	}
	return !isHan(r) && unicode.IsLetter(r)
}

// joins reports whether a mark between two characters is inside a word, as in
// "don't", "3:30", "plan.pdf" and "sam@example.com".
func joins(before, mark, after rune) bool {
	switch mark {
	case '\'', '@', '_':
		return inWord(after)
	case '.':
		return inWord(after) && (!unicode.IsUpper(after) || unicode.IsUpper(before))
	case ',', ':':
		return isDigit(before) && isDigit(after)
	case '?': // an apostrophe lost to the wrong charset
		return unicode.IsLetter(before) && unicode.IsLower(after)
	}
	return false
}

// closingQuote returns the mark that ends a quotation opened by r, if r opens one.
func closingQuote(r rune) string {
	switch r {
	case '"':
		return `"`
	case '“':
		return "”"
	case '「':
		return "」"
	case '『':
		return "』"
	case '《':
		return "》"
	case '«':
		return "»"
	}
	return ""
}
