package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// alphabet is a single-byte charset that is not Latin.
type alphabet struct {
	page *charmap.Charmap
	// common are the letters that make up four fifths of its prose.
	common string
}

const commonCyrillic = "оеаинтсрвлкмдп"

// alphabets is in order of preference.
var alphabets = []alphabet{
	{charmap.Windows1251, commonCyrillic},
	{charmap.KOI8R, commonCyrillic},
	{charmap.CodePage866, commonCyrillic},
	{charmap.Windows1253, "αοιετσνηυρπκμςλάέίό"},
	{charmap.Windows1255, "יוהלארתבמשנעם"},
	{charmap.Windows874, "านรอกเงมยลวดทตะบสหค\u0e35\u0e31\u0e34\u0e48\u0e49"},
	{charmap.Windows1256, "اليمونرتبةعدسف"},
}

// likeliestAlphabet returns nil unless sample has several words, which Chinese
// does not, made mostly of one alphabet's common letters.
func likeliestAlphabet(sample []byte) (best encoding.Encoding) {
	const fewestLetters = 8
	letters := countHigh(sample)
	if letters < fewestLetters || !bytes.Contains(bytes.TrimSpace(sample), []byte(" ")) {
		return nil
	}
	most := letters * 3 / 5
	for _, a := range alphabets {
		hits := 0
		for _, c := range sample {
			if c >= utf8.RuneSelf && strings.ContainsRune(a.common, a.page.DecodeByte(c)) {
				hits++
			}
		}
		if hits > most {
			best, most = a.page, hits
		}
	}
	return best
}
