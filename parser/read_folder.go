package parser

import (
	"crypto/sha256"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/own"
	"openloops/parser/internal/proton"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/tree"
)

// maxReaders bounds the files open at once, each with a window of its own.
const maxReaders = 4

func (r *reader) readFolder(root string, at place) finding {
	listing, err := tree.List(r.ctx, root)
	if err != nil {
		return finding{failure: r.fail(at, unreadable(err))}
	}
	inside := at.contents()
	if inside.loose&^inbox != 0 && isAccount(listing, inside.loose) {
		inside.filings["."], inside.loose = 0, 0
	}
	empty := len(listing.Files)+len(listing.Broken)+listing.Special == 0
	names, found := r.sift(listing, inside)
	names = r.openWorkspace(root, &inside, names, &found)
	files := r.catchUp(root, inside, listing, r.readFiles(root, inside, names, listing))
	if ws := inside.workspace; ws != nil {
		held := ws.lists > 0 && r.resumed.Load() || slices.ContainsFunc(files, func(f folderFile) bool { return f.kind == kindSlack && f.messages > 0 })
		r.closeWorkspace(ws, at, held, &found)
	}
	slices.SortFunc(files, func(a, b folderFile) int { return strings.Compare(a.name, b.name) })
	found.addFiles(files)
	if empty {
		found.kind = string(sniff.Empty)
	}
	return found
}

// sift returns the files that may be mail, and accounts for the rest.
func (r *reader) sift(listing *tree.Tree, inside contents) (names []string, rest finding) {
	rest.otherFiles = listing.Special
	for name, err := range listing.Broken {
		if base := path.Base(name); layout.NamedAsMessage(base) || layout.NamedAsMSG(base) || layout.NamedAsMailbox(base) {
			listing.Unreadable[name] = err
		} else {
			rest.otherFiles++ // Thunderbird's lock is a link to nothing
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listing.Unreadable)) {
		rest.add(finding{failure: r.fail(inside.placeOf(displayName(name)), unreadable(listing.Unreadable[name]))})
	}
	files := own.WithoutOutput(slices.Clone(listing.Files))
	names = withoutByproducts(listing, files)
	rest.otherFiles += len(files) - len(names)
	return names, rest
}

func withoutByproducts(listing *tree.Tree, files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		return layout.IsByproduct(name, func(dir string) bool { return listing.Folders[dir] })
	})
}

// isAccount reports whether a folder with the given filing holds an Inbox or a
// Sent of its own. If so its name is only where someone keeps an export, even if
// that is "drafts".
func isAccount(listing *tree.Tree, filing Filing) bool {
	telling := func(name string) bool {
		if name == "." || strings.Contains(name, "/") {
			return false
		}
		folder := layout.FolderNames(displayName(name))[0]
		inner := folderFiling(folder)
		return isKnownFolder(folder) && (inner&^inbox == 0 || inner == Sent && filing != Sent)
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(listing.Folders)), telling) || slices.ContainsFunc(listing.Files, telling)
}

// readFiles reads several files at a time, and returns them in order.
func (s *session) readFiles(root string, inside contents, names []string, listing *tree.Tree) []folderFile {
	onDisk := func(name string) string { return root + string(filepath.Separator) + filepath.FromSlash(name) }
	files := make([]folderFile, len(names))
	for i, name := range names {
		at := inside.placeOf(displayName(name))
		at.file = onDisk(name)
		if sidecar := proton.Sidecar(name); sidecar != "" && listing.Has(sidecar) {
			at.sidecar = onDisk(sidecar)
		}
		files[i] = folderFile{name: name, at: at}
	}
	s.meter.expect(files)
	var taken atomic.Int64
	var running sync.WaitGroup
	for range min(maxReaders, runtime.GOMAXPROCS(0)) {
		running.Go(func() {
			r := s.newReader()
			defer r.flush()
			for i := taken.Add(1) - 1; i < int64(len(files)) && s.ctx.Err() == nil; i = taken.Add(1) - 1 {
				files[i].finding = r.readNew(files[i].at)
			}
		})
	}
	running.Wait()
	return files
}

// addFiles completes a folder's finding. Its hash covers each mail file in path
// order: the relative path, NUL, the file's digest, NUL.
func (f *finding) addFiles(files []folderFile) {
	hash, kinds := sha256.New(), map[string]bool{}
	var record []byte
	for _, file := range files {
		f.add(file.finding)
		f.archive = f.archive || file.archive && layout.NamedAsArchive(file.name)
		if file.messages == 0 {
			continue
		}
		kinds[file.kind] = true
		f.size += file.size
		record = append(append(record[:0], file.name...), 0)
		record = append(append(record, file.sum[:]...), 0)
		hash.Write(record)
	}
	hash.Sum(f.sum[:0])
	f.kind = folderKind(kinds)
}

func folderKind(files map[string]bool) string {
	switch {
	case files[kindMaildir]:
		return kindMaildir
	case len(files) == 1:
		for kind := range files {
			return kind + "-directory"
		}
	}
	return "directory"
}
