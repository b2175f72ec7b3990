package owntext

import "strings"

// Quote returns the own text of the first message that a body quotes.
func Quote(body string) string {
	const reach = 8 << 10 // bytes
	var room [usualLines]line
	r := reader{vocabulary: known(), body: body, top: len(body)}
	r.collect(room[:0])
	quoted := body[max(r.top, r.quoteStart):]
	quoted = strings.TrimSpace(unmark(quoted[:min(len(quoted), reach)]))

	// A heading can go on below a marker, or be inside the marks.
	inner := reader{vocabulary: known(), body: quoted, top: len(quoted)}
	if above := inner.collect(room[:0]); inner.headed && (len(above) == 0 || above[0].start >= inner.quoteStart) {
		quoted = quoted[inner.quoteStart:]
	}
	return Extract(quoted).Text
}

// Indented returns the own text of a message that answers nothing. What is marked
// as a quote in it is only indented, unless it is introduced as somebody's words.
func Indented(body string) (_ Result, found bool) {
	var room [usualLines]line
	r := reader{vocabulary: known(), body: body, top: len(body)}
	lines := r.collect(room[:0])
	above := 0
	for above < len(lines) && lines[above].start < r.top {
		above++
	}
	if r.headed || above == 0 {
		return Result{}, false
	}
	const longest = 600 // bytes: more is somebody's letter, pasted in
	end := len(body)
	if above < len(lines) {
		end = lines[above].start
	}
	if end-r.top > longest {
		return Result{}, false
	}
	lead := r.text(lines[above-1])
	leadsIn := endsWithColon(lead) || endsWithComma(lead) || above < len(lines)
	if !leadsIn || r.words.In(lead)&(reporting|attributionVerb) != 0 {
		return Result{}, false
	}
	own := Extract(unmark(body))
	return own, !own.Quoted && !own.Forward
}

// unmark takes one quote mark off each line that has one.
func unmark(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		if rest, marked := strings.CutPrefix(strings.TrimLeft(line, " "), ">"); marked {
			line = strings.TrimPrefix(rest, " ")
		}
		out.WriteString(line)
	}
	return out.String()
}
