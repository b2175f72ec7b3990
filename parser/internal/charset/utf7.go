package charset

import (
	"bytes"
	"encoding/base64"
	"regexp"

	"golang.org/x/text/encoding/unicode"
)

var utf7Shift = regexp.MustCompile(`\+[A-Za-z0-9+/]*-?`)

// fromUTF7 reads RFC 2152, in which older Exchange servers write their bounces.
func fromUTF7(text []byte) []byte {
	return utf7Shift.ReplaceAllFunc(text, func(shift []byte) []byte {
		wide, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimSuffix(shift[1:], []byte("-")))
		switch {
		case string(shift) == "+-":
			return shift[:1]
		case err != nil || len(wide) < 2:
			return shift
		}
		return convert(wide[:len(wide)&^1], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))
	})
}
