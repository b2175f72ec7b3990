package header

import (
	"strings"
	"unicode/utf8"
)

// Addresses calls add with each person in an address list that is valid UTF-8.
// An entry may have only a name, or an X.500 path for its address, and a bad
// entry costs only itself. Names are decoded after the list is split, as they
// may hold commas.
func Addresses(list string, add func(name, email string)) {
	if isBareAddress(list) {
		add("", strings.ToLower(list))
		return
	}
	if strings.HasPrefix(list, "=?") && !strings.ContainsAny(list, "@<") {
		if decoded := Text(list); strings.ContainsAny(decoded, "@;") {
			list = decoded // encoded whole, as readpst does, against RFC 2047 §5
		}
	}
	s := splitter{rest: list, bySemicolon: strings.Contains(list, ";") || isSurnameFirst(list)}
	for s.rest != "" {
		s.next().emit(add)
	}
}

// isSurnameFirst spots Outlook's "Lee, Ann" with no address, as a whole list.
func isSurnameFirst(list string) bool {
	if strings.Contains(list, "@") {
		return false
	}
	surname, given, ok := strings.Cut(list, ", ")
	return ok && !strings.Contains(given, ",") && (!strings.Contains(surname, " ") || !strings.Contains(given, " "))
}

func isBareAddress(s string) bool {
	ats := 0
	for i := range len(s) {
		if special[s[i]] {
			return false
		} else if s[i] == '@' {
			ats++
		}
	}
	return ats == 1 && s[len(s)-1] != '.'
}

var special = [256]bool{' ': true, '\t': true, '"': true, '\'': true, '(': true, ')': true, '<': true, '>': true,
	',': true, ';': true, ':': true, '=': true, '[': true}

type splitter struct {
	rest string
	// bySemicolon is Outlook's style, in which a comma may be part of a name.
	bySemicolon bool
	// Once a closer is known to be missing it is not looked for again.
	noQuote, noParen bool
}

func (s *splitter) next() (e entry) {
	text := s.rest
	start, end, i := 0, len(text), 0 // the phrase is text[start:end]
	hasAt := false
	for ; i < len(text); i++ {
		c := text[i]
		if c == ';' || c == ',' && (hasAt || end < i || !s.commaInName(text[start:i], text[i+1:])) {
			break
		}
		if c >= utf8.RuneSelf && (hasAt || end < i) && startsWithWideComma(text[i:]) {
			e.phrase, s.rest = text[start:min(end, i)], text[i+len("，"):]
			return e
		}
		switch c {
		case '@':
			hasAt = true
		case '\\':
			i = min(i+1, len(text)-1)
		case '"':
			i += s.quoted(text[i:])
		case '=':
			i += encodedLength(text[i:])
		case '(':
			n := s.comment(text[i:])
			if n > 0 && (hasAt || end < i) {
				e.comment = text[i+1 : i+n]
			}
			i += n
		case ':':
			if !hasAt && end > i && endsGroupName(text[:i], text[i+1:]) {
				start = i + 1
			}
		case '<':
			n := strings.IndexAny(text[i+1:], "<>,;") + 1
			if n == 0 {
				n = len(text) - i
			} else if text[i+n] == ',' && (text[i+1] == '/' || text[i+1] == '@') {
				n = len(text) - i // an X.500 path or a route may hold commas
				if closer := strings.IndexByte(text[i:], '>'); closer > 0 {
					n = closer
				}
			}
			if strings.Contains(e.angle, "@") && strings.Contains(text[i:i+n], "@") && end > start {
				s.rest = text[strings.LastIndexByte(text[:i], '>')+1:] // the comma is missing
				if len(s.rest) < len(text) {
					e.phrase = text[start:end]
					return e
				}
			}
			e.angle, end = text[i+1:i+n], min(end, i)
			i += n - 1
		}
	}
	e.phrase, s.rest = text[start:min(end, i)], text[min(i+1, len(text)):]
	return e
}

// startsWithWideComma knows the separators that a Chinese keyboard types.
func startsWithWideComma(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r == '，' || r == '；' || r == '、'
}

// commaInName tells an unquoted "Lee, Ann <ann@example.com>" from two people.
func (s *splitter) commaInName(before, after string) bool {
	const longestName = 64
	if len(before) > longestName {
		return false
	}
	before = strings.TrimSpace(before)
	after = after[:min(len(after), longestName)]
	next := strings.IndexAny(after, `,;<@"`)
	switch {
	case before == "" || strings.ContainsAny(before, `,"`):
		return false
	case next < 0 || after[next] == ';':
		return s.bySemicolon
	}
	return after[next] == '<' && strings.TrimSpace(after[:next]) != "" && (s.bySemicolon || !strings.Contains(before, " "))
}

// endsGroupName judges a colon by the text on each side of it.
func endsGroupName(before, after string) bool {
	return !strings.HasPrefix(after, "<") && !strings.HasSuffix(before, "[mailto") && !strings.HasSuffix(before, "[SMTP")
}

// quoted returns the index of the quote that closes text[0], or 0.
func (s *splitter) quoted(text string) int {
	for i := 1; i < len(text) && !s.noQuote; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			if inner := text[:i]; strings.Contains(inner, ">,") && strings.Contains(inner, "@") {
				return 0 // it opens a later entry's name
			}
			return i
		}
	}
	s.noQuote = true
	return 0
}

// comment returns the index of the parenthesis that closes text[0], or 0.
func (s *splitter) comment(text string) int {
	for i, depth := 0, 0; i < len(text) && !s.noParen; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	s.noParen = true
	return 0
}

// encodedLength returns the index of the last byte of an encoded word at text[0], or 0.
func encodedLength(text string) int {
	const longestWord = 256
	text = text[:min(len(text), longestWord)]
	if !strings.HasPrefix(text, "=?") {
		return 0
	}
	if _, rest, ok := cutWord(text); ok && strings.HasSuffix(text[:len(text)-len(rest)], "?=") {
		return len(text) - len(rest) - 1
	}
	return 0
}
