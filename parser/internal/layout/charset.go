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
)

// codePages are what Windows writes names in, depending on its language.
var codePages = []encoding.Encoding{
	simplifiedchinese.GBK, traditionalchinese.Big5, japanese.ShiftJIS, korean.EUCKR,
	charmap.CodePage850, charmap.Windows1252, charmap.CodePage866,
}

// ToUTF8 decodes a path in an undeclared code page, as zip files have them. It
// takes the one in which the path has a folder that is known, or else guesses
// between Chinese and Western European.
func ToUTF8(path string, known func(folder string) bool) string {
	if utf8.ValidString(path) {
		return path
	}
	for _, page := range codePages {
		decoded, ok := decode(path, page)
		if ok && slices.ContainsFunc(strings.Split(decoded, "/"), func(name string) bool {
			return !isASCII(name) && slices.ContainsFunc(FolderNames(name), known)
		}) {
			return decoded
		}
	}
	if decoded, ok := decode(path, simplifiedchinese.GBK); ok && hasWideRun(path) {
		return decoded
	}
	decoded, _ := decode(path, charmap.CodePage850)
	return decoded
}

func decode(s string, page encoding.Encoding) (string, bool) {
	decoded, err := page.NewDecoder().String(s)
	return decoded, err == nil && !strings.ContainsRune(decoded, utf8.RuneError)
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// hasWideRun tells double-byte text from accents, which mostly stand alone.
func hasWideRun(s string) bool {
	for i := 1; i < len(s); i++ {
		if s[i-1] >= utf8.RuneSelf && s[i] >= utf8.RuneSelf {
			return true
		}
	}
	return false
}
