package owntext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isDetail reports a line with a title, a firm or a way to reach someone.
func (r *reader) isDetail(l line) bool {
	text := r.text(l)
	if len(text) > 2*widestWrap || r.isProse(l) {
		return false
	}
	return hasPhone(text) || hasAddress(text) || strings.Contains(text, "|") ||
		isURL(lastWord(text)) || r.words.In(text)&affiliation != 0
}

// isProse reports a line that reads as a sentence.
func (r *reader) isProse(l line) bool {
	text := r.text(l)
	if endsWithQuestion(text) {
		return true
	}
	small, capital, run, longestRun := 0, 0, 0, 0
	for word := range strings.FieldsSeq(text) {
		if first := firstRune(word); unicode.IsUpper(first) {
			capital++
		} else if unicode.IsLower(first) && !strings.ContainsAny(word, "@/:") {
			small++
		}
	}
	for _, c := range text {
		if run++; !isWide(c) {
			run = 0
		}
		longestRun = max(longestRun, run)
	}
	if longestRun > 0 {
		labelled := hasLabel(text) || r.words.In(text[max(0, len(text)-12):])&affiliation != 0
		return endsSentence(text) || longestRun >= 7 && !labelled
	}
	return small > capital && small >= 3 || small >= capital && small > 0 && endsSentence(text)
}

// cutTitle returns the name in "Ann Lee | Director".
func cutTitle(text string) (name string, titled bool) {
	if name, _, titled = strings.Cut(text, "|"); !titled {
		name, _, titled = strings.Cut(text, "｜")
	}
	return name, titled
}

// nameWords returns how many words text has if it could be a name, and else 0.
// A Chinese name, surname and given name, counts as two.
func (r *reader) nameWords(text string) (words int) {
	if len(text) > 48 {
		return 0
	}
	text = strings.Trim(text, "-~*– ")
	if strings.HasSuffix(text, ".") && len(lastWord(text)) > 3 {
		return 0
	}
	for word := range strings.FieldsSeq(text) {
		first := firstRune(word)
		switch {
		case strings.ContainsAny(word, "0123456789?!:@/，。？！："):
			return 0
		case isWide(first):
			if start, _ := r.words.Prefix(word); words == 0 && (utf8.RuneCountInString(word) > 3 || start&surname == 0) {
				return 0
			}
			words++
		case unicode.IsLower(first) && word != text && r.words.Exact(word)&nameParticle == 0:
			return 0
		case words == 0 && !unicode.IsLetter(first):
			return 0
		}
		words++
	}
	if words > 5 || endsWithComma(text) {
		return 0
	}
	return words
}
