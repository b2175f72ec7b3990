// Package sniff tells what a file is from its first bytes.
package sniff

import (
	"bytes"

	"openloops/parser/internal/emlx"
	"openloops/parser/internal/mbox"
)

// HeadSize is how much of a file Of looks at.
const HeadSize = 64 << 10

// Format is a kind of file, under the name that users see.
type Format string

// The formats that hold mail, or may.
const (
	Unknown Format = ""
	Empty   Format = "empty"
	EMLX    Format = "emlx"
	Mbox    Format = "mbox"
	UTF16LE Format = "utf-16le"
	UTF16BE Format = "utf-16be"
	Zip     Format = "zip"
	Tar     Format = "tar"
	Gzip    Format = "gz"
	Bzip2   Format = "bz2"
	PST     Format = "pst"
	// Compound is the container of Outlook's .msg, and of old Word and Excel files.
	Compound Format = "compound"
	SevenZip Format = "7z"
	RAR      Format = "rar"
	XZ       Format = "xz"
	Zstd     Format = "zst"
)

var signatures = []struct {
	offset int
	magic  string
	format Format
}{
	{0, "PK\x03\x04", Zip},
	{0, "PK\x05\x06", Zip},
	{0, "PK\x07\x08PK\x03\x04", Zip},
	{0, "\x1f\x8b\x08", Gzip},
	{4, "1AY&SY", Bzip2},
	{257, "ustar\x00", Tar},
	{257, "ustar  \x00", Tar},
	{0, "!BDN", PST},
	{0, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Compound},
	{0, "7z\xbc\xaf\x27\x1c", SevenZip},
	{0, "Rar!\x1a\x07", RAR},
	{0, "\xfd7zXZ\x00", XZ},
	{0, "\x28\xb5\x2f\xfd", Zstd},
	{0, "\xff\xfe", UTF16LE},
	{0, "\xfe\xff", UTF16BE},
	{0, "F\x00r\x00o\x00m\x00", UTF16LE},
	{0, "\x00F\x00r\x00o\x00m", UTF16BE},
}

// Of names the format that starts with head. A single message has no signature,
// so it is Unknown here. isMessage says whether some bytes start with one.
func Of(head []byte, isMessage func([]byte) bool) Format {
	if len(head) < HeadSize && len(bytes.TrimLeft(head, "\ufeff \t\r\n")) == 0 {
		return Empty
	}
	for _, s := range signatures {
		if end := s.offset + len(s.magic); end <= len(head) && string(head[s.offset:end]) == s.magic {
			return s.format
		}
	}
	switch n := emlx.CountLine(head); {
	case mbox.Starts(head):
		return Mbox
	case n > 0 && isMessage(head[n:]):
		return EMLX
	}
	return Unknown
}
