package parser

import (
	"fmt"
	"io"

	"openloops/parser/internal/emlx"
	"openloops/parser/internal/layout"
	"openloops/parser/internal/mbox"
	"openloops/parser/internal/mime"
	"openloops/parser/internal/mork"
	"openloops/parser/internal/outlook"
	"openloops/parser/internal/own"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/window"
)

// maxHeld is the size above which a message is condensed as it passes.
const maxHeld = 4 << 20

// The kinds of Source that no signature tells.
const (
	kindEML     = "eml"
	kindMaildir = "maildir"
	kindMSG     = "msg"
	kindOLM     = "olm"
)

// readText chooses between a mailbox, a message and neither. The name and place
// of a file count only where its content leaves room for doubt.
func (r *reader) readText(w *window.Window, at place, format sniff.Format, head []byte) finding {
	switch {
	case at.isDelivery():
		return r.readMessage(w, at)
	case layout.IsOLM(at.path), outlook.IsOLM(head):
		return r.readOLM(w, at)
	case format == sniff.Mbox, layout.NamedAsMailbox(at.name):
		return r.readMailbox(w, at)
	case at.promisesMessage():
		return r.readMessage(w, at) // however it looks, to be mended or reported
	}
	isMessage := looksLikeMail(head)
	switch {
	case isMessage && (at.maildir || layout.NamedAsMessage(at.name) || layout.IsNumbered(at.name)):
		return r.readMessage(w, at)
	case (at.isInput() || layout.Ext(at.name) == "") && mbox.Contains(head):
		return r.readMailbox(w, at) // that has lost its start
	case isMessage:
		return r.readMessage(w, at)
	case layout.IsIMAPIndex(at.file+"/"+at.path, at.name) && mork.HasDeletedMail(w):
		// Nothing in the mailbox itself marks these.
		r.report(at.location(-1), NoLoss, "mail that was deleted or moved is still in this folder's file, and counts; "+
			"choose File > Compact Folders in Thunderbird, and scan again")
	case own.IsState(head):
		return finding{}
	}
	return finding{otherFiles: 1}
}

var splitter = mbox.Splitter{MaxHeld: maxHeld, NewCondenser: func() mbox.Condenser { return new(mime.Condenser) }}

func (r *reader) readMailbox(w *window.Window, at place) finding {
	found, filing := finding{kind: string(sniff.Mbox)}, at.filing
	isMessage := layout.NamedAsMessage(at.name)
	if !isMessage {
		filing = filingWithin(at.filing, at.name)
	}
	var junk mbox.Message
	cut := false
	for m := range splitter.Split(w) {
		if m.Separator == nil && !looksLikeMail(m.Raw) {
			junk = m
			continue
		}
		found.messages++
		cut = m.Ending != mbox.NotLast && m.Separator != nil && !isMessage && isCutShort(m)
		r.deliver(rawMessage{m.Raw, envelope{separator: m.Separator, mbox: true, filed: filing, allMail: at.allMail}, w.Lend(), at.location(m.Offset), nil})
	}
	if cut && w.Err() == nil {
		found.failure = r.fail(at, damaged(io.ErrUnexpectedEOF, true))
	}
	switch {
	case found.messages == 0 && !at.isInput() && w.Err() == nil:
		return finding{failure: r.fail(at, falseMailbox())}
	case found.messages == 0:
		return finding{otherFiles: 1}
	case junk.Size > 0:
		r.report(at.location(junk.Offset), NoLoss, fmt.Sprintf("passed over %d bytes that come before the first message and are not mail", junk.Size))
	case found.messages == 1 && isMessage:
		found.kind = kindEML
	}
	return found
}

func (r *reader) readMessage(w *window.Window, at place) finding {
	raw := w.Peek(maxHeld + 1)
	if len(raw) > maxHeld {
		var c mime.Condenser
		_, _ = w.WriteTo(&c) // the error is w.Err
		raw = c.Bytes()
	} else {
		w.Discard(len(raw))
	}
	env := envelope{filed: at.messageFiling()}
	if at.maildir {
		env.stored = layout.DeliveryTime(at.name)
	}
	r.deliverFile(rawMessage{raw, env, w.Lend(), at.location(-1), nil}, at)
	return finding{kind: at.messageKind(), messages: 1}
}

// deliverFile delivers a file that is one message.
func (r *reader) deliverFile(m rawMessage, at place) {
	if at.divert != nil {
		at.divert(m)
	} else {
		r.deliver(m)
	}
}

func (r *reader) readEMLX(w *window.Window, at place, head []byte) finding {
	w.Discard(emlx.CountLine(head))
	var c *mime.Condenser
	rest := w.Peek(maxHeld + 1)
	if len(rest) > maxHeld {
		c = new(mime.Condenser)
		for ; len(rest) > emlx.MaxTrailer; rest = w.Peek(emlx.MaxTrailer + 1) {
			n, _ := c.Write(rest[:len(rest)-emlx.MaxTrailer])
			w.Discard(n)
		}
	}
	w.Discard(len(rest))
	raw, trailer := emlx.CutTrailer(rest)
	if c != nil {
		_, _ = c.Write(raw)
		raw = c.Bytes()
	}
	filing := at.filing
	if trailer.Flags&emlx.Deleted != 0 {
		filing |= Trash
	}
	// Mail can leave the draft flag on a message that it has sent.
	if trailer.Flags&emlx.Draft != 0 && filing&Sent == 0 {
		filing |= Draft
	}
	r.deliver(rawMessage{raw, envelope{filed: filing, allMail: at.allMail, stored: trailer.Received}, w.Lend(), at.location(-1), nil})
	return finding{kind: string(sniff.EMLX), messages: 1}
}
