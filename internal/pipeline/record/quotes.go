package record

import (
	"cmp"
	"strings"
)

// Opening stands for the first letters of a body, however they are wrapped or
// marked as quoted. It is how a message is known again inside another. 0 is none.
type Opening uint32

const mostQuotes = 4

func openingOf(body string) Opening {
	const letters, reach = 40, 400 // bytes
	opening, n := Opening(seed), 0
	for i := 0; i < min(len(body), reach) && n < letters; i++ {
		c := body[i]
		if c < 0x80 {
			c = folded[c]
		}
		if c != 0 && c != 0xc2 && c != 0xa0 { // no-break spaces come and go
			opening, n = (opening^Opening(c))*prime, n+1
		}
	}
	if n == 0 {
		return 0
	}
	return opening
}

// findQuotes sets the opening of each message that a body quotes or forwards, the
// latest first, and returns the body from the first on. Each starts below a header's subject, or an attribution.
func findQuotes(quotes *[mostQuotes]Opening, body string) (first string) {
	const reach = 8 << 10
	inHeader, found := false, 0
	for rest := body[:min(len(body), reach)]; rest != "" && found < mostQuotes; {
		start := rest
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		for line != "" && (line[0] <= ' ' || line[0] == '>' || line[0] == '*') {
			line = line[1:]
		}
		switch {
		case line == "":
		case endsHeading(line):
			inHeader = true
		case inHeader && !isField(line):
			quotes[found], first, inHeader = openingOf(start), cmp.Or(first, start), false
			found++
		}
	}
	return first
}

func endsHeading(line string) bool {
	if line[0] == 'S' && strings.HasPrefix(line, "Subject:") || line[0] == "主"[0] && (strings.HasPrefix(line, "主题") || strings.HasPrefix(line, "主旨")) {
		return true
	}
	line = strings.TrimRight(line, " ")
	return strings.HasSuffix(line, "wrote:") || strings.HasSuffix(line, "写道：") || strings.HasSuffix(line, "写道:") || strings.HasSuffix(line, "寫道：")
}

// isField knows the lines that some programs put below the subject.
func isField(line string) bool {
	for _, name := range [...]string{"To:", "Cc:", "Date:", "Importance:", "收件人", "抄送"} {
		if strings.HasPrefix(line, name) {
			return true
		}
	}
	return false
}
