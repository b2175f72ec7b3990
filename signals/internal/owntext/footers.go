package owntext

import "strings"

// dropFooters takes out what programs and lawyers add: mobile footers,
// gateway banners, disclaimers and list footers.
func (r *reader) dropFooters(lines []line) []line {
	kept := lines[:0]
	inFooter := false
	for len(lines) > 0 {
		paragraph := lines[:paragraphLength(lines)]
		lines = lines[len(paragraph):]
		if first := paragraph[0]; first.after == quote || first.opening&postscript != 0 && !isSmallPrint(r.text(first)) {
			inFooter = false
		}
		if inFooter {
			continue
		}
		var found bool
		kept, found = r.appendOwn(kept, paragraph)
		// What follows a disclaimer is more of the same, unless it heads the message.
		inFooter = found && r.hasContent(kept)
	}
	return kept
}

// isSmallPrint tells a disclaimer's next paragraph from an afterthought.
func isSmallPrint(text string) bool { return len(text) > 300 }

func paragraphLength(lines []line) int {
	n := 1
	for n < len(lines) && lines[n].after == lineEnd && lines[n].opening&postscript == 0 {
		n++
	}
	return n
}

// appendOwn appends a paragraph's lines down to any disclaimer, and reports
// whether there was one. People use legal words too, so it takes two of them,
// or one under a ruled line.
func (r *reader) appendOwn(kept, paragraph []line) (_ []line, found bool) {
	legalFrom, points := -1, 0
	if paragraph[0].after == ruledLine {
		points = 1
	}
	for _, l := range paragraph {
		var seen meaning
		for hit := range r.footers.All(r.text(l)) {
			seen |= hit.Value
			if hit.Value&disclaimer != 0 {
				points += 2
			} else if hit.Value&legalWord != 0 {
				points++
			}
		}
		r.pointsBelow = r.pointsBelow || seen&seeBelow != 0
		if seen&(disclaimer|legalWord) != 0 && legalFrom < 0 {
			legalFrom = len(kept)
		}
		if seen&banner == 0 && !r.isMobileFooter(l) && (l.opening&noise == 0 || len(r.rest(l)) > widestWrap) {
			kept = append(kept, l)
		}
	}
	if legalFrom < 0 || points < 2 || r.asks(kept[legalFrom:]) {
		return kept, false
	}
	return kept[:legalFrom], true
}

// asks reports a question, which no disclaimer ends in.
func (r *reader) asks(lines []line) bool {
	if len(lines) == 0 {
		return false
	}
	text := r.text(lines[0])
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// isMobileFooter tells "Sent from my Galaxy S24" from "Sent from my other address, did it arrive?".
func (r *reader) isMobileFooter(l line) bool {
	if l.opening&mobileFooter == 0 {
		return false
	}
	device, _, _ := strings.Cut(r.rest(l), "<")
	device = strings.TrimRight(device, ". ")
	return strings.Count(device, " ") <= 6 && width(device) <= narrowWrap && !strings.ContainsAny(device, ",?，？") ||
		len(device) <= widestWrap && r.words.In(device)&apology != 0
}
