package header

import (
	"strings"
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
		if decoded := Text(list); strings.Contains(decoded, "@") {
			list = decoded // encoded whole, against RFC 2047 §5
		}
	}
	s := splitter{rest: list, bySemicolon: strings.Contains(list, ";")}
	for s.rest != "" {
		s.next().emit(add)
	}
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
	return ats == 1
}

var special = [256]bool{' ': true, '\t': true, '"': true, '\'': true, '(': true, ')': true, '<': true, '>': true,
	',': true, ';': true, ':': true, '=': true, '[': true}

// entry is one item of a list, in pieces.
type entry struct {
	phrase  string // all before the <>, or all there is
	angle   string
	comment string
}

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

// daemon is the one address that servers write with no domain.
const daemon = "mailer-daemon"

func (e entry) emit(add func(name, email string)) {
	if email := cleanEmail(e.angle); email != "" {
		name := cleanName(e.phrase)
		if name == "" {
			name = cleanName(e.comment)
		}
		add(name, email)
		return
	}
	phrase := strings.TrimSpace(e.phrase)
	switch {
	case isX500(strings.Trim(phrase, `"`)):
		add("", cleanEmail(phrase))
	case len(phrase) >= len(daemon) && strings.EqualFold(phrase[:len(daemon)], daemon) && !strings.Contains(phrase, "@"):
		add(strings.Trim(cleanName(phrase[len(daemon):]), "()"), daemon)
	case strings.Contains(phrase, "@"):
		e.emitUnbracketed(phrase, add)
	case cleanName(phrase) != "" && phrase[0] != '(':
		add(cleanName(phrase), "")
	}
}

// emitUnbracketed reads "ann@example.com (Ann)", "Ann ann@example.com" and
// addresses with only spaces between them.
func (e entry) emitUnbracketed(phrase string, add func(name, email string)) {
	if e.comment != "" {
		phrase = strings.Replace(phrase, "("+e.comment+")", "", 1)
	}
	if strings.HasPrefix(phrase, `"`) && strings.Contains(phrase, `"@`) {
		add(cleanName(e.comment), cleanEmail(phrase)) // a quoted local part may hold spaces
		return
	}
	var name []string
	for w := range strings.FieldsSeq(strings.ReplaceAll(phrase, " @ ", "@")) {
		if email := cleanEmail(w); strings.LastIndexByte(email, '@') > 0 {
			add(cleanName(strings.Join(append(name, e.comment), " ")), email)
			name, e.comment = name[:0], ""
		} else {
			name = append(name, w)
		}
	}
}

func isX500(s string) bool { return len(s) > 3 && strings.EqualFold(s[:3], "/o=") }

func cleanEmail(s string) string {
	s = strings.ToLower(Text(s))
	if isBareAddress(s) {
		return s
	}
	if s = strings.Trim(s, ` "'<>()`); isX500(s) {
		return s
	}
	if _, after, ok := strings.Cut(s, ":"); ok {
		s = strings.TrimSuffix(after, "]") // after "mailto:", "[SMTP:", a route or a group's name
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, `"`, ""), " ", "")
}

var unquote = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\(`, `(`, `\)`, `)`, `"`, "")

func cleanName(s string) string {
	s = strings.TrimSpace(s)
	if n := len(s); n > 1 && s[0] == '"' && s[n-1] == '"' && !strings.ContainsAny(s[1:n-1], `"\`) {
		s = s[1 : n-1]
	} else if strings.Contains(s, `"`) {
		s = unquote.Replace(s)
	}
	s = Text(s)
	if n := len(s); n > 1 && s[0] == s[n-1] && (s[0] == '\'' || s[0] == '"') {
		s = s[1 : n-1] // Outlook's 'Ann Lee'
	}
	return s
}
