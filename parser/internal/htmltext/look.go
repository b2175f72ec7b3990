package htmltext

import (
	"bytes"
	"regexp"

	"golang.org/x/net/html/atom"
)

// look is what an element does to the text in it.
type look struct {
	role role
	// breaks is 1 for a block, and 2 for one with blank lines around it.
	breaks               int
	hidden, preformatted bool
}

type role uint8

const (
	ordinary role = iota
	quote
	// wrapper is a quote, unless it holds a blockquote: then people type their
	// answers inside it, between the pieces of the blockquote.
	wrapper
	// reusable is a wrapper that people also type new mail into.
	reusable
	// indented is a blockquote with no other sign of being a quote.
	indented
	// quotesRest starts a quote that runs to the end of the mail.
	quotesRest
	// ruled has a line above it, and is a quotesRest if it holds mail headers.
	ruled
	signature
)

// roles holds the classes and IDs that mail programs give their markup.
var roles = map[string]role{
	"gmail_quote":                             reusable,
	"gmail_attr":                              quote,
	"protonmail_quote":                        wrapper,
	"zmail_extra":                             wrapper, // Zoho
	"front-blockquote":                        quote,
	"moz-forward-container":                   quote,
	"OLK_SRC_BODY_SECTION":                    quote, // Outlook for Mac
	"mail-editor-reference-message-container": quote,
	"ms-outlook-mobile-reference-message":     quote,
	"yahoo-quoted-begin":                      quote,
	"isReplyContent":                          quote, // NetEase
	"isForwardContent":                        quote,
	"ntes-mailmaster-quote":                   quote,
	"original-content":                        quote, // QQ's apps
	"xm_mail_oringinal_describe":              quotesRest,
	"divRplyFwdMsg":                           quotesRest, // Outlook
	"stopSpelling":                            quotesRest,
	"zwchr":                                   quotesRest, // Zimbra
	"gmail_signature":                         signature,
	"moz-signature":                           signature,
	"Signature":                               signature,
	"signature":                               signature,
	"ms-outlook-mobile-signature":             signature,
	"protonmail_signature_block":              signature,
	"ymail_android_signature":                 signature,
	"yahoo-signature":                         signature,
	"ntes-signature":                          signature,
	"ntes-pcmac-signature":                    signature,
	"Zm-_Id_-Sgn":                             signature,
}

// QQ Mail has tags of its own, which borrow the atoms of two attributes.
const (
	tagQQQuote     = atom.Srcdoc
	tagQQSignature = atom.Srclang
)

func tagOf(name []byte) atom.Atom {
	switch string(name) {
	case "includetail":
		return tagQQQuote
	case "sign":
		return tagQQSignature
	case "xml":
		return atom.Template // Word's settings
	}
	return atom.Lookup(name)
}

type attributes struct {
	class, id    []byte
	style        []byte // compacted
	hidden, cite bool
}

// compact lower-cases a style and takes out its spaces, in place.
func compact(style []byte) []byte {
	out := style[:0]
	for _, c := range style {
		if 'A' <= c && c <= 'Z' {
			c |= 0x20
		}
		if c > ' ' {
			out = append(out, c)
		}
	}
	return out
}

func (a *attributes) styled(declaration string) bool {
	return len(a.style) >= len(declaration) && bytes.Contains(a.style, []byte(declaration))
}

func lookOf(tag atom.Atom, a attributes) (l look) {
	l.role = roleOf(tag, &a)
	if l.role != ordinary || isBlock(tag) && tag != atom.Td && tag != atom.Th {
		l.breaks = 1
	}
	switch tag {
	case atom.Style, atom.Script, atom.Title, atom.Template, atom.Select, atom.Iframe:
		l.hidden = true
	case atom.Pre, atom.Textarea:
		l.preformatted = true
	case atom.H1, atom.H2, atom.H3, atom.Hr:
		l.breaks = 2
	case atom.P:
		// Word makes a paragraph of each line.
		if !bytes.Contains(a.class, []byte("Mso")) && !a.styled("margin:0") && !a.styled("margin-bottom:0") {
			l.breaks = 2
		}
	}
	l.hidden = l.hidden || a.hidden || a.styled("display:none") || a.styled("visibility:hidden") || a.styled("mso-hide:all") ||
		a.styled("max-height:0") && !a.styled("max-height:0.") && a.styled("overflow:hidden")
	l.preformatted = l.preformatted || a.styled("white-space:pre")
	return l
}

func roleOf(tag atom.Atom, a *attributes) role {
	switch tag {
	case atom.Blockquote:
		switch {
		case a.cite, len(a.id) > 0, len(a.class) > 0 && !bytes.Contains(a.class, []byte("indent")):
			return quote
		case a.styled("border:none") && a.styled("40px"):
			return ordinary // Gmail's and Apple's indent button
		case a.styled("border-left") || a.styled("solid"):
			return quote
		}
		return indented
	case tagQQQuote:
		return quote
	case tagQQSignature:
		return signature
	}
	if a.cite && tag == atom.Div {
		return quote
	}
	if r := roleNamed(a.id); r != ordinary {
		return r
	}
	for class := range bytes.FieldsSeq(a.class) {
		if r := roleNamed(class); r != ordinary {
			return r
		}
	}
	// QQ shades the headers that Outlook and Foxmail rule off.
	if tag == atom.Div && (a.styled("border-top") || a.styled("border-style:solidnonenone") || a.styled("background:#efefef")) {
		return ruled
	}
	return ordinary
}

func roleNamed(name []byte) role {
	if len(name) == 0 {
		return ordinary
	}
	if bytes.HasSuffix(name, []byte("yahoo_quoted")) { // after a random prefix
		return quote
	}
	return roles[string(bytes.TrimPrefix(name, []byte("x_")))] // Outlook on the web adds the prefix
}

// isHeaderBlock knows "From: ... Sent: ... To: ..." by its shape, in any
// language: labelled lines from the first on, one of them with a time of day.
func isHeaderBlock(text []byte) bool {
	const window, mostLines, longestLabel, longestDate, leastLabels = 4 << 10, 8, 24, 100, 3
	lines, labelled, dated := 0, 0, false
	for line := range bytes.Lines(bytes.TrimSpace(text[:min(len(text), window)])) {
		if bytes.IndexAny(line[:min(len(line), longestLabel)], ":：") > 0 {
			labelled++
			dated = dated || len(line) <= longestDate && timeOfDay.Match(line)
		}
		if lines++; labelled == 0 || lines == mostLines {
			break
		}
	}
	return labelled >= leastLabels && dated
}

var timeOfDay = regexp.MustCompile(`\d:\d\d`)

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.P, atom.Blockquote, atom.Pre, atom.Hr, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Tr, atom.Td, atom.Th, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Center, atom.Address, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Form, tagQQQuote:
		return true
	}
	return false
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Br, atom.Hr, atom.Img, atom.Meta, atom.Link, atom.Base, atom.Input, atom.Col, atom.Area, atom.Wbr, atom.Source, atom.Embed:
		return true
	}
	return false
}
