package header

import (
	"net/url"
	"strings"
)

// entry is one item of a list, in pieces.
type entry struct {
	phrase  string // all before the <>, or all there is
	angle   string
	comment string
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
	if path, ok := encapsulatedX500(s); ok {
		return path
	}
	if _, after, ok := strings.Cut(s, ":"); ok {
		s = strings.TrimSuffix(after, "]") // after "mailto:", "[SMTP:", a route or a group's name
	}
	return strings.TrimRight(strings.ReplaceAll(strings.ReplaceAll(s, `"`, ""), " ", ""), ".")
}

// encapsulatedX500 unwraps the address that Exchange makes up for a path:
// "imceaex-_o=acme_ou=first+20group_cn=ann@host".
func encapsulatedX500(email string) (path string, ok bool) {
	if path, ok = strings.CutPrefix(email, "imceaex-"); !ok {
		return "", false
	}
	path, _, _ = strings.Cut(path, "@")
	path, err := url.PathUnescape(strings.NewReplacer("_", "/", "+", "%").Replace(path))
	return strings.ToLower(path), err == nil && isX500(path)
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
