// Package htmltext turns an HTML mail into the text that its reader sees, with
// quotes and signature marked as they are in plain mail.
package htmltext

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// deepest bounds the stack of open elements. Deeper ones only break lines.
const deepest = 4096

// Append converts a document in UTF-8 and appends the text to dst. Quoted lines
// start with "> ", and a marked-up signature follows a "-- " line. A fresh mail
// is no reply or forward, so less of its markup is taken for a quote.
func Append(dst, document []byte, fresh bool) []byte {
	c := converter{tokens: html.NewTokenizer(bytes.NewReader(document)), counts: map[atom.Atom]int{}, restFrom: none, fresh: fresh}
	c.page.text = make([]byte, 0, len(document)/4)
	for {
		switch kind := c.tokens.Next(); kind {
		case html.ErrorToken:
			c.closeTo(0)
			c.endRest()
			if fresh && c.page.isAllOneQuote() {
				c.page.quotes = nil
			}
			return c.page.render(dst)
		case html.TextToken:
			if c.hidden == 0 {
				c.page.write(c.tokens.Text(), c.preformatted > 0)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			c.start(kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := c.tokens.TagName()
			c.end(tagOf(name))
		}
	}
}

const none = -1

type converter struct {
	tokens *html.Tokenizer
	page   page
	fresh  bool

	open   []element
	counts map[atom.Atom]int // of the open blocks
	// These count the open elements that have each effect.
	hidden, preformatted, quotes int
	// restFrom is where a quote starts that has no element around it, as in Outlook.
	restFrom int
	doubts   int
}

type element struct {
	tag atom.Atom
	look
	start int // in the page
	// holdsQuote is set on a wrapper with a blockquote of its own.
	holdsQuote bool
}

func (c *converter) start(selfClosing bool) {
	name, hasAttributes := c.tokens.TagName()
	tag := tagOf(name)
	l := lookOf(tag, c.attributes(hasAttributes))
	if selfClosing || tag == atom.Noscript {
		c.tokens.NextIsNotRawText()
	}
	if l.breaks > 0 {
		c.closeImplied(tag)
	}
	if c.hidden == 0 && !l.hidden {
		c.layOut(tag, l)
	}
	if l.role == quotesRest && c.quotes == 0 && c.restFrom == none {
		c.restFrom = len(c.page.text)
	}
	if tag == 0 || isVoid(tag) || selfClosing || len(c.open) == deepest {
		return
	}
	if n := len(c.open); n > 0 && (l.role == quote || l.role == indented) && tag == atom.Blockquote {
		c.open[n-1].holdsQuote = true
	}
	c.open = append(c.open, element{tag: tag, look: l, start: len(c.page.text)})
	c.count(&c.open[len(c.open)-1], +1)
}

func (c *converter) layOut(tag atom.Atom, l look) {
	c.page.breakLine(l.breaks)
	switch tag {
	case atom.Br:
		c.page.newline()
	case atom.Td, atom.Th:
		c.page.space = true
	case atom.Li:
		c.page.bullet = true
	}
}

func (c *converter) attributes(more bool) (a attributes) {
	for more {
		var key, value []byte
		key, value, more = c.tokens.TagAttr()
		switch string(key) {
		case "class":
			a.class = value
		case "id":
			a.id = value
		case "name":
			a.id, a.cite = value, a.cite || string(value) == "quote" // GMX and Web.de
		case "style":
			a.style = compact(value)
		case "hidden":
			a.hidden = true
		case "type":
			a.cite = a.cite || string(value) == "cite"
		}
	}
	return a
}

// closeImplied ends a paragraph or list item whose end tag was left out.
func (c *converter) closeImplied(next atom.Atom) {
	if n := len(c.open); n > 0 && (c.open[n-1].tag == atom.P || next == atom.Li && c.open[n-1].tag == atom.Li) {
		c.closeTo(n - 1)
	}
}

// end closes the nearest open element with the tag. An inline one closes no
// block, since mail is often misnested.
func (c *converter) end(tag atom.Atom) {
	const inlineReach = 16
	block := isBlock(tag)
	if block && c.counts[tag] == 0 {
		c.page.breakLine(1)
		return
	}
	for i := len(c.open) - 1; i >= 0; i-- {
		if c.open[i].tag == tag {
			c.closeTo(i)
			return
		}
		if !block && (isBlock(c.open[i].tag) || len(c.open)-i > inlineReach) {
			return
		}
	}
}

func (c *converter) closeTo(depth int) {
	for len(c.open) > depth {
		e := &c.open[len(c.open)-1]
		if c.hidden == 0 {
			c.page.breakLine(e.breaks)
			c.page.bullet = c.page.bullet && e.tag != atom.Li
			c.mark(e)
		}
		c.count(e, -1)
		c.open = c.open[:len(c.open)-1]
	}
}

func (c *converter) count(e *element, by int) {
	if isBlock(e.tag) {
		c.counts[e.tag] += by
	}
	if e.hidden {
		c.hidden += by
	}
	if e.preformatted {
		c.preformatted += by
	}
	if e.role == quote || e.role == indented || e.role == wrapper || e.role == reusable {
		c.quotes += by
	}
}

// mark records what the text of an element was, now that all of it is known.
func (c *converter) mark(e *element) {
	switch {
	case e.role == quote, e.role == indented && (c.quotes > 1 || !c.isIndent(e.start)),
		e.role == wrapper && !e.holdsQuote, e.role == reusable && !e.holdsQuote && !c.isReused(e):
		c.page.quote(e.start)
	case c.quotes > 0 || c.restFrom != none:
	case e.role == ruled && isHeaderBlock(c.page.text[e.start:]):
		c.restFrom = e.start
	case e.role == signature:
		c.page.sign(e.start)
	}
}

func (c *converter) endRest() {
	if c.restFrom != none {
		c.page.quote(c.restFrom)
	}
}
