package parser

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"openloops/parser/internal/charset"
	"openloops/parser/internal/htmltext"
	"openloops/parser/internal/mime"
	"openloops/parser/internal/rtf"
	"openloops/parser/internal/transfer"
)

// bytesOf undoes a part's transfer encoding, and reports whether that went well.
// The result lasts until the next call.
func (d *decoder) bytesOf(p *mime.Part) (data []byte, sound bool) {
	if p.Encoding == "base64" {
		d.decoded, sound = transfer.AppendBase64(d.decoded[:0], p.Body)
		if !sound && len(d.decoded) == 0 && isProse(p.Body) {
			return p.Body, true // a gateway decoded it and left the header
		}
		return d.decoded, sound
	}
	if data = p.Body; d.mbox {
		data = transfer.UnescapeFrom(data)
	}
	if p.Encoding == "quoted-printable" {
		d.decoded = transfer.AppendQuotedPrintable(d.decoded[:0], data)
		data = d.decoded
	}
	return data, true
}

func isProse(body []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(body), []byte("\n"))
	const base64Line = 60
	words := bytes.Fields(body[:min(len(body), 4*base64Line)])
	return len(words) > 0 && (len(first) < base64Line || bytes.Contains(first, []byte(" "))) &&
		slices.ContainsFunc(words, isWord)
}

func isWord(word []byte) bool {
	word = bytes.TrimRightFunc(word, unicode.IsPunct)
	return len(word) > 0 && !bytes.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r < unicode.MaxASCII })
}

// content is a part's body in UTF-8 with LF line ends. It lasts until the next call.
func (d *decoder) content(p *mime.Part) (text []byte, sound bool) {
	text, sound = d.bytesOf(p)
	label := p.Param("charset")
	if label == "" && p.Role() == mime.HTML {
		label = charset.Declared(text)
	}
	if text = charset.UTF8(text, label); bytes.IndexByte(text, '\r') >= 0 {
		d.lines = transfer.AppendLF(d.lines[:0], text)
		text = d.lines
	}
	return text, sound
}

// addText appends a plain or HTML part to the message's text.
func (w *bodyWalk) addText(p *mime.Part) {
	text, sound := w.content(p)
	if end := garbageStart(text); end >= 0 {
		text, sound = text[:end], false
	} else if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	if p.Unclosed && isBlank(text) {
		sound = w.hasText() // the last delimiter may only lack its "--"
	} else if p.Unclosed {
		sound = sound && endsWhole(p, text)
	}
	w.broken = w.broken || !sound
	start := len(w.text)
	if start > 0 && w.text[start-1] != '\n' {
		w.text = append(w.text, '\n')
	}
	switch {
	case p.Role() == mime.HTML || isHTMLDocument(text):
		w.text = htmltext.Append(w.text, text, w.isFresh(w.m))
	case strings.EqualFold(p.Param("format"), "flowed"):
		w.text = transfer.AppendUnflowed(w.text, text, strings.EqualFold(p.Param("delsp"), "yes"))
	default:
		w.text = append(w.text, text...)
	}
	if isBlank(w.text[start:]) {
		w.text = w.text[:start]
	}
}

// addRTF appends a Rich Text body to the message's text.
func (w *bodyWalk) addRTF(document []byte) {
	body := rtf.Read(document)
	part := mime.Part{Type: "text/plain", Body: body.Text}
	if body.HTML {
		part.Type = "text/html"
	}
	w.addText(&part)
	w.broken = w.broken || !body.Whole
}

// endsWhole tells a part that only lacks the closing delimiter from one cut in mid-line.
func endsWhole(p *mime.Part, text []byte) bool {
	const last = "</html>"
	return bytes.HasSuffix(p.Body, []byte("\n")) || hasPrefixFold(text[max(0, len(text)-len(last)):], last)
}

// garbageStart returns where text turns to binary data, or -1. Such data has a
// NUL before long, among other control characters.
func garbageStart(text []byte) int {
	const window, fewestControls = 64, 4
	isControl := func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }
	nul := bytes.IndexByte(bytes.TrimRight(text, "\x00\n"), 0)
	if nul < 0 {
		return -1
	}
	controls := 0
	for _, c := range text[max(0, nul-window):min(len(text), nul+window)] {
		if isControl(rune(c)) {
			controls++
		}
	}
	if controls < fewestControls {
		return -1
	}
	return bytes.IndexFunc(text, isControl)
}

// isHTMLDocument spots a page that was sent as plain text.
func isHTMLDocument(text []byte) bool {
	text = bytes.TrimSpace(text)
	return hasPrefixFold(text, "<html") || hasPrefixFold(text, "<!doctype html")
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && text[0]|0x20 == prefix[0]|0x20 && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
