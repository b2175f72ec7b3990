package worklist

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/htmlindex"
)

const utf8Name = "utf-8"

// encodingAliases are names that Windows and Python use and the WHATWG list lacks.
var encodingAliases = map[string]string{
	"cp936": "gbk", "cp950": "big5", "cp932": "shift_jis", "cp949": "euc-kr",
	"latin-1": "windows-1252", "utf16": "utf-16", "utf-8-sig": utf8Name,
}

// encodingName returns the usual name of the encoding that label stands for.
func encodingName(label string) (string, error) {
	label = fold(label)
	if encoding, err := htmlindex.Get(cmp.Or(encodingAliases[label], label)); err == nil {
		if name, err := htmlindex.Name(encoding); err == nil && name != "replacement" {
			return name, nil
		}
	}
	return "", Errorf(InvalidArguments, "--encoding is not a known encoding; try utf-8, utf-16, gbk or windows-1252")
}

// decode returns data as text with LF line ends, and the encoding that it was in.
func decode(data []byte, s Settings) (text, encoding string, err error) {
	if isWorkbook(data) {
		return "", "", Errorf(InvalidEncoding, "the input is a workbook or an archive, not text; save the sheet as CSV UTF-8")
	}
	label := cmp.Or(s.Encoding, utf8Name)
	// UTF-16 without a mark shows in the zero byte of a first character that is ASCII.
	if zero := bytes.IndexByte(data[:min(len(data), 2)], 0); zero >= 0 {
		label = []string{"utf-16be", "utf-16le"}[zero]
	}
	_, encoding, _ = charset.DetermineEncoding(data, "text/csv; charset="+label) // a mark overrides the label
	if s.Strict && encoding != utf8Name && s.Encoding == "" {
		return "", "", Errorf(InvalidEncoding, "the input is UTF-16; save it as CSV UTF-8, or leave out --strict")
	}
	text, ok := toUTF8(data, encoding)
	text = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\r", "\n")
	if !ok {
		return "", "", Errorf(InvalidEncoding,
			"the input is not valid %s; save it as CSV UTF-8, or name its encoding, such as --encoding gbk or --encoding windows-1252",
			strings.ToUpper(encoding)).at(strings.Count(text, "\n")+1, 0)
	}
	return text, encoding, nil
}

// isWorkbook recognises .xlsx and .ods, which are zip files, and .xls.
func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
}

// toUTF8 converts data. When that is not valid, it returns the text before the fault.
func toUTF8(data []byte, name string) (text string, ok bool) {
	if name == utf8Name && utf8.Valid(data) {
		return string(data), true
	}
	if name == "gbk" {
		name = "gb18030" // its superset, which programs write under the older name
	}
	encoding, _ := charset.Lookup(name)
	decoded, _ := encoding.NewDecoder().Bytes(data)
	// Decoders put U+FFFD for bad bytes. One that was really there encodes back.
	if before, _, found := bytes.Cut(decoded, []byte("\ufffd")); found {
		if again, _ := encoding.NewEncoder().Bytes(decoded); !bytes.Equal(again, data) {
			return string(before), false
		}
	}
	return string(decoded), true
}
