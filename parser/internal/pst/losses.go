package pst

import (
	"bytes"
	_ "embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Losses are what readpst leaves out while it exits with success.
type Losses struct {
	// Skipped has the folders, in readpst's order, with items that it could not read.
	Skipped []Skip
	// Unwritten counts the messages that it read and did not write whole, as on a full disk.
	Unwritten int
}

// Skip is a count of items in a folder.
type Skip struct {
	Folder string
	Items  int
}

var tally = regexp.MustCompile(`(?m)^\s*"(.*)" - (\d+) items done, (\d+) items skipped`)

// notMail are Outlook's folders of tasks, notes and the like, which readpst skips by design.
//
//go:embed notmail.txt
var notMail string

func holdsNoMail(folder string) bool {
	name, _, _ := strings.Cut(strings.ToLower(folder), " (") // "(This computer only)"
	return slices.Contains(strings.FieldsFunc(notMail, func(r rune) bool { return r == ',' || r == '\n' || r == '\r' }), name)
}

// audit sets what readpst said against what it wrote, and clears away what is not mail.
func audit(said []byte, dir string) (lost Losses, err error) {
	missing := -bytes.Count(said, []byte("Processing Folder ")) // a folder counts as an item
	for _, match := range tally.FindAllSubmatch(said, -1) {
		folder := strings.ToValidUTF8(string(match[1]), "\ufffd")
		done, _ := strconv.Atoi(string(match[2]))
		skipped, _ := strconv.Atoi(string(match[3]))
		if missing += done; skipped > 0 && !holdsNoMail(folder) {
			lost.Skipped = append(lost.Skipped, Skip{folder, skipped})
		}
	}
	err = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		missing--
		if ext := filepath.Ext(name); ext == ".vcf" || ext == ".ics" {
			return os.Remove(name)
		}
		whole, err := isWhole(name)
		if !whole {
			lost.Unwritten++
		}
		return err
	})
	lost.Unwritten += max(0, missing)
	return lost, err
}

// isWhole looks for the closing delimiter with which readpst ends a message.
func isWhole(name string) (whole bool, err error) {
	const headSize, tailSize = 64 << 10, 16
	f, err := os.Open(name)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return false, err
	}
	tail := make([]byte, min(size, tailSize))
	if _, err = f.ReadAt(tail, size-int64(len(tail))); err != nil || bytes.HasSuffix(bytes.TrimSpace(tail), []byte("_-_---")) {
		return err == nil, err
	}
	// A message that is not in parts has no delimiter.
	head := make([]byte, min(size, headSize))
	_, err = f.ReadAt(head, 0)
	hasBody := bytes.Contains(head, []byte("\n\n")) || bytes.Contains(head, []byte("\n\r\n"))
	return hasBody && bytes.HasSuffix(tail, []byte("\n")) && !bytes.Contains(head, []byte("boundary-LibPST")), err
}
