package parser

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"openloops/parser/internal/layout"
)

// place is where a stream was found, and what that says about its mail.
type place struct {
	source int
	// path is as in Location, and name is the stream's own base name.
	path, name string
	// filing is that of the folder around it.
	filing Filing
	// maildir is set in a Maildir's cur and new, where a file is one message.
	maildir bool
	// file is the path on disk, unless the stream comes from a pipe or archive.
	file string
	// depth counts the layers of packing around it.
	depth int
}

func (p place) location(offset int64) Location {
	return Location{Source: p.source, Path: p.path, Offset: offset}
}

// isInput reports whether the user named this stream, perhaps compressed.
func (p place) isInput() bool { return p.path == "" }

// folderPlace takes no meaning from the folders above an input, except where its
// own name is a fixture of the format and its parent's is the one that counts.
func (in input) folderPlace() place {
	p := place{source: in.index, name: in.name()}
	if p.name == "cur" || p.name == "new" {
		p.filing = filingWithin(0, in.parentName())
	}
	return p
}

func (in input) filePlace() place {
	p := place{source: in.index, name: in.name()}
	p.maildir = layout.InMaildir(in.parentName(), p.name)
	if p.name == "mbox" {
		p.filing = filingWithin(0, in.parentName())
	}
	return p
}

func (in input) parentName() string {
	return displayName(filepath.Base(filepath.Dir(in.absolute)))
}

// contents gives the places of the files in a folder or archive.
type contents struct {
	place
	// filings holds that of each folder met so far, by its path.
	filings map[string]Filing
}

func (p place) contents() contents {
	return contents{p, map[string]Filing{".": filingWithin(p.filing, p.name)}}
}

func (c contents) placeOf(relative string) place {
	dir, name := path.Split(relative)
	dir = cmp.Or(strings.TrimSuffix(dir, "/"), ".")
	p := place{source: c.source, path: relative, name: name, filing: c.filingOf(dir), depth: c.depth}
	if c.path != "" {
		p.path = c.path + "/" + relative
	}
	if dir == "." {
		dir = c.name
	}
	p.maildir = layout.InMaildir(path.Base(dir), name)
	return p
}

func (c contents) filingOf(dir string) Filing {
	filing, ok := c.filings[dir]
	if !ok {
		filing = filingWithin(c.filingOf(path.Dir(dir)), path.Base(dir))
		c.filings[dir] = filing
	}
	return filing
}

// filingWithin returns the filing of a folder that lies in one filed as outer.
// The nearest name that means anything decides, so a subfolder of Sent is sent
// mail, and an Inbox is not trash for being kept in a folder called that.
func filingWithin(outer Filing, name string) Filing {
	for _, folder := range slices.Backward(layout.FolderNames(name)) {
		if isKnownFolder(folder) {
			return folderFiling(folder)
		}
	}
	return outer
}

// isKnownFolder includes the inbox, whose filing is none.
func isKnownFolder(name string) bool {
	_, known := systemFolders[folderKey(name)]
	return known || layout.HoldsAllMail(name)
}

// messageFiling is the filing of a file that is one message, whose name is a
// subject or a number and not a folder's.
func (p place) messageFiling() Filing {
	filing, flags := p.filing, layout.MaildirFlags(p.name)
	if strings.Contains(flags, "D") {
		filing |= Draft
	}
	// A message marked for deletion is not expunged yet, and may be the answer.
	if strings.Contains(flags, "T") {
		filing |= Trash
	}
	return filing
}

// displayName returns a file's name or path as valid UTF-8.
func displayName(name string) string { return layout.ToUTF8(name, isKnownFolder) }
