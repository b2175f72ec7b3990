package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanMark reads what is not a word, and reports whether it ends the sentence.
func (s *Scanner) scanMark(r rune, size int) (ends bool) {
	end := s.pos + size
	next, _ := runeAt(s.text, end)
	switch r {
	case '.', '!', '?', '。', '…':
		return s.scanStop(r, end)
	case ',', ';', '(', ')', '—', '–', '、', '~', '【', '】':
		s.emitMark(pause, end)
	case ':':
		s.emitMark(pause|colon, end)
	case '-':
		if last := len(s.Tokens) - 1; last >= 0 && s.Tokens[last].End == s.pos && inWord(next) && !s.Tokens[last].IsMark() {
			s.pos = end // a hyphen
		} else {
			s.emitMark(pause, end)
		}
	case '@':
		s.emit(0, at, end)
	case '$', '£', '€', '¥', '￥':
		s.emit(0, money, end)
	default:
		if closing := closingQuote(r); closing != "" {
			return s.scanQuotation(closing, end)
		}
		s.emitWords(s.grammar.words[s.text[s.pos:end]], 0, end) // "+", "&", an emoji
	}
	return false
}

func (s *Scanner) scanStop(first rune, end int) (ends bool) {
	abbreviated := first == '.' && s.afterAbbreviation()
	asks := first == '?'
	for {
		r, size := runeAt(s.text, end)
		if r != '.' && r != '!' && r != '?' && r != '。' && r != '…' {
			break
		}
		// ".?" is mostly a full stop and a no-break space lost to the wrong charset.
		asks = asks || r == '?' && (first != '.' || abbreviated || end > s.pos+1)
		end += size
	}
	switch next, _ := runeAt(s.text, end); {
	case asks && next == ')' && strings.HasSuffix(s.text[:s.pos], "("), abbreviated && end == s.pos+1:
		s.pos = end
		return false
	case asks:
		s.emitMark(question, end)
	default:
		s.emitMark(stop, end)
	}
	return true
}

func (s *Scanner) afterAbbreviation() bool {
	last := len(s.Tokens) - 1
	if last < 0 || s.Tokens[last].End != s.pos {
		return false
	}
	t := &s.Tokens[last]
	isInitial := t.shape&capital != 0 && t.End-t.Start == 1 && (last == 0 || s.Tokens[last-1].shape&capital != 0)
	return isInitial || s.grammar.abbreviation.mayBegin(t)
}

// scanQuotation makes one token of quoted words: they are someone else's.
func (s *Scanner) scanQuotation(closing string, inside int) (ends bool) {
	ahead := s.text[inside:min(inside+maxQuotation, len(s.text))]
	quoted, _, closed := strings.Cut(ahead, closing)
	before, _ := utf8.DecodeLastRuneInString(s.text[:s.pos])
	if !closed || strings.Contains(quoted, "\n") || closing == `"` && isDigit(before) { // inches
		s.pos = inside
		return false
	}
	s.emit(0, quotation, inside+len(quoted)+len(closing))
	last, _ := utf8.DecodeLastRuneInString(quoted)
	next, _ := runeAt(s.text, s.pos+1)
	return last == '。' || strings.ContainsRune(".!?", last) && unicode.IsUpper(next)
}
