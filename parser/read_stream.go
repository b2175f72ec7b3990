package parser

import (
	"crypto/sha256"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"

	"openloops/parser/internal/emlx"
	"openloops/parser/internal/layout"
	"openloops/parser/internal/mbox"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/tree"
	"openloops/parser/internal/window"
)

// maxHeld is the size above which a message is condensed as it passes.
const maxHeld = 4 << 20

// finding is what a file, folder or archive turned out to hold.
type finding struct {
	kind                 string
	messages, otherFiles int
	archive              bool
	// failure is the first reason why some of it, which may be mail, went unread.
	failure *failure
	// size and sum are set for what is read from disk or a pipe.
	size int64
	sum  [sha256.Size]byte
}

func (f *finding) add(part finding) {
	f.messages += part.messages
	f.otherFiles += part.otherFiles
	if f.failure == nil {
		f.failure = part.failure
	}
}

// reader reads one file at a time, and sends its messages to the decoders.
type reader struct {
	*session
	// windows has one for each depth of packing.
	windows []*window.Window
	digest  *window.Digest
	batch   *batch
	// unpacked counts the bytes that have come out of the current file's archives.
	unpacked int64
}

func (s *session) newReader() *reader { return &reader{session: s, digest: window.NewDigest()} }

func (r *reader) window(depth int) *window.Window {
	for len(r.windows) <= depth {
		r.windows = append(r.windows, &window.Window{Recall: r.flush})
	}
	return r.windows[depth]
}

func (r *reader) readFile(at place) finding {
	f, err := tree.Open(at.file)
	if err != nil {
		return finding{failure: r.fail(at, unreadable(err))}
	}
	defer func() { _ = f.Close() }() // it was only read
	return r.readRaw(f, at)
}

// readRaw reads bytes as they are on disk, which are those that are hashed.
func (r *reader) readRaw(src io.Reader, at place) finding {
	w := r.window(at.depth)
	w.Reset(&meteredReader{r.session, src}, r.digest)
	r.unpacked = 0
	found := r.readStream(w, at)
	if found.messages > 0 || found.archive && at.isInput() {
		_, _ = w.WriteTo(io.Discard) // the error is w.Err
	}
	r.checkEnd(w, at, &found)
	found.size, found.sum = r.digest.Size(), r.digest.Sum()
	return found
}

type meteredReader struct {
	*session
	src io.Reader
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.src.Read(p)
	m.meter.add(int64(n))
	return n, err
}

// checkEnd reports the error that cut a stream short, unless its effect on a
// stream within has been reported.
func (r *reader) checkEnd(w *window.Window, at place, found *finding) {
	if err := w.Err(); err != nil && (found.failure == nil || !found.failure.explains(err)) {
		found.add(finding{failure: r.fail(at, damaged(err, w.Offset() > 0))})
	}
}

func (r *reader) readStream(w *window.Window, at place) finding {
	head := w.Peek(sniff.HeadSize)
	head = head[:min(len(head), sniff.HeadSize)]
	switch format := sniff.Of(head, looksLikeMail); format {
	case sniff.Empty:
		return finding{kind: string(format), otherFiles: 1}
	case sniff.Mbox, sniff.EML, sniff.Unknown:
		return r.readText(w, at, format, head)
	case sniff.EMLX:
		return r.readEMLX(w, at, head)
	case sniff.UTF16LE:
		return r.readUTF16(w, at, unicode.LittleEndian)
	case sniff.UTF16BE:
		return r.readUTF16(w, at, unicode.BigEndian)
	case sniff.PST:
		return r.readPST(w, at)
	case sniff.Zip, sniff.Tar, sniff.Gzip, sniff.Bzip2, sniff.Zstd:
		return r.readArchive(w, at, format)
	default:
		if why := foreignFormat(format, at, head); why != nil {
			return finding{failure: r.fail(at, why)}
		}
		return finding{otherFiles: 1}
	}
}

// readText chooses between a mailbox, a message and neither. The name and place
// of a file count only where its content leaves room for doubt.
func (r *reader) readText(w *window.Window, at place, format sniff.Format, head []byte) finding {
	switch {
	case at.maildir:
		return r.readMessage(w, at)
	case format == sniff.Mbox, layout.NamedAsMailbox(at.name):
		return r.readMailbox(w, at)
	case format == sniff.EML:
		return r.readMessage(w, at)
	case (at.isInput() || layout.Ext(at.name) == "") && mbox.Contains(head):
		return r.readMailbox(w, at)
	case layout.NamedAsMessage(at.name) && !at.isInput():
		return r.readMessage(w, at) // for the decoder to mend or report
	}
	return finding{otherFiles: 1}
}

var splitter = mbox.Splitter{MaxHeld: maxHeld, NewCondenser: func() mbox.Condenser { return newCondenser() }}

func (r *reader) readMailbox(w *window.Window, at place) finding {
	found, filing := finding{kind: string(sniff.Mbox)}, at.messageFiling()
	isMessage := layout.NamedAsMessage(at.name)
	if !isMessage {
		filing = filingWithin(at.filing, at.name)
	}
	var junk mbox.Message
	for m := range splitter.Split(w) {
		if m.Separator == nil && !looksLikeMail(m.Raw) {
			junk = m
			continue
		}
		found.messages++
		r.deliver(rawMessage{m.Raw, envelope{separator: m.Separator, mbox: true}, w.Lend(), at.location(m.Offset), filing})
	}
	switch {
	case found.messages == 0:
		return finding{otherFiles: 1}
	case junk.Size > 0:
		r.report(at.location(junk.Offset), NoLoss, fmt.Sprintf("passed over %d bytes that come before the first message and are not mail", junk.Size))
	case found.messages == 1 && isMessage:
		found.kind = string(sniff.EML)
	}
	return found
}

func (r *reader) readMessage(w *window.Window, at place) finding {
	raw := w.Peek(maxHeld + 1)
	if len(raw) > maxHeld {
		c := newCondenser()
		_, _ = w.WriteTo(c) // the error is w.Err
		raw = c.Bytes()
	} else {
		w.Discard(len(raw))
	}
	r.deliver(rawMessage{bytes: raw, loan: w.Lend(), location: at.location(-1), filing: at.messageFiling()})
	if at.maildir {
		return finding{kind: kindMaildir, messages: 1}
	}
	return finding{kind: string(sniff.EML), messages: 1}
}

func (r *reader) readEMLX(w *window.Window, at place, head []byte) finding {
	w.Discard(emlx.CountLine(head))
	var c *condenser
	rest := w.Peek(maxHeld + 1)
	if len(rest) > maxHeld {
		c = newCondenser()
		for ; len(rest) > emlx.MaxTrailer; rest = w.Peek(emlx.MaxTrailer + 1) {
			n, _ := c.Write(rest[:len(rest)-emlx.MaxTrailer])
			w.Discard(n)
		}
	}
	w.Discard(len(rest))
	raw, flags := emlx.CutTrailer(rest)
	if c != nil {
		_, _ = c.Write(raw)
		raw = c.Bytes()
	}
	filing := at.filing
	if flags&emlx.Deleted != 0 {
		filing |= Trash
	}
	// Mail can leave the draft flag on a message that it has sent.
	if flags&emlx.Draft != 0 && filing&Sent == 0 {
		filing |= Draft
	}
	r.deliver(rawMessage{bytes: raw, loan: w.Lend(), location: at.location(-1), filing: filing})
	return finding{kind: string(sniff.EMLX), messages: 1}
}

// readUTF16 reads a file that a Windows editor or PowerShell has saved again.
func (r *reader) readUTF16(w *window.Window, at place, order unicode.Endianness) finding {
	return r.readInner(unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(w), at)
}
