package htmltext

import (
	"bytes"
	"unicode/utf8"
)

// page is the text so far, and the stretches of it that are not the sender's prose.
type page struct {
	text []byte
	// space and bullet are owed to the next word; blank says that the line holds
	// a no-break space, which makes it a line.
	space, bullet, blank bool

	quotes    []span // in order, and apart
	signature span
}

type span struct{ start, end int }

func (p *page) atLineStart() bool { return len(p.text) == 0 || p.text[len(p.text)-1] == '\n' }

func (p *page) write(words []byte, preformatted bool) {
	for len(words) > 0 {
		r, size := rune(words[0]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(words)
		}
		switch {
		case r == '\n' && preformatted:
			p.newline()
		case r <= ' ':
			p.space = true
		case r == '\u00a0':
			p.space, p.blank = true, true
		case r == '\u200b', r == '\u200e', r == '\u200f', r == '\ufeff', r == '\u00ad', r == '\u034f':
			// Invisible, and they would split a word.
		default:
			for size < len(words) && words[size] > ' ' && words[size] < utf8.RuneSelf {
				size++
			}
			p.put(words[:size])
		}
		words = words[size:]
	}
}

func (p *page) put(word []byte) {
	if p.bullet {
		p.text = append(p.text, "- "...)
	} else if p.space && !p.atLineStart() {
		p.text = append(p.text, ' ')
	}
	p.text, p.space, p.bullet = append(p.text, word...), false, false
}

// newline ends the line, even an empty one, but never makes two blank lines.
func (p *page) newline() {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) {
		p.text = append(p.text, '\n')
	}
	p.blank = false
}

// breakLine ends a line that has begun, and with n of 2 leaves a blank one.
func (p *page) breakLine(n int) {
	if n > 0 && (p.blank || !p.atLineStart()) {
		p.newline()
	}
	if n > 1 {
		p.newline()
	}
}

// quote marks the text from start on as quoted.
func (p *page) quote(start int) {
	for len(p.quotes) > 0 && p.quotes[len(p.quotes)-1].start >= start {
		p.quotes = p.quotes[:len(p.quotes)-1]
	}
	p.quotes = append(p.quotes, span{start, len(p.text)})
}

// sign marks the text from start on as the signature.
func (p *page) sign(start int) {
	if start < len(p.text) {
		p.signature = span{start, len(p.text)}
	}
}

// lines calls visit with each line, its offset and whether it is quoted.
func (p *page) lines(visit func(line []byte, at int, quoted bool)) {
	at, quotes := 0, p.quotes
	for line := range bytes.Lines(bytes.TrimRight(p.text, "\n")) {
		for len(quotes) > 0 && quotes[0].end <= at {
			quotes = quotes[1:]
		}
		visit(bytes.TrimSuffix(line, []byte("\n")), at, len(quotes) > 0 && quotes[0].start <= at)
		at += len(line)
	}
}

// signatureStands reports whether it is safe to mark the signature. Readers drop
// all that follows the mark, and people type both inside a signature and below it.
func (p *page) signatureStands() bool {
	if p.signature.end == 0 {
		return false
	}
	var above, below, marked bool
	p.lines(func(line []byte, at int, quoted bool) {
		switch {
		case quoted || len(line) == 0:
		case string(line) == "--":
			marked = true
		case at < p.signature.start:
			above = true
		case at >= p.signature.end && !endsWithColon(line):
			below = true // and not just "On Monday Ann wrote:"
		}
	})
	return above && !below && !marked
}

func (p *page) render(dst []byte) []byte {
	sign := p.signatureStands()
	p.lines(func(line []byte, at int, quoted bool) {
		if sign && at >= p.signature.start {
			dst, sign = append(dst, "-- \n"...), false
		}
		if quoted {
			dst = append(dst, "> "...)
		}
		if dst = append(dst, line...); string(line) == "--" {
			dst = append(dst, ' ') // collapsing spaces took it off
		}
		dst = append(dst, '\n')
	})
	return dst
}
