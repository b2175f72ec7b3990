package parser

import (
	"cmp"
	"path"
	"path/filepath"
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
	// allMail is as in envelope.
	allMail bool
	// file is the path on disk, unless the stream comes from a pipe or archive.
	file string
	// start is the byte of that file at which reading resumes.
	start int64
	// sidecar is the path on disk of a file with its labels, or "".
	sidecar string
	// depth counts the layers of packing around it.
	depth int
	// workspace is the Slack export that it may be a part of, or nil.
	workspace *workspace
	// divert, if set, takes a file that is one message, and must deliver it.
	divert func(rawMessage)
}

func (p place) location(offset int64) Location {
	if offset >= 0 {
		offset += p.start
	}
	return Location{Source: p.source, Path: p.path, Offset: offset}
}

// isInput reports whether the user named this stream, perhaps compressed.
func (p place) isInput() bool { return p.path == "" }

// isDelivery reports whether this is a file that a Maildir named.
func (p place) isDelivery() bool { return p.maildir && layout.IsMaildirName(p.name) }

// promisesMessage reports whether a file within an input is named as one message.
func (p place) promisesMessage() bool {
	return !p.isInput() && (p.isDelivery() || layout.NamedAsMessage(p.name))
}

// folderPlace takes no meaning from the folders above an input, except where its
// own name is a fixture of the format and its parent's is the one that counts.
func (in input) folderPlace() place {
	p := place{source: in.index, name: in.name()}
	if layout.HoldsDeliveries(p.name) {
		p.filing = filingOfMaildir(filingWithin(0, in.parentName()), in.parentName())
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
	// loose is the filing of the messages that lie in no folder of their own.
	loose Filing
	// packed says that the name is an archive's, whose dots part no folders.
	packed bool
}

func (p place) contents() contents {
	filing := filingWithin(p.filing, p.name)
	return contents{place: p, filings: map[string]Filing{".": filing}, loose: filing}
}

// packedContents keeps an archive's name from discounting the folders in it.
// Members pass in any order, so it cannot be known in time whether drafts.zip is
// a folder of drafts or a whole account.
func (p place) packedContents() contents {
	c := p.contents()
	c.packed = true
	if c.loose&^(Sent|inbox) != 0 {
		c.filings["."] = p.filing
	}
	return c
}

func (c contents) placeOf(relative string) place {
	dir, name := path.Split(relative)
	dir = cmp.Or(strings.TrimSuffix(dir, "/"), ".")
	p := place{source: c.source, path: relative, name: name, filing: c.filingOf(dir), depth: c.depth, workspace: c.workspace}
	if c.path != "" {
		p.path = c.path + "/" + relative
	}
	p.maildir = layout.InMaildir(c.folderName(dir), name)
	p.allMail = layout.InAppleAllMail(c.name + "/" + relative)
	if dir == "." && (name == "mbox" || layout.NamedAsMessage(name) || layout.NamedAsMSG(name) || layout.IsNumbered(name)) {
		p.filing = c.loose
	} else if p.maildir && path.Dir(dir) == "." {
		p.filing = cmp.Or(c.loose, p.filing)
	}
	return p
}

func (c contents) folderName(dir string) string {
	if dir == "." {
		return c.name
	}
	return path.Base(dir)
}

func (c contents) filingOf(dir string) Filing {
	filing, ok := c.filings[dir]
	if !ok {
		filing = filingWithin(c.filingOf(path.Dir(dir)), path.Base(dir))
		if base := path.Base(dir); layout.HoldsDeliveries(base) && (base != dir || !c.packed) {
			filing = filingOfMaildir(filing, c.folderName(path.Dir(dir)))
		}
		c.filings[dir] = filing
	}
	return filing
}

// messageFiling is the filing of a file that is one message, whose name is a
// subject or a number and not a folder's.
func (p place) messageFiling() Filing {
	filing, flags := p.filing, layout.MaildirFlags(p.name)
	if strings.Contains(flags, "D") {
		filing |= Draft
	}
	// A message marked for deletion is not expunged yet, and may be the answer.
	if strings.Contains(flags, "T") || layout.IsRemoved(p.name) {
		filing |= Trash
	}
	return filing
}

func (p place) messageKind() string {
	if p.maildir {
		return kindMaildir
	}
	return kindEML
}

// displayName returns a file's name or path as valid UTF-8.
func displayName(name string) string { return layout.ToUTF8(name, isKnownFolder) }
