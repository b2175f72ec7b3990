package charset

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// Declared returns the first charset named in MIME headers or HTML, or "".
func Declared(text []byte) string {
	const window, longest = 16 << 10, 40
	text = text[:min(len(text), window)]
	for _, key := range []string{"charset=", "CHARSET="} {
		if _, after, ok := bytes.Cut(text, []byte(key)); ok {
			after = bytes.TrimLeft(after[:min(len(after), longest)], `"' `)
			if end := bytes.IndexAny(after, "\"'; />\r\n"); end >= 0 {
				after = after[:end]
			}
			return string(after)
		}
	}
	return ""
}

// Same reports whether two labels name one charset.
func Same(a, b string) bool {
	if strings.EqualFold(a, b) || strings.EqualFold(strings.ReplaceAll(a, "-", ""), strings.ReplaceAll(b, "-", "")) {
		return true
	}
	enc := lookup(a)
	return enc != nil && enc == lookup(b)
}

// lookup returns nil for a label that says nothing about bytes that are not UTF-8.
func lookup(label string) encoding.Encoding {
	label = strings.ToLower(strings.Trim(label, "\"' \t"))
	switch label {
	case "", "utf-8", "utf8", "us-ascii", "ascii", "ansi_x3.4-1968":
		return nil
	case "gb2312", "gbk", "euc-cn", "x-gbk", "gb_2312-80":
		return simplifiedchinese.GB18030 // senders use the wider set under the older names
	case "hz-gb-2312":
		return simplifiedchinese.HZGB2312
	}
	enc, err := htmlindex.Get(label)
	if err != nil {
		enc, _ = ianaindex.MIME.Encoding(label)
	}
	if enc == nil {
		enc = byNumber(label)
	}
	if enc == encoding.Replacement || enc == unicode.UTF8 {
		return nil
	}
	return enc
}

func isEastAsian(enc encoding.Encoding) bool {
	return enc == simplifiedchinese.GB18030 || enc == traditionalchinese.Big5 ||
		enc == japanese.ShiftJIS || enc == japanese.EUCJP || enc == korean.EUCKR
}

// byNumber reads labels that no registry has, such as "cp936", "win-1251" and "ISO8859_2".
func byNumber(label string) encoding.Encoding {
	number := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, label)
	switch number {
	case "936", "2312", "18030":
		return simplifiedchinese.GB18030
	case "932":
		return japanese.ShiftJIS
	case "949":
		return korean.EUCKR
	case "950":
		return traditionalchinese.Big5
	}
	name := "windows-" + number
	if part, ok := strings.CutPrefix(number, "8859"); ok {
		name = "iso-8859-" + part
	}
	enc, _ := htmlindex.Get(name)
	return enc
}
