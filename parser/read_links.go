package parser

import (
	"fmt"

	"openloops/parser/internal/mime"
	"openloops/parser/internal/window"
)

// allowance is the memory left for messages that must outlast their turn in an archive.
type allowance int

// keep copies a message, less its attachments, if there is room.
func (a *allowance) keep(m rawMessage) (rawMessage, bool) {
	if *a <= 0 {
		return rawMessage{}, false
	}
	var c mime.Condenser
	_, _ = c.Write(m.bytes) // it never fails
	m.bytes, m.loan = c.Bytes(), window.Loan{}
	*a -= allowance(len(m.bytes))
	return m, true
}

// hardLinks serves the hard links of a tar. Dovecot copies a message to another
// folder by linking it, and tar stores its bytes under the first name only.
type hardLinks struct {
	targets map[string]linkTarget
	// Mail that is set aside has room of its own: its link may be the copy that counts.
	roomAside, room allowance
}

type linkTarget struct {
	filed Filing
	// message is nil if there was no room.
	message *rawMessage
}

const setAside = Draft | Unsent | Chat | Spam | Trash

func newLinks() *hardLinks {
	return &hardLinks{targets: map[string]linkTarget{}, roomAside: 32 << 20, room: 4 << 20}
}

func (l *hardLinks) remember(name string, m rawMessage) {
	target, room := linkTarget{filed: m.envelope.filed}, &l.room
	if target.filed&setAside != 0 {
		room = &l.roomAside
	}
	if kept, ok := room.keep(m); ok {
		target.message = &kept
	} else if target.filed&setAside == 0 {
		return
	}
	l.targets[name] = target
}

// readLink delivers a linked message again where that files it differently.
func (a *archive) readLink(name, targetName string) {
	at := a.contents.placeOf(name)
	target, known := a.links.targets[targetName]
	switch filed := at.messageFiling(); {
	case !known, filed == target.filed, a.isByproduct(name):
		a.found.otherFiles++
	case target.message != nil:
		m := *target.message
		m.envelope.filed, m.location = filed, at.location(-1)
		a.unpacked += int64(len(m.bytes))
		a.found.messages++
		a.deliver(m)
	case filed&setAside == 0:
		a.found.add(finding{failure: a.fail(at, &failure{
			what: fmt.Sprintf("is a hard link to %s, and counts only as it is filed there", targetName), hint: hintUnpack,
		})})
	default:
		a.found.otherFiles++
	}
}
