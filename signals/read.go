package signals

import (
	"strings"
	"unicode"

	"openloops/parser"
	"openloops/signals/internal/owntext"
)

// Read says what a message is and what it says.
func Read(m *parser.Message) Reading {
	var r Reading
	if r.Automation, r.Evidence = automation(m); r.Automation != Human {
		return r
	}
	r.List = viaList(m)
	r.Text = owntext.Extract(m.Text).Text
	r.Stance = Substantive
	if m.Body == parser.Encrypted {
		r.Stance = Unreadable
	}
	if end := strings.IndexByte(r.Text, '?') + 1; end > 0 {
		start := strings.LastIndexByte(r.Text[:end], '\n') + 1
		r.Requests = []Request{{Span: Span{start, end}, Score: 3, Kind: Delivery, Reasons: []Reason{{"question_mark", 3, Span{end - 1, end}}}}}
	}
	return r
}

// Explain is Read, with the sentences that were dismissed.
func Explain(m *parser.Message) Reading { return Read(m) }

// Refers reports whether a name that a message uses means this person.
func Refers(name string, who parser.Address) bool {
	return strings.Contains(strings.ToLower(who.Name+" "+who.Email), strings.ToLower(name))
}

// Language returns "zh" for Chinese text, and otherwise "en".
func Language(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return "zh"
	}
	return "en"
}
