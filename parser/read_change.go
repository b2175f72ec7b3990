package parser

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/own"
	"openloops/parser/internal/tree"
)

// Mail programs go on working while their files are read.

// wasRewritten reports whether what was read of a file is not what it holds, as
// when a mailbox is compacted. Mail that is added at its end does no harm.
func wasRewritten(f tree.File, before tree.Stamp, start int64, read finding) bool {
	if f.Stamp() == before {
		return false
	}
	again := sha256.New()
	_, err := io.Copy(again, io.NewSectionReader(f, start, read.size))
	return err != nil || start+read.size < before.Size || !bytes.Equal(again.Sum(nil), read.sum[:])
}

// folderFile is a file of a folder, by its relative path, and what it held.
type folderFile struct {
	name string
	at   place
	finding
}

// mostRounds bounds the listings of a Maildir that never comes to rest.
const mostRounds = 8

// catchUp reads the messages that a Maildir gained since it was listed. One that
// is seen, flagged or filed gets another name, and may have been in no listing.
func (r *reader) catchUp(root string, inside contents, listing *tree.Tree, files []folderFile) []folderFile {
	for round := 0; round < mostRounds && (listing.MaildirChanged() || slices.ContainsFunc(files, hasVanished)); round++ {
		var err error
		if listing, err = tree.List(r.ctx, root); err != nil {
			break
		}
		read := map[delivery]bool{}
		for _, file := range files {
			if !file.vanished {
				read[deliveryOf(file.name)] = true
			}
		}
		unread := slices.DeleteFunc(withoutByproducts(listing, own.WithoutOutput(slices.Clone(listing.Files))), func(name string) bool {
			return !layout.HoldsDeliveries(inside.folderName(path.Dir(name))) || read[deliveryOf(name)]
		})
		if len(unread) == 0 {
			break
		}
		files = append(files, r.readFiles(root, inside, unread, listing)...)
	}
	return r.withoutVanished(files)
}

func hasVanished(file folderFile) bool { return file.vanished }

// delivery names a message of a Maildir, whatever its flags.
type delivery struct{ maildir, unique string }

func deliveryOf(name string) delivery {
	return delivery{path.Dir(path.Dir(name)), layout.UniqueName(path.Base(name))}
}

// withoutVanished reports the messages that were not found under another name.
func (r *reader) withoutVanished(files []folderFile) []folderFile {
	if !slices.ContainsFunc(files, hasVanished) {
		return files
	}
	settled := map[string]bool{}
	for _, file := range files {
		if !file.vanished {
			settled[deliveryOf(file.name).unique] = true
		}
	}
	for i, file := range files {
		if unique := deliveryOf(file.name).unique; file.vanished && !settled[unique] {
			settled[unique] = true
			files[i].failure = r.fail(file.at, changed("was removed"))
		}
	}
	return slices.DeleteFunc(files, func(file folderFile) bool { return file.vanished && file.failure == nil })
}

// cannotOpen leaves a Maildir's message that is gone to be sought under another name.
func (r *reader) cannotOpen(at place, err error) finding {
	if layout.HoldsDeliveries(filepath.Base(filepath.Dir(at.file))) && !at.isInput() && errors.Is(err, fs.ErrNotExist) {
		return finding{vanished: true}
	}
	return finding{failure: r.fail(at, unreadable(err))}
}
