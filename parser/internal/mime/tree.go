// Package mime finds the parts of a message without decoding or copying them.
//
// A multipart with regular delimiters is split in place. Any other goes to
// go-message, and to enmime if that fails too.
package mime

import (
	"fmt"
	"strings"

	"openloops/parser/internal/header"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/transfer"
)

var (
	errTooDeep     = fmt.Errorf("its parts nest deeper than the limit of %d", limit.Depth)
	errTooDamaged  = fmt.Errorf("its damaged parts nest deeper than the limit of %d", limit.DamagedDepth)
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

// level is where in the tree a part stands.
type level struct{ depth, damaged int }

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
	t.expand(root, level{})
	return root
}

// Entity returns the part whose header and body are raw.
func (t *Tree) Entity(raw []byte) *Part {
	p := &t.newParts(1)[0]
	t.read(p, raw, "text/plain", level{})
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

func (t *Tree) read(p *Part, raw []byte, defaultType string, at level) {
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
	t.expand(p, at)
}

func (t *Tree) expand(p *Part, at level) {
	if !p.IsMultipart() && !p.isOpenMessage() {
		return
	}
	switch at.depth++; {
	case at.depth > limit.Depth:
		t.Exceeded = errTooDeep
	case t.count >= limit.Parts:
		t.Exceeded = errTooMany
	case p.IsMultipart():
		t.expandMultipart(p, at)
	default:
		p.Children = t.newParts(1)
		enclosed, _ := header.Start(p.Body)
		t.read(&p.Children[0], enclosed, "text/plain", at)
	}
}

func (t *Tree) expandMultipart(p *Part, at level) {
	base := len(t.entities)
	defer func() { clear(t.entities[base:]); t.entities = t.entities[:base] }()

	closed := t.split(p, &at)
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
		t.read(&p.Children[i], raw, p.childType(), at)
	}
}

// split pushes the entities of a multipart, and reports whether its closing
// delimiter was found.
func (t *Tree) split(p *Part, at *level) (closed bool) {
	base := len(t.entities)
	boundary := p.boundary()
	var found delimiters
	t.entities, found = splitInPlace(t.entities, p.Body, boundary)
	if len(t.entities) == base {
		if boundary = guessBoundary(p.Body); boundary == "" {
			return true
		}
		t.entities, found = splitInPlace(t.entities, p.Body, boundary)
	}
	if !found.irregular {
		return found.closed
	}
	if at.damaged++; at.damaged > limit.DamagedDepth {
		t.Exceeded = errTooDamaged
		return found.closed
	}
	body := transfer.AppendLF(nil, p.Body)
	entities, err := splitWithGoMessage(body, boundary)
	if err != nil {
		entities, err = splitWithEnmime(body, boundary)
	}
	if err == nil && len(entities) >= len(t.entities)-base {
		t.entities = append(t.entities[:base], entities...)
	}
	return found.closed
}

func (p *Part) boundary() string {
	return strings.TrimRight(p.Param("boundary"), " \t")
}
