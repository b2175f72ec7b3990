// Package transfer undoes what is done to text to carry it in mail: transfer
// encodings, line ends, flowed lines and mbox escapes. No input is refused.
package transfer

import (
	"bytes"
	"encoding/base64"
	"slices"
)

// AppendQuotedPrintable decodes src onto dst. An "=" that starts no escape
// stands for itself (RFC 2045 §6.7, note 2).
func AppendQuotedPrintable(dst, src []byte) []byte {
	dst = slices.Grow(dst, len(src))
	for {
		i := bytes.IndexByte(src, '=')
		if i < 0 {
			return append(dst, src...)
		}
		dst, src = append(dst, src[:i]...), src[i:]
		for len(src) >= 3 && src[0] == '=' && hexValue[src[1]]|hexValue[src[2]] < 16 {
			dst, src = append(dst, hexValue[src[1]]<<4|hexValue[src[2]]), src[3:]
		}
		if len(src) == 0 || src[0] != '=' {
			continue
		}
		end := 1
		for end < len(src) && (src[end] == ' ' || src[end] == '\t' || src[end] == '\r') {
			end++
		}
		if end == len(src) || src[end] == '\n' {
			src = src[min(end+1, len(src)):] // a soft line break
		} else {
			dst, src = append(dst, '='), src[1:]
		}
	}
}

const notDigit = 0xFF

var (
	hexValue    = digitValues("0123456789ABCDEF", "0123456789abcdef")
	base64Value = digitValues("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
)

func digitValues(alphabets ...string) (values [256]byte) {
	for i := range values {
		values[i] = notDigit
	}
	for _, alphabet := range alphabets {
		for i := range len(alphabet) {
			values[alphabet[i]] = byte(i)
		}
	}
	return values
}

// AppendBase64 decodes src onto dst, and reports whether it was sound. Padding
// may be missing or come midway. Of unsound data, the lines before the damage
// are decoded.
func AppendBase64(dst, src []byte) (out []byte, sound bool) {
	if out, err := base64.StdEncoding.AppendDecode(dst, src); err == nil {
		return out, true
	}
	var bits, held uint
	ended := false // by padding or a blank line, after which a list may add its footer
	for line := range bytes.Lines(src) {
		line = bytes.TrimSpace(line)
		if slices.ContainsFunc(line, func(c byte) bool { return base64Value[c] == notDigit && c != '=' }) {
			return dst, ended
		}
		for _, c := range line {
			if c == '=' {
				held = 0
				continue
			}
			bits = bits<<6 | uint(base64Value[c])
			if held += 6; held >= 8 {
				held -= 8
				dst = append(dst, byte(bits>>held))
			}
		}
		ended = len(dst) > 0 && (len(line) == 0 || line[len(line)-1] == '=')
	}
	return dst, held < 6
}
