package parser

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/proton"
	"openloops/parser/internal/slack"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/window"
	"openloops/parser/internal/zipstream"
)

const (
	// maxDepth counts layers of packing, of which a .tgz has two.
	maxDepth = 8
	// A file may unpack to maxExpansion times its size, and freeExpansion more.
	// Mail packs to about a fifth.
	maxExpansion  = 200
	freeExpansion = 1 << 30
	maxZstdWindow = 128 << 20
	// maxMemberPath is PATH_MAX.
	maxMemberPath = 4096
)

var (
	errTooDeep  = fmt.Errorf("it is packed more than %d layers deep", maxDepth)
	errTooLarge = fmt.Errorf("it unpacks to more than %d times its size", maxExpansion)
)

func (r *reader) readArchive(w *window.Window, at place, format sniff.Format) (found finding) {
	switch format {
	case sniff.Zip:
		found = r.readZip(w, at)
	case sniff.Tar:
		found = r.readTar(w, at)
	default:
		return r.readCompressed(w, at, format)
	}
	found.kind, found.archive = cmp.Or(found.kind, string(format)), true
	if found.messages == 0 {
		found.otherFiles = 1
	}
	return found
}

// readInner reads a stream that is packed within another.
func (r *reader) readInner(src io.Reader, at place) finding {
	at.file = ""
	if at.depth++; at.depth > maxDepth {
		return finding{failure: r.fail(at, damaged(errTooDeep, false))}
	}
	w := r.window(at.depth)
	w.Reset(&unpacker{r, src}, nil)
	found := r.readStream(w, at)
	if found.messages > 0 {
		_, _ = w.WriteTo(io.Discard) // to reach the checksum; the error is w.Err
	}
	r.checkEnd(w, at, &found)
	return found
}

// unpacker stops an archive that would take for ever to unpack.
type unpacker struct {
	*reader
	src io.Reader
}

func (u *unpacker) Read(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	if u.overdrawn() {
		return 0, errTooLarge
	}
	n, err := u.src.Read(p)
	u.unpacked += int64(n)
	return n, err
}

func (r *reader) overdrawn() bool { return r.unpacked > freeExpansion+maxExpansion*r.digest.Size() }

func (r *reader) readCompressed(w *window.Window, at place, format sniff.Format) finding {
	content, err := decompress(bufio.NewReaderSize(w, 64<<10), format)
	if err != nil {
		return finding{failure: r.fail(at, damaged(err, false))}
	}
	defer func() { _ = content.Close() }() // it repeats the last error of Read
	if layout.NamedAsArchive(at.name) {
		at.name = strings.TrimSuffix(at.name, path.Ext(at.name))
	}
	found := r.readInner(content, at)
	switch {
	case found.kind == string(sniff.Tar) && format == sniff.Gzip:
		found.kind = "tgz"
	case found.messages > 0 || found.archive:
		found.kind += "." + string(format)
	}
	return found
}

func decompress(src *bufio.Reader, format sniff.Format) (io.ReadCloser, error) {
	switch format {
	case sniff.Bzip2:
		return io.NopCloser(bzip2.NewReader(src)), nil
	case sniff.Zstd:
		d, err := zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return d.IOReadCloser(), nil
	}
	return newPaddedGzip(src)
}

func (r *reader) readTar(w *window.Window, at place) finding {
	a := r.newArchive(at)
	a.links = newLinks()
	for members := tar.NewReader(endless{w}); a.canGoOn(); {
		header, err := members.Next()
		switch {
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			a.end(err)
			return a.finish()
		case header.Typeflag == tar.TypeLink:
			a.readLink(memberPath(header.Name), memberPath(header.Linkname))
		case header.Typeflag == tar.TypeDir:
			a.folders[memberPath(header.Name)] = true
		case header.Typeflag != tar.TypeXGlobalHeader:
			a.read(memberPath(header.Name), members)
		}
	}
	return a.finish()
}

// endless makes the end of a stream an error. A whole tar file marks its own
// end, but archive/tar also accepts one that is cut off between members.
type endless struct{ io.Reader }

func (e endless) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func (r *reader) readZip(w *window.Window, at place) finding {
	a := r.newArchive(at)
	a.contents.workspace.zip, a.contents.workspace.prefix = at.file, at.path
	var sealed []error
	for members := zipstream.NewReader(w); a.canGoOn(); {
		member, err := members.Next()
		if err != nil {
			a.end(cmp.Or(w.Err(), err))
			if errors.Is(err, zipstream.ErrGap) {
				continue
			}
			break
		}
		switch name := memberPath(member.Name); {
		case strings.HasSuffix(member.Name, "/"):
			a.folders[name] = true
		case member.Sealed() != nil:
			sealed = append(sealed, member.Sealed())
		default:
			a.read(name, member)
		}
	}
	if len(sealed) > 0 {
		a.found.add(finding{failure: r.fail(at, sealedMembers(len(sealed), sealed[0]))})
	}
	return a.finish()
}

// memberPath is only ever shown, never opened.
func memberPath(name string) string {
	name = displayName(name[max(0, len(name)-maxMemberPath):])
	return path.Join(".", path.Clean("/"+strings.ReplaceAll(name, `\`, "/")))
}

// archive is a zip or tar file as it passes.
type archive struct {
	*reader
	contents contents
	// folders are those met so far.
	folders map[string]bool
	found   finding
	// last is the failure of the latest member, or nil.
	last  *failure
	pairs pairs
	// links is nil in a zip.
	links *hardLinks
}

func (r *reader) newArchive(at place) *archive {
	at.workspace = &workspace{folders: map[string]bool{}, packed: true, room: limit.PackedChat}
	return &archive{
		reader: r, contents: at.packedContents(), folders: map[string]bool{},
		pairs: pairs{labels: map[string]Filing{}, waiting: map[string]rawMessage{}, room: mostWaiting},
	}
}

func (a *archive) finish() finding {
	a.endPairs()
	ws := a.contents.workspace
	a.closeWorkspace(ws, a.contents.place, len(ws.folders) > 0, &a.found)
	return a.found
}

func (a *archive) canGoOn() bool {
	if a.overdrawn() {
		a.end(errTooLarge)
	}
	return a.ctx.Err() == nil && !a.overdrawn()
}

func (a *archive) read(name string, content io.Reader) {
	a.folders[path.Dir(name)] = true
	found := finding{otherFiles: 1}
	switch {
	case a.isByproduct(name):
	case proton.Message(name) != "":
		a.readSidecar(name, content)
	default:
		at := a.contents.placeOf(name)
		at.divert = func(m rawMessage) {
			if a.links != nil {
				a.links.remember(name, m)
			}
			a.awaitSidecar(name, m)
		}
		found = a.readInner(content, at)
	}
	if a.found.add(found); layout.IsOLM(name) {
		a.found.kind = kindOLM
	}
	a.last = found.failure
}

func (a *archive) isByproduct(name string) bool {
	// A Maildir's tmp may come before its cur, so a file's name must do as evidence.
	delivered := layout.IsMaildirName(path.Base(name))
	return layout.IsByproduct(name, func(dir string) bool { return a.folders[dir] || delivered }) ||
		slack.IsUpload(name, func(dir string) bool { return a.contents.workspace.folders[path.Join(a.contents.path, dir)] })
}

// end reports why no member follows, unless the last one has said so.
func (a *archive) end(err error) {
	if !errors.Is(err, io.EOF) && (a.last == nil || !a.last.explains(err)) {
		a.last = a.fail(a.contents.place, damaged(err, true))
		a.found.add(finding{failure: a.last})
	}
}
