package parser

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/outlook"
	"openloops/parser/internal/tree"
	"openloops/parser/internal/window"
)

// maxPackedMSG bounds a .msg that must be held whole, since it cannot be read in order.
const maxPackedMSG = 64 << 20

var errLargeMSG = fmt.Errorf("it is a .msg of more than %d MiB", maxPackedMSG>>20)

// readCompound reads a .msg, under any name but that of an Office document.
func (r *reader) readCompound(w *window.Window, at place, head []byte) finding {
	const streamName = "_\x00_\x00s\x00u\x00b\x00s\x00t\x00g\x00" // MS-OXMSG names properties __substg1.0_...
	promised := layout.NamedAsMSG(at.name) || bytes.Contains(head, []byte(streamName))
	if !promised && layout.NamedAsDocument(at.name) {
		return finding{otherFiles: 1}
	}
	item, err := readMSG(w, at)
	found := finding{kind: kindMSG}
	if item != nil {
		found.messages++
		r.deliverItem(item, at)
	}
	switch {
	case errors.Is(err, outlook.ErrNotMail) && promised:
		found.otherFiles++
	case errors.Is(err, outlook.ErrNotMail), item == nil && !promised:
		return finding{otherFiles: 1}
	case err != nil && w.Err() == nil:
		found.failure = r.fail(at, damaged(err, item != nil))
	}
	return found
}

func readMSG(w *window.Window, at place) (*outlook.Item, error) {
	if whole := w.Peek(maxHeld + 1); len(whole) <= maxHeld {
		return outlook.ReadMSG(bytes.NewReader(whole), int64(len(whole)))
	}
	if at.file != "" {
		f, err := tree.Open(at.file)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }() // it was only read
		return outlook.ReadMSG(f, f.Stamp().Size)
	}
	whole, _ := io.ReadAll(io.LimitReader(w, maxPackedMSG+1)) // the error is w.Err
	if len(whole) > maxPackedMSG {
		return nil, errLargeMSG
	}
	return outlook.ReadMSG(bytes.NewReader(whole), int64(len(whole)))
}

// readOLM reads one XML file of Outlook for Mac's archive.
func (r *reader) readOLM(w *window.Window, at place) finding {
	found := finding{kind: kindOLM}
	err := outlook.ReadOLM(w, func(item *outlook.Item) {
		found.messages++
		r.deliverItem(item, at)
	})
	switch {
	case w.Err() != nil:
	case err != nil:
		found.failure = r.fail(at, damaged(err, true))
	case found.messages == 0:
		r.report(at.location(-1), MessageSkipped, "it is named as a message of Outlook for Mac, and holds none")
		found.messages++
	}
	return found
}

func (r *reader) deliverItem(item *outlook.Item, at place) {
	filing := at.messageFiling()
	switch {
	case item.Draft && filing&Sent == 0:
		filing |= Draft
	case item.Outgoing && filing&^Trash == 0:
		filing |= Sent
	}
	r.deliverFile(rawMessage{bytes: item.Mail(), envelope: envelope{filed: filing}, location: at.location(-1)}, at)
}
