package htmltext

import (
	"bytes"
	"regexp"
)

// Mail programs also put a sender's own words in the markup of a quote: an
// indent is a blockquote, and a new mail can be typed over an old one.

// attribution matches a line that introduces somebody else's words.
var attribution = regexp.MustCompile(`(?i)@|\d:\d\d|--|^(from|von|de|van|da)\s?:|\b(wrote|writes?|said|says|asked|asks|sent|forwarded|quot\w+|schrieb|schreef|skrev|scritto)\b|écrit|escrib|escreveu|写道|寫道|发件人|寄件者|原始邮件|转发|说|問|问[:：]`)

// lineReach is how much of a line is examined.
const lineReach = 300

// lineAbove returns the last line with words that ends before an offset.
func (p *page) lineAbove(at int) []byte {
	above := bytes.TrimSpace(p.text[max(0, at-lineReach):at])
	return above[bytes.LastIndexByte(above, '\n')+1:]
}

// isAttributed reports whether the lines around an offset name another author.
func (p *page) isAttributed(at int) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(p.text[at:min(len(p.text), at+lineReach)]), []byte("\n"))
	above := p.lineAbove(at)
	if attribution.Match(above) && (endsWithColon(above) || bytes.Contains(above, []byte("--"))) {
		return true
	}
	return attribution.Match(first) && (endsWithColon(first) || bytes.Contains(first, []byte("--"))) || isHeaderBlock(p.text[at:])
}

func endsWithColon(line []byte) bool {
	return bytes.HasSuffix(line, []byte(":")) || bytes.HasSuffix(line, []byte("："))
}

// mayDoubt bounds the cost of a page that is nothing but such markup.
func (c *converter) mayDoubt() bool {
	const mostDoubts = 200
	c.doubts++
	return c.doubts <= mostDoubts
}

// isIndent judges a blockquote with no sign of being a quote. In a reply it
// is one all the same, unless the sender's own sentence leads into it.
func (c *converter) isIndent(start int) bool {
	const shortestLead = 12 // longer than a name
	lead := c.page.lineAbove(start)
	leadsIn := len(lead) >= shortestLead && endsWithColon(lead) && !bytes.ContainsAny(lead, "0123456789")
	return (c.fresh || leadsIn) && c.mayDoubt() && !c.page.isAttributed(start)
}

// isReused judges a wrapper of Gmail's that has lost its attribution. In a reply
// it counts as the sender's only if no more than a greeting is above it.
func (c *converter) isReused(e *element) bool {
	above := c.page.lineAbove(e.start)
	greeted := len(above) == 0 || bytes.HasSuffix(above, []byte(",")) || bytes.HasSuffix(above, []byte("，"))
	return (c.fresh || greeted) && c.mayDoubt() && !c.page.hasQuoteFrom(e.start) && !c.page.isAttributed(e.start)
}

func (p *page) hasQuoteFrom(start int) bool {
	return len(p.quotes) > 0 && p.quotes[len(p.quotes)-1].start >= start
}

// isAllOneQuote spots the new mail that Apple's programs wrap whole in a quote.
func (p *page) isAllOneQuote() bool {
	return len(p.quotes) == 1 && p.quotes[0].start == 0 && len(bytes.TrimSpace(p.text[p.quotes[0].end:])) == 0 && !p.isAttributed(0)
}
