package owntext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestSignature bounds, in lines, how far a signature's shape is checked.
const longestSignature = 16

// dropSignatures takes out each signature, down to a P.S. or a quote.
func (r *reader) dropSignatures(lines []line) []line {
	kept := lines[:0]
	for len(lines) > 0 {
		l, below := lines[0], lines[1:]
		block := below[:blockLength(below[:min(len(below), longestSignature)])]
		switch {
		case r.startsMarkedSignature(l, block), r.startsBareSignature(kept, l, block):
			below = below[blockLength(below):]
		case r.isSignOff(l):
			if r.signs(kept, l, block) {
				below = below[blockLength(below):]
			}
			kept = append(kept, l)
		case !isSignatureMark(r.text(l)):
			kept = append(kept, l)
		}
		lines = below
	}
	return kept
}

func blockLength(lines []line) int {
	for i, l := range lines {
		if l.after == quote || l.opening&postscript != 0 {
			return i
		}
	}
	return len(lines)
}

// startsMarkedSignature finds the "-- " of RFC 3676 §4.3. HTML loses the
// space, and without it the dashes may only be dividing prose.
func (r *reader) startsMarkedSignature(l line, block []line) bool {
	return isSignatureMark(r.text(l)) &&
		(strings.HasPrefix(r.body[l.start:], "-- ") || len(block) == 0 || !r.isProse(block[0]))
}

// isSignOff reports a line such as "Best regards," or "Thanks, Ann".
func (r *reader) isSignOff(l line) bool {
	if l.opening&signOff == 0 {
		return false
	}
	name := r.signOffName(l)
	return name == "" || r.nameWords(name) > 0
}

func (r *reader) signOffName(l line) string {
	return strings.TrimFunc(r.rest(l), func(c rune) bool { return c == ' ' || c == '~' || unicode.IsPunct(c) && c != '?' && c != '？' })
}

// signs reports whether the block below a sign-off is a signature.
func (r *reader) signs(above []line, signOff line, block []line) bool {
	if len(block) == 0 {
		return false
	}
	first, atTop := r.text(block[0]), !r.hasContent(above)
	if r.nameWords(first) == 0 && !r.isDetail(block[0]) {
		return false
	}
	if len(block) == 1 { // "Thanks!" and then "Approved" is an answer
		return !atTop || r.signOffName(signOff) == "" && endsWithComma(r.text(signOff))
	}
	details := slices.ContainsFunc(block, r.isDetail)
	if !atTop && details && r.nameWords(first) > 0 && !r.isProse(block[1]) {
		return true
	}
	return (details || !atTop) && !r.goesOn(block, !atTop)
}

// startsBareSignature finds a name and its details with no sign-off above them.
func (r *reader) startsBareSignature(above []line, l line, block []line) bool {
	if len(block) == 0 || l.end-l.start > widestWrap || l.opening&signOff != 0 {
		return false
	}
	words := r.nameWords(r.text(l))
	apart := l.after != lineEnd
	if words == 0 || words == 1 && !apart || !r.hasContent(above) || endsWithColon(r.text(above[len(above)-1])) {
		return false
	}
	firm := apart && words > 1 && block[0].after == lineEnd && r.nameWords(r.text(block[0])) > 0 && !isWide(firstRune(r.text(l)))
	return (firm || r.isDetail(block[0])) && !r.goesOn(block, apart)
}

// goesOn reports whether the sender has more to say in a block. Advertising
// does not count, nor, if mottoes are allowed, a line set close under another.
func (r *reader) goesOn(block []line, mottoes bool) bool {
	for i, l := range block {
		motto := mottoes && i > 0 && l.after == lineEnd && !r.isProse(block[i-1])
		if !motto && r.isProse(l) && r.words.In(r.text(l))&slogan == 0 {
			return true
		}
	}
	return false
}

// hasContent reports whether lines hold more than a greeting.
func (r *reader) hasContent(lines []line) bool {
	if len(lines) != 1 {
		return len(lines) > 1
	}
	text := r.text(lines[0])
	return len(text) > 32 || !endsWithComma(text) && !endsWithColon(text)
}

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
		first, size := utf8.DecodeRuneInString(word)
		switch {
		case strings.ContainsAny(word, "0123456789?!:@/，。？！："):
			return 0
		case isWide(first):
			if words == 0 && (utf8.RuneCountInString(word) > 4 || r.words.Exact(word[:size])&surname == 0) {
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
