package charset

import (
	"bytes"
	"strconv"

	"golang.org/x/text/encoding/unicode"
)

// pageLabels are the Windows code pages that are not known by their number.
var pageLabels = map[int]string{
	1200: "utf-16le", 1201: "utf-16be", 10000: "macintosh", 20127: "us-ascii", 20866: "koi8-r", 21866: "koi8-u", 20936: "gbk",
	50220: "iso-2022-jp", 50221: "iso-2022-jp", 50222: "iso-2022-jp", 51932: "euc-jp", 51949: "euc-kr", 52936: "hz-gb-2312",
	54936: "gb18030", 65000: "utf-7", 65001: "utf-8",
}

// OfCodePage returns a label for a Windows code page, or "" for 0.
func OfCodePage(page int) string {
	const iso8859 = 28590
	switch label, known := pageLabels[page]; {
	case known, page == 0:
		return label
	case iso8859 < page && page <= iso8859+16:
		return "iso-8859-" + strconv.Itoa(page-iso8859)
	}
	return "cp" + strconv.Itoa(page)
}

// FromCodePage converts text whose code page is beyond doubt.
func FromCodePage(text []byte, page int) []byte {
	if IsASCII(text) {
		return text
	}
	if enc := lookup(OfCodePage(page)); enc != nil {
		return convert(text, enc)
	}
	return bytes.ToValidUTF8(text, replacement)
}

// FromUTF16LE converts the wide strings of Windows.
func FromUTF16LE(text []byte) []byte {
	return convert(text, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))
}
