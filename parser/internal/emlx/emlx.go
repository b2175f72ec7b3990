// Package emlx opens the files of Apple Mail's store: a line with a byte count,
// the message, then a property list.
package emlx

import (
	"bytes"
	"strconv"
)

// Flags are Apple Mail's marks on a message.
type Flags uint64

// The flags that bear on whether a message counts.
const (
	Deleted Flags = 1 << 1
	Draft   Flags = 1 << 6
)

// Trailer is what the property list says.
type Trailer struct {
	Flags Flags
	// Received is in Unix seconds, or 0.
	Received int64
}

// MaxTrailer is how far from the end of a file its property list is sought.
const MaxTrailer = 64 << 10

// CountLine returns the length of the line with the byte count that starts
// head, or 0 if there is none. The count itself is often wrong in a
// .partial.emlx, so it is never used.
func CountLine(head []byte) int {
	const longest = 32
	line, _, ok := bytes.Cut(head[:min(len(head), longest)], []byte("\n"))
	count := bytes.Trim(line, "\ufeff \t\r")
	if !ok || len(count) == 0 || len(bytes.TrimLeft(count, "0123456789")) > 0 {
		return 0
	}
	return len(line) + 1
}

// CutTrailer takes the property list off the end of a file.
func CutTrailer(end []byte) (message []byte, said Trailer) {
	from := max(0, len(end)-MaxTrailer)
	i := bytes.LastIndex(end[from:], []byte("<?xml"))
	if i < 0 {
		return end, said
	}
	trailer := end[from+i:]
	_, after, closed := bytes.Cut(trailer, []byte("</plist>"))
	if !bytes.Contains(trailer, []byte("<plist")) || closed && len(bytes.TrimSpace(after)) > 0 {
		return end, said
	}
	return end[:from+i], Trailer{Flags(number(trailer, "flags")), number(trailer, "date-received")}
}

// number returns the whole part of a key's <integer> or <real>, or 0.
func number(plist []byte, key string) int64 {
	_, value, _ := bytes.Cut(plist, []byte("<key>"+key+"</key>"))
	_, value, _ = bytes.Cut(value, []byte(">"))
	n, err := strconv.ParseInt(string(value[:max(0, bytes.IndexAny(value, ".<"))]), 10, 64)
	if err != nil {
		return 0
	}
	return n
}
