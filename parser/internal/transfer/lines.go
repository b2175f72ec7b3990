package transfer

import (
	"bytes"
	"slices"
)

// AppendLF copies src onto dst with LF for each CRLF, CR or CRCRLF.
func AppendLF(dst, src []byte) []byte {
	dst = slices.Grow(dst, len(src))
	for {
		i := bytes.IndexByte(src, '\r')
		if i < 0 {
			return append(dst, src...)
		}
		dst, src = append(append(dst, src[:i]...), '\n'), src[i+1:]
		if len(src) > 0 && src[0] == '\n' {
			src = src[1:]
		} else if bytes.HasPrefix(src, []byte("\r\n")) {
			src = src[2:]
		}
	}
}

// UnescapeFrom takes one ">" off each line that an mbox writer escaped. It
// copies text only if there is such a line.
func UnescapeFrom(text []byte) []byte {
	var out []byte
	copied := 0
	for at := 0; ; at += len("From ") {
		i := bytes.Index(text[at:], []byte("From "))
		if i < 0 {
			break
		}
		at += i
		start := len(bytes.TrimRight(text[:at], ">"))
		if start < at && (start == 0 || text[start-1] == '\n') {
			out, copied = append(out, text[copied:start]...), start+1
		}
	}
	if copied == 0 {
		return text
	}
	return append(out, text[copied:]...)
}

// AppendUnflowed copies src onto dst with the soft line breaks of
// format=flowed removed (RFC 3676 §4). Lines end in LF.
func AppendUnflowed(dst, src []byte, deleteSpace bool) []byte {
	const closed = -1
	open := closed // the quote depth of a paragraph that awaits its next line
	for line := range bytes.Lines(src) {
		line = bytes.TrimSuffix(line, []byte("\n"))
		depth := len(line) - len(bytes.TrimLeft(line, ">"))
		words := bytes.TrimPrefix(line[depth:], []byte(" "))
		signature := string(words) == "-- "
		if open != closed && (open != depth || signature || len(words) == 0) {
			dst, open = append(dst, '\n'), closed
		}
		if open == closed && depth > 0 {
			dst = append(append(dst, line[:depth]...), ' ')
		}
		dst, open = append(dst, words...), depth
		if signature || !bytes.HasSuffix(words, []byte(" ")) {
			dst, open = append(dst, '\n'), closed
		} else if deleteSpace {
			dst = dst[:len(dst)-1]
		}
	}
	return dst
}
