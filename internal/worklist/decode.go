package worklist

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

const utf8Name = "utf-8"

var byteOrderMarks = map[string]string{utf8Name: "\xef\xbb\xbf", "utf-16le": "\xff\xfe", "utf-16be": "\xfe\xff"}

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
	encoding = cmp.Or(evidentEncoding(data), s.Encoding, utf8Name)
	if s.Strict && encoding != utf8Name && s.Encoding == "" {
		return "", "", Errorf(InvalidEncoding, "the input is UTF-16; save it as CSV UTF-8, or leave out --strict")
	}
	text, ok := toUTF8(bytes.TrimPrefix(data, []byte(byteOrderMarks[encoding])), encoding)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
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

// evidentEncoding is the encoding that the bytes themselves prove, or "".
func evidentEncoding(data []byte) string {
	for encoding, mark := range byteOrderMarks {
		if bytes.HasPrefix(data, []byte(mark)) {
			return encoding
		}
	}
	// Without a mark, UTF-16 shows in the zero byte of each ASCII character.
	var zeros [2]int
	start := data[:min(len(data), 256)]
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(start) / 8; {
	case zeros[1] > enough+2*zeros[0]:
		return "utf-16le"
	case zeros[0] > enough+2*zeros[1]:
		return "utf-16be"
	}
	return ""
}

// toUTF8 converts data. When that is not valid, it returns the text before the fault.
func toUTF8(data []byte, name string) (text string, ok bool) {
	if name == utf8Name {
		if utf8.Valid(data) {
			return string(data), true
		}
		return beforeReplacement(data), false
	}
	if name == "gbk" {
		name = "gb18030" // its superset, which programs write under the older name
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", false
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	if err != nil {
		return "", false
	}
	// Decoders put U+FFFD for bad bytes. One that was really there encodes back.
	if bytes.Contains(decoded, []byte("\ufffd")) {
		if again, err := encoding.NewEncoder().Bytes(decoded); err != nil || !bytes.Equal(again, data) {
			return beforeReplacement(decoded), false
		}
	}
	return string(decoded), true
}

// beforeReplacement cuts text at its first invalid byte or U+FFFD.
func beforeReplacement(text []byte) string {
	return string(text[:bytes.IndexRune(text, utf8.RuneError)])
}
