package owntext

import (
	"slices"
	"strings"
	"unicode"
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
		(strings.HasPrefix(r.body[l.start:], "-- ") || len(block) == 0 || !r.isProse(block[0]) && !r.asks(block))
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
	details := r.countDetails(block)
	closes := !atTop || endsWithComma(r.text(signOff))
	if closes && details > 0 && r.nameWords(first) > 0 && !r.isProse(block[1]) {
		return !r.asks(block)
	}
	return (details > 0 || !atTop) && !r.goesOn(block, closes)
}

// startsBareSignature finds a name and its details with no sign-off above them.
func (r *reader) startsBareSignature(above []line, l line, block []line) bool {
	if len(block) == 0 || l.end-l.start > widestWrap || l.opening&signOff != 0 {
		return false
	}
	name, titled := cutTitle(r.text(l))
	words := r.nameWords(name)
	apart := l.after != lineEnd
	if words == 0 || words == 1 && !apart || !r.hasContent(above) || endsWithColon(r.text(above[len(above)-1])) {
		return false
	}
	firm := apart && words > 1 && block[0].after == lineEnd && r.nameWords(r.text(block[0])) > 0 && !isWide(firstRune(r.text(l)))
	if !firm && !titled && !r.isDetail(block[0]) {
		return false
	}
	if words > 1 && (titled && len(block) <= 2 || apart && r.countDetails(block) > 1) {
		return !r.asks(block)
	}
	return !r.goesOn(block, true)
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
	return r.asks(block)
}

// asks reports a plain request in a block. Losing one is worse than keeping a signature.
func (r *reader) asks(block []line) bool {
	return slices.ContainsFunc(block, func(l line) bool { return r.words.In(r.text(l))&(favour|slogan) == favour })
}

// countDetails counts the details above a block's first sentence.
func (r *reader) countDetails(block []line) (n int) {
	for _, l := range block {
		if r.isProse(l) {
			break
		} else if r.isDetail(l) {
			n++
		}
	}
	return n
}

// hasContent reports whether lines hold more than a greeting.
func (r *reader) hasContent(lines []line) bool {
	if len(lines) != 1 {
		return len(lines) > 1
	}
	text := r.text(lines[0])
	return len(text) > 32 || !endsWithComma(text) && !endsWithColon(text)
}
