package report

import (
	"bufio"
	"strings"
	"unicode/utf8"

	"openloops/internal/base/safetext"
)

// markup is HTML that this package wrote. A string literal converts to it by
// itself and a string variable does not, so mail text cannot become markup by
// accident.
type markup string

// printer writes HTML. It stands in for html/template, whose reflection would
// double the time that a large bundle takes. Flush reports any error.
type printer struct{ *bufio.Writer }

// put writes html with each {} replaced by the next text, escaped. A {} may stand
// between tags or in a double-quoted attribute. In an href, it must follow a
// "#" or be a URL from package links.
func (p printer) put(html markup, texts ...string) {
	rest := string(html)
	for _, text := range texts {
		before, after, _ := strings.Cut(rest, "{}")
		_, _ = p.WriteString(before)
		p.text(text)
		rest = after
	}
	_, _ = p.WriteString(rest)
}

var entities = [utf8.RuneSelf]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&#34;", '\'': "&#39;"}

func (p printer) text(s string) {
	start, cleaned := 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c < ' ' || c > '~':
			if !cleaned { // most text is plain ASCII, and is spared this pass
				s, i, start, cleaned = safetext.Line(s[start:]), -1, 0, true
			}
		case entities[c] != "":
			_, _ = p.WriteString(s[start:i])
			_, _ = p.WriteString(entities[c])
			start = i + 1
		}
	}
	_, _ = p.WriteString(s[start:])
}
