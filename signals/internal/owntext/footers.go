package owntext

import (
	"strings"
	"unicode"

	"openloops/signals/internal/phrase"
)

// It takes this many legal words to make a disclaimer, since people use them too.
const disclaimerPoints = 3

// dropFooters takes out what programs and lawyers add: mobile footers,
// gateway banners, disclaimers and list footers.
func (r *reader) dropFooters(lines []line) []line {
	kept := lines[:0]
	inFooter := false
	for len(lines) > 0 {
		paragraph := lines[:paragraphLength(lines)]
		lines = lines[len(paragraph):]
		first := paragraph[0]
		if inFooter && first.after != quote && first.opening&postscript == 0 {
			continue
		}
		points := 0
		if first.after == ruledLine && len(lines) == 0 {
			points = disclaimerPoints - 1
		}
		kept, inFooter = r.appendOwn(kept, paragraph, points)
		// What follows a disclaimer is more of the same, unless it heads the message.
		inFooter = inFooter && r.hasContent(kept)
	}
	return kept
}

func paragraphLength(lines []line) int {
	n := 1
	for n < len(lines) && lines[n].after == lineEnd && lines[n].opening&postscript == 0 {
		n++
	}
	return n
}

// appendOwn appends a paragraph's lines down to any disclaimer, and reports whether there was one.
func (r *reader) appendOwn(kept, paragraph []line, points int) (_ []line, found bool) {
	legalFrom, inBanner := -1, false
	for _, l := range paragraph {
		seen, n := r.footerWords(l)
		if inBanner = seen&banner != 0 || inBanner && r.warnings.In(r.text(l)) != 0 && r.words.In(r.text(l))&favour == 0; inBanner || r.isNoise(l) {
			seen |= banner
		}
		if points += n; n > 0 && legalFrom < 0 {
			legalFrom = len(kept)
		}
		r.pointsBelow = r.pointsBelow || seen&seeBelow != 0
		if seen&banner == 0 && !r.isMobileFooter(l) {
			kept = append(kept, l)
		} else if rest, found := r.afterBanner(l); found && seen&banner != 0 {
			kept = append(kept, rest)
		}
	}
	if legalFrom < 0 || points < disclaimerPoints {
		return kept, false
	}
	return kept[:legalFrom], true
}

// afterBanner returns a request that shares its line with a banner, or with words that are like one.
func (r *reader) afterBanner(l line) (rest line, found bool) {
	text, end := r.text(l), 0
	for _, set := range [...]*phrase.Set[meaning]{r.footers, r.warnings} {
		for hit := range set.All(text) {
			end = max(end, hit.End)
		}
	}
	stop := strings.Index(text[end:], ". ")
	if stop < 0 || r.words.In(text[end+stop:])&favour == 0 {
		return line{}, false
	}
	rest.start, rest.end = trim(r.body, l.start+end+stop+1, l.end)
	rest.after = l.after
	return r.withOpening(rest), true
}

// footerWords returns what a line's wording means, and its points as a disclaimer.
func (r *reader) footerWords(l line) (seen meaning, points int) {
	text := r.text(l)
	for hit := range r.footers.All(text) {
		seen |= hit.Value
		if hit.Value&disclaimer != 0 {
			points += disclaimerPoints
		} else if hit.Value&legalWord != 0 {
			points++
		}
	}
	if seen != 0 && endsWithQuestion(text) && (seen&banner == 0 || !r.isWarning(text)) { // as no disclaimer does, and few banners
		return seen & seeBelow, 0
	}
	return seen, points
}

// isWarning reports a line that starts as "CAUTION:" or "[EXTERNAL]" does.
func (r *reader) isWarning(text string) bool {
	label, _, found := strings.Cut(strings.Replace(text[:min(len(text), longestLabel)], "]", ":", 1), ":")
	return found && (label == strings.ToUpper(label) || r.warnings.Exact(trimOrnament(label)) != 0)
}

// isNoise knows a program's stock lines, and a classification such as "[Acme - Internal]".
func (r *reader) isNoise(l line) bool {
	if text := r.text(l); strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && len(text) < narrowWrap && r.words.In(text)&classification != 0 {
		return true
	}
	return l.opening&noise != 0 && strings.IndexFunc(r.rest(l), unicode.IsLetter) < 0
}

// isMobileFooter tells "Sent from my Galaxy S24" from "Sent from my other address, did it arrive?".
func (r *reader) isMobileFooter(l line) bool {
	if l.opening&mobileFooter == 0 {
		return false
	}
	device, _, _ := strings.Cut(r.rest(l), "<")
	device = strings.TrimRight(device, ". ")
	_, clause, _ := strings.Cut(device, ", ")
	goesOn := unicode.IsLower(firstRune(clause)) || strings.IndexByte(clause, ' ') == 1 || strings.ContainsAny(device, "?，？")
	return strings.Count(device, " ") <= 6 && width(device) <= narrowWrap && !goesOn ||
		len(device) <= widestWrap && r.words.In(device)&apology != 0
}
