package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"openloops/parser/internal/charset"
)

// codePages are what Windows writes names in, depending on its language.
var codePages = []encoding.Encoding{
	simplifiedchinese.GBK, traditionalchinese.Big5, japanese.ShiftJIS, korean.EUCKR,
	charmap.CodePage850, charmap.Windows1252, charmap.CodePage866,
}

// ToUTF8 decodes a path in an undeclared code page, as zip files have them. A
// folder's name files its mail and is too short to guess from, so the page in
// which the path has a known folder comes first.
func ToUTF8(path string, known func(folder string) bool) string {
	if utf8.ValidString(path) {
		return path
	}
	tells := func(name string) bool { return !charset.IsASCII(name) && slices.ContainsFunc(FolderNames(name), known) }
	for _, page := range codePages {
		decoded, _ := page.NewDecoder().String(path) // bad bytes become U+FFFD
		if !strings.ContainsRune(decoded, utf8.RuneError) && slices.ContainsFunc(strings.Split(decoded, "/"), tells) {
			return decoded
		}
	}
	return string(charset.Short([]byte(path), ""))
}
