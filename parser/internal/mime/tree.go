// Package mime finds the parts of a message without decoding or copying them.
package mime

import (
	"fmt"
	"strings"

	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
)

var (
	errTooDeep     = fmt.Errorf("its parts nest deeper than the limit of %d", limit.Depth)
	errTooMany     = fmt.Errorf("it has more parts than the limit of %d", limit.Parts)
	errLargeHeader = fmt.Errorf("a part's headers are over the limit of %d MiB", limit.Header>>20)
)

// Tree builds the parts of one message after another. The zero value is ready to use.
type Tree struct {
	// Exceeded is the limit, if any, at which the building stopped.
	Exceeded error

	header   header.Header
	arena    []Part
	entities [][]byte // a stack, with a run for each open multipart
	count    int
}

// Reset starts a new message, and ends the life of the parts of the last.
func (t *Tree) Reset() {
	clear(t.arena)
	t.Exceeded, t.arena, t.count = nil, t.arena[:0], 0
}

// Root returns the part that is a whole message, given its header and body.
func (t *Tree) Root(h *header.Header, body []byte) *Part {
	root := &t.newParts(1)[0]
	*root = describe(h, "text/plain")
	root.Body = body
	t.expand(root, 0)
	return root
}

// Entity returns the part whose header and body are raw.
func (t *Tree) Entity(raw []byte) *Part {
	p := &t.newParts(1)[0]
	t.read(p, raw, "text/plain", 0)
	return p
}

func (t *Tree) newParts(n int) []Part {
	t.count += n
	if cap(t.arena)-len(t.arena) < n {
		t.arena = make([]Part, 0, max(n, 16))
	}
	t.arena = t.arena[:len(t.arena)+n]
	return t.arena[len(t.arena)-n:]
}

func (t *Tree) read(p *Part, raw []byte, defaultType string, depth int) {
	body, err := t.header.Read(raw)
	if err != nil {
		p.Type, t.Exceeded = "text/plain", errLargeHeader
		return
	}
	unclosed := p.Unclosed
	*p = describe(&t.header, defaultType)
	if p.Body, p.Unclosed = body, unclosed; unclosed && body == nil {
		*p = Part{Type: "text/plain", Unclosed: true} // its header is cut, and it may have been the text
	}
	t.expand(p, depth)
}

func (t *Tree) expand(p *Part, depth int) {
	if !p.IsMultipart() && !p.isOpenMessage() {
		return
	}
	switch depth++; {
	case depth > limit.Depth:
		t.Exceeded = errTooDeep
	case t.count >= limit.Parts:
		t.Exceeded = errTooMany
	case p.IsMultipart():
		t.expandMultipart(p, depth)
	default:
		p.Children = t.newParts(1)
		enclosed, _ := header.Start(p.Body)
		t.read(&p.Children[0], enclosed, "text/plain", depth)
	}
}

func (t *Tree) expandMultipart(p *Part, depth int) {
	base := len(t.entities)
	defer func() { clear(t.entities[base:]); t.entities = t.entities[:base] }()

	var closed bool
	if t.entities, closed = split(t.entities, p.Body, p.boundary()); len(t.entities) == base {
		t.entities, closed = split(t.entities, p.Body, guessBoundary(p.Body))
	}
	entities := t.entities[base:]
	if len(entities) == 0 {
		// What was promised in parts came as one text, or not at all.
		p.Type, p.Unclosed = "text/plain", p.Unclosed || len(p.Body) == 0
		return
	}
	if room := limit.Parts - t.count; len(entities) > room {
		entities, t.Exceeded = entities[:room], errTooMany
	}
	p.Unclosed, p.Children = !closed, t.newParts(len(entities))
	p.Children[len(entities)-1].Unclosed = !closed
	for i, raw := range entities {
		t.read(&p.Children[i], raw, p.childType(), depth)
	}
}

func (p *Part) boundary() string {
	return strings.TrimRight(p.Param("boundary"), " \t")
}
