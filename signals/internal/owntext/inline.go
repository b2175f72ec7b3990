package owntext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendInlineAnswers adds the answers that were typed inside the quote. Colour
// is lost in plain text, so only those with a tag can be told from the
// questions: "[Ann] Yes", "AL: Yes", "=> Yes".
func (r *reader) appendInlineAnswers(lines []line) []line {
	if len(lines) > 0 && lines[len(lines)-1].start > r.top {
		return lines // they are between marked quotes, and already here
	}
	afterQuestion, inBody := false, false
	for at := r.top; at < len(r.body); {
		l, next := r.lineAt(at)
		at = next
		if strings.HasPrefix(r.text(l), "> ") {
			l.start, l.end = trim(r.body, l.start+1, l.end)
		}
		if l.start == l.end {
			continue
		}
		l = r.withOpening(l)
		if field := r.field(l); field != 0 || l.opening&(originalMarker|forwardMarker) != 0 {
			if inBody && field&fromField != 0 {
				break // an older message, whose tags are older answers
			}
			inBody = inBody || field&^fromField != 0
			continue
		}
		if start, found := r.answerIn(l, afterQuestion); found {
			lines = append(lines, line{start: start, end: l.end})
		}
		afterQuestion = endsWithQuestion(r.text(l))
	}
	return lines
}

// answerIn looks for a tag at the start of a line and after each of its sentences.
func (r *reader) answerIn(l line, afterQuestion bool) (start int, found bool) {
	for at := l.start; at < l.end; {
		at, _ = trim(r.body, at, l.end)
		if n := r.tagLength(r.body[at:l.end], afterQuestion); n > 0 {
			start, _ = trim(r.body, at+n, l.end)
			return start, start < l.end
		}
		stop := strings.IndexAny(r.body[at:l.end], ".?。？")
		if stop < 0 {
			break
		}
		mark, size := utf8.DecodeRuneInString(r.body[at+stop:])
		at, afterQuestion = at+stop+size, mark == '?' || mark == '？'
	}
	return 0, false
}

// tagLength returns the length of the answer tag that text starts with, or 0.
func (r *reader) tagLength(text string, afterQuestion bool) int {
	for _, arrow := range [...]string{"-->", "->", "==>", "=>", "→", ">>>", ">>"} {
		if afterQuestion && strings.HasPrefix(text, arrow) {
			return len(arrow)
		}
	}
	text = text[:min(len(text), longestLabel)]
	end := strings.IndexAny(text, "]】:：")
	if end <= 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(text[end:])
	tag := strings.TrimLeft(text[:end], "[【")
	bracketed := len(tag) < end && !endsWithColon(text[:end+size])
	named := r.nameWords(tag) > 0 && unicode.IsLetter(firstRune(tag)) && !unicode.IsLower(firstRune(tag))
	initials := named && len(tag) <= 3 && tag == strings.ToUpper(tag) && r.openings.Exact(tag)&postscript == 0
	signed := named && strings.Contains(r.body[max(0, r.top-longestAttribution):r.top], tag)
	if r.openings.Exact(tag)&answerTag != 0 || bracketed && (signed || named && afterQuestion) ||
		initials && (bracketed || afterQuestion) || signed && afterQuestion {
		return len(text[:end+size]) + len(text[end+size:]) - len(strings.TrimLeft(text[end+size:], ":："))
	}
	return 0
}
