package parser

import (
	"crypto/sha256"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/tree"
	"openloops/parser/internal/window"
)

// finding is what a file, folder or archive turned out to hold.
type finding struct {
	kind                 string
	messages, otherFiles int
	archive              bool
	// vanished is a Maildir's message that was listed, and was gone by its turn.
	vanished bool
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

// mayBePart reports whether finding no mail is excusable, as it is in one
// archive of a set, even a damaged one.
func (f *finding) mayBePart() bool {
	return f.archive && (f.failure == nil || f.failure.cause != nil)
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
		return r.cannotOpen(at, err)
	}
	defer func() { _ = f.Close() }() // it was only read
	if at.promisesMessage() && at.start == 0 {
		return r.readRaw(f, r.withSidecar(at)) // such a file is written once
	}
	before := f.Stamp()
	found := r.readRaw(io.NewSectionReader(f, at.start, math.MaxInt64-at.start), at)
	if found.messages > 0 && r.ctx.Err() == nil && wasRewritten(f, before, at.start, found) {
		found.add(finding{failure: r.fail(at, changed("was rewritten"))})
	}
	return found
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
	if found.archive && found.messages == 0 && found.failure == nil && (at.isInput() || layout.NamedAsArchive(at.name)) {
		r.report(at.location(-1), NoLoss, "this archive holds no mail")
	}
	found.size, found.sum = r.digest.Size(), r.digest.Sum()
	return found
}

// checkEnd reports the error that cut a stream short, unless its effect on a
// stream within has been reported.
func (r *reader) checkEnd(w *window.Window, at place, found *finding) {
	if err := w.Err(); err != nil && (found.failure == nil || !found.failure.explains(err)) {
		found.add(finding{failure: r.fail(at, damaged(err, w.Offset() > 0))})
	}
}

// readStream never passes over a file that was saved as a message, whatever has
// become of it.
func (r *reader) readStream(w *window.Window, at place) finding {
	found := r.readContent(w, at)
	promised := at.promisesMessage() || !at.isInput() && (layout.NamedAsMSG(at.name) || layout.IsOLM(at.path))
	if found.messages > 0 || found.failure != nil || w.Err() != nil || !promised || found.kind == kindMSG {
		return found
	}
	reason := ErrNoHeaders.Error()
	if found.kind == string(sniff.Empty) {
		reason = "the file is empty"
	}
	r.report(at.location(-1), MessageSkipped, reason)
	return finding{kind: at.messageKind(), messages: 1}
}

func (r *reader) readContent(w *window.Window, at place) finding {
	head := w.Peek(sniff.HeadSize)
	head = head[:min(len(head), sniff.HeadSize)]
	if at.isChat(head) {
		return r.readChat(w, at)
	}
	switch format := sniff.Of(head, looksLikeMail); format {
	case sniff.Empty:
		return finding{kind: string(format), otherFiles: 1}
	case sniff.Mbox, sniff.Unknown:
		return r.readText(w, at, format, head)
	case sniff.EMLX:
		return r.readEMLX(w, at, head)
	case sniff.UTF16LE:
		return r.readUTF16(w, at, unicode.LittleEndian)
	case sniff.UTF16BE:
		return r.readUTF16(w, at, unicode.BigEndian)
	case sniff.PST:
		return r.readPST(w, at, head)
	case sniff.Zip, sniff.Tar, sniff.Gzip, sniff.Bzip2, sniff.Zstd:
		return r.readArchive(w, at, format)
	case sniff.Compound:
		return r.readCompound(w, at, head)
	default:
		return finding{failure: r.fail(at, foreignArchive(format))}
	}
}

// readUTF16 reads a file that a Windows editor or PowerShell has saved again.
func (r *reader) readUTF16(w *window.Window, at place, order unicode.Endianness) finding {
	return r.readInner(unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(w), at)
}
