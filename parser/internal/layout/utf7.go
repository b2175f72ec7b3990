package layout

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

var imapBase64 = base64.NewEncoding("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,").
	WithPadding(base64.NoPadding)

// decodeUTF7 reads IMAP's modified UTF-7 (RFC 3501 §5.1.3). A name that is not
// in it, such as "R&D", comes back as it was.
func decodeUTF7(name string) string {
	var decoded strings.Builder
	for rest := name; ; {
		plain, shifted, found := strings.Cut(rest, "&")
		decoded.WriteString(plain)
		if !found {
			return decoded.String()
		}
		shifted, rest, found = strings.Cut(shifted, "-")
		raw, err := imapBase64.DecodeString(shifted)
		if !found || err != nil || len(raw)%2 != 0 {
			return name
		}
		if len(raw) == 0 {
			decoded.WriteByte('&')
		}
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = binary.BigEndian.Uint16(raw[2*i:])
		}
		decoded.WriteString(string(utf16.Decode(units)))
	}
}
