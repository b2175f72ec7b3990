package owntext

import (
	"strings"
	"unicode/utf8"

	"openloops/signals/internal/phrase"
)

// render writes lines with single spaces, and without URLs or picture names.
func (r *reader) render(lines []line) string {
	size := 0
	for _, l := range lines {
		size += l.end - l.start + 1
	}
	var out strings.Builder
	out.Grow(size)
	for _, l := range lines {
		writeLine(&out, r.text(l))
	}
	return out.String()
}

func writeLine(out *strings.Builder, text string) {
	separator := "\n"
	for text != "" {
		n := plainLength(text)
		piece := text[:n]
		if n == 0 {
			piece, n = special(text)
		}
		if piece != "" {
			if out.Len() > 0 {
				out.WriteString(separator)
			}
			out.WriteString(piece)
			separator = ""
		}
		start, _ := trim(text, n, len(text))
		if separator == "" && start > n && !isWideWrap(out.String(), text[n:start], text[start:]) {
			separator = " "
		}
		text = text[start:]
	}
}

func isWideWrap(before, space, after string) bool {
	return isWide(lastRune(before)) && isWide(firstRune(after)) && strings.Contains(space, "\n")
}

// suspect holds the bytes that can be part of something special. 0xC2 starts a no-break space.
var suspect = func() (table [256]bool) {
	for _, b := range []byte("\t\n\r<[:.\xc2") {
		table[b] = true
	}
	return table
}()

// plainLength returns how much of text can be copied as it is.
func plainLength(text string) int {
	n := len(text)
	for i := 0; i < len(text); i++ {
		if !suspect[text[i]] {
			continue
		}
		if start, found := specialAt(text, i); found {
			n = start
			break
		}
	}
	_, n = trim(text, 0, n)
	return n
}

// specialAt reports whether byte i belongs to white space, a URL or a
// placeholder, and where that starts.
func specialAt(text string, i int) (start int, found bool) {
	switch text[i] {
	case ':':
		for start = i; start > 0 && i-start < len("https") && phrase.IsLetter(text[start-1]); {
			start--
		}
		return start, isURL(text[start:])
	case '.':
		return i - len("www"), i >= len("www") && isURL(text[i-len("www"):])
	case '<', '[':
		return i, placeholderLength(text[i:]) > 0
	case 0xc2:
		return i, strings.HasPrefix(text[i:], "\u00a0")
	}
	return i, true
}

// special returns what stands for the thing that text starts with, and its length.
func special(text string) (standIn string, n int) {
	if n = placeholderLength(text); n > 0 {
		if isURL(text[1:]) {
			return Link, n
		}
		return "", n
	}
	if !isURL(text) {
		_, n = utf8.DecodeRuneInString(text)
		return "", n
	}
	n = strings.IndexFunc(text, func(r rune) bool { return isSpace(r) || isWide(r) || r == '<' || r == '>' || r == '"' })
	if n < 0 {
		n = len(text)
	}
	// The punctuation after a URL is the sentence's, a last "?" too.
	return Link, len(strings.TrimRight(text[:n], ".,;!?)]'"))
}

func isURL(text string) bool {
	for _, scheme := range [...]string{"https://", "http://", "ftp://", "www."} {
		if len(text) > len(scheme) && text[0]|0x20 == scheme[0] && strings.EqualFold(text[:len(scheme)], scheme) {
			return true
		}
	}
	return false
}

// placeholderLength measures what mail programs put in plain text for a link or a picture.
func placeholderLength(text string) int {
	const longest = 2000
	if text[0] != '<' && text[0] != '[' {
		return 0
	}
	inner := text[1:min(len(text), longest)]
	found := isURL(inner)
	for _, scheme := range [...]string{"mailto:", "tel:", "cid:", "image:"} {
		found = found || strings.HasPrefix(inner, scheme)
	}
	if !found {
		return 0
	}
	if end := strings.IndexAny(inner, "<>[]"); end >= 0 && (inner[end] == '>' || inner[end] == ']') {
		return end + 2
	}
	return 0
}
