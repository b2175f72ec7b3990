package mime

import (
	"bytes"
	"slices"

	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
)

const (
	// longestDelimiter is the longest line that SMTP allows.
	longestDelimiter = 1000
	// sniffSize is how much of a message shows what ends its lines.
	sniffSize = 4 << 10
)

// Condenser streams a message of any size down to one that reads the same, by
// leaving out the bodies of its attachments. The zero value is ready to use.
type Condenser struct {
	eol     byte   // 0 until known
	sniffed []byte // the input until then

	out       []byte
	lineStart int  // in out
	inBody    bool // else in the header that starts at blockStart
	// blockStart is where the current header starts in out, and keepUntil the
	// size of out at which the current body stops being kept.
	blockStart, keepUntil int
	firstEnd              int // where the message's own header ends in out

	open   []frame
	depth  int // of the current part
	parts  int
	full   bool // a limit is passed, and the rest of the input is ignored
	header header.Header
}

// frame is a multipart whose closing delimiter has not come.
type frame struct {
	boundary, childType string
	depth               int
}

// Write never fails.
func (c *Condenser) Write(p []byte) (int, error) {
	if c.eol != 0 {
		c.consume(p)
		return len(p), nil
	}
	n := min(len(p), sniffSize-len(c.sniffed))
	if c.sniffed = append(c.sniffed, p[:n]...); len(c.sniffed) == sniffSize {
		c.start()
		c.consume(p[n:])
	}
	return len(p), nil
}

// Bytes ends the message and returns what is left of it. If more than
// attachments was lost, it has the field header.Condensed.
func (c *Condenser) Bytes() []byte {
	if c.eol == 0 {
		c.start()
	}
	if c.full && c.firstEnd > 0 {
		c.out = slices.Insert(c.out, c.firstEnd, []byte(header.CondensedName+": yes\n")...)
		c.firstEnd = 0
	}
	return c.out
}

func (c *Condenser) start() {
	c.eol = '\n'
	if bytes.IndexByte(c.sniffed, '\n') < 0 && bytes.IndexByte(c.sniffed, '\r') >= 0 {
		c.eol = '\r'
	}
	c.consume(c.sniffed)
}

func (c *Condenser) consume(p []byte) {
	for len(p) > 0 && !c.full {
		if c.dropping() && c.lineStart == len(c.out) {
			p = p[c.skippable(p):]
		}
		n := bytes.IndexByte(p, c.eol)
		if n < 0 {
			c.add(p)
			return
		}
		if c.add(p[:n]); !c.full {
			c.endLine()
		}
		p = p[n+1:]
	}
}

func (c *Condenser) dropping() bool { return c.inBody && c.lineStart >= c.keepUntil }

// skippable counts the bytes in whole lines before the first "-".
func (c *Condenser) skippable(p []byte) int {
	if dash := bytes.IndexByte(p, '-'); dash >= 0 {
		p = p[:dash]
	}
	return bytes.LastIndexByte(p, c.eol) + 1
}

// add appends a piece of the current line, as far as there is room.
func (c *Condenser) add(piece []byte) {
	most := c.blockStart + limit.Header + longestDelimiter
	if c.inBody {
		most = max(c.keepUntil, c.lineStart+longestDelimiter)
	}
	room := max(0, most-len(c.out))
	c.out = append(c.out, piece[:min(len(piece), room)]...)
	c.full = len(c.out) > limit.Condensed || !c.inBody && len(piece) > room
}

func (c *Condenser) endLine() {
	c.out = append(c.out, '\n')
	line := c.out[c.lineStart:]
	switch {
	case c.delimit(line):
	case c.dropping():
		c.out = c.out[:c.lineStart]
	case !c.inBody && len(bytes.TrimRight(line, "\r\n")) == 0:
		c.endHeader()
	}
	c.lineStart = len(c.out)
}

// delimit acts on a line if it is a delimiter of any open multipart.
func (c *Condenser) delimit(line []byte) bool {
	for i, f := range slices.Backward(c.open) {
		switch classify(line, f.boundary) {
		case opening:
			c.open, c.depth = c.open[:i+1], f.depth
			c.inBody, c.blockStart = false, len(c.out)
			c.parts++
			c.full = c.parts > limit.Parts
			return true
		case closing:
			c.open, c.inBody, c.keepUntil = c.open[:i], true, 0
			return true
		}
	}
	return false
}

func (c *Condenser) endHeader() {
	block := c.out[c.blockStart:]
	if c.firstEnd == 0 {
		if block, _ = header.Start(block); len(block) == 0 {
			c.out = c.out[:c.lineStart] // a blank line above the headers
			return
		}
		c.firstEnd = c.lineStart
	}
	defaultType := "text/plain"
	if n := len(c.open); n > 0 && c.open[n-1].depth == c.depth {
		defaultType = c.open[n-1].childType
	}
	_, err := c.header.Read(block)
	p := describe(&c.header, defaultType)
	c.inBody, c.keepUntil = true, len(c.out)+worthKeeping(&p)
	if p.IsMultipart() {
		c.depth++
		if boundary := p.boundary(); boundary != "" {
			c.open = append(c.open, frame{boundary, p.childType(), c.depth})
		}
	} else if p.isOpenMessage() {
		c.depth++
		c.inBody, c.blockStart = false, len(c.out)
	}
	c.full = err != nil || c.depth > limit.Depth
}

// worthKeeping returns how many bytes of a part's body can matter.
func worthKeeping(p *Part) int {
	const headOfFile = 16 << 10 // holds a calendar's method or a returned message's ID
	switch role := p.Role(); {
	case p.IsMultipart():
		return limit.Condensed // the preamble is the text if no delimiter comes
	case role == File, role == Extra, role == PGP, role == Locked:
		return 0
	case role == SMIME, role == TNEF, role == RTF:
		return limit.Capsule
	case role == Plain || role == HTML:
		if p.IsAttached() {
			return 0
		}
		if p.Filename != "" {
			return limit.Capsule
		}
		return limit.Condensed
	case role == DeliveryStatus:
		return limit.Condensed
	}
	return headOfFile
}
