package mailbox

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/record"
)

// folder is an mbox, or a folder of messages that are a file each. Messages that
// were named one by one share the zero folder.
type folder struct{ source, path string }

func folderOf(at record.Place) folder {
	switch {
	case at.Offset >= 0:
		return folder{at.Source, at.Path}
	case at.Path == "":
		return folder{}
	}
	dir, _ := path.Split(at.Path)
	if dir = strings.TrimSuffix(dir, "/"); path.Base(dir) == "cur" || path.Base(dir) == "new" {
		dir, _ = path.Split(dir)
	}
	return folder{at.Source, strings.TrimSuffix(dir, "/")}
}

func (b *Mailbox) nameOf(f folder) string {
	if f == (folder{}) {
		return ""
	}
	return ledger.Whereabouts(b.Locate(record.Place{Source: f.source, Path: f.path, Offset: -1}))
}

// isLetter is true of a person's own mail that has not been thrown away.
func (m *Message) isLetter() bool { return m.Said != nil && !m.List && !m.Junk && !m.IsChat() }

// isIn reports whether any copy lies in one of the folders.
func (m *Message) isIn(folders map[folder]bool) bool {
	for c := range m.Copies() {
		if folders[folderOf(c.Place)] {
			return true
		}
	}
	return false
}

// Folders counts, for each folder in order of name, the letters that it alone holds.
func (b *Mailbox) Folders() []ledger.Folder {
	counted := map[folder]*ledger.Folder{}
	var seconds []int64
	for _, m := range b.Messages {
		if m.isLetter() {
			seconds = append(seconds, m.Unix)
		}
		f := folderOf(m.Place)
		if !m.isLetter() || f == (folder{}) || m.nextCopy != nil && folderOf(m.nextCopy.Place) != f {
			continue
		}
		if counted[f] == nil {
			counted[f] = &ledger.Folder{Name: b.nameOf(f), Oldest: m.At()}
		}
		counted[f].Letters++
		counted[f].Newest = m.At()
	}
	var folders []ledger.Folder
	for _, f := range counted {
		from, _ := slices.BinarySearch(seconds, f.Oldest.Unix())
		to, _ := slices.BinarySearch(seconds, f.Newest.Unix()+1)
		f.AllLetters = to - from
		folders = append(folders, *f)
	}
	slices.SortFunc(folders, func(a, b ledger.Folder) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), a.Oldest.Compare(b.Oldest), a.Newest.Compare(b.Newest), a.Letters-b.Letters)
	})
	return folders
}
