// Package mork looks into the .msf index that Thunderbird keeps beside a mailbox.
package mork

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// largest is the most that is searched, the index of some 100,000 messages.
const largest = 64 << 20

var expungedColumn = regexp.MustCompile(`\(([0-9A-F]+)=expungedBytes\)`)

// HasDeletedMail reports whether the mailbox holds deleted mail that awaits
// compacting. Changes are added at the end of an index, so the last value counts.
func HasDeletedMail(index io.Reader) bool {
	const dictionarySize = 64 << 10
	text, _ := io.ReadAll(io.LimitReader(index, largest)) // an index is no mail, whole or not
	column := expungedColumn.FindSubmatch(text[:min(len(text), dictionarySize)])
	if column == nil {
		return false
	}
	// A cell has its value in place, or a reference to a long one.
	cell := slices.Concat([]byte("(^"), column[1])
	last := max(bytes.LastIndex(text, slices.Concat(cell, []byte("="))), bytes.LastIndex(text, slices.Concat(cell, []byte("^"))))
	return last >= 0 && !bytes.HasPrefix(text[last+len(cell):], []byte("=0)"))
}
