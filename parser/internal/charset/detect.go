package charset

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// sampleSize is how much of a text is looked at to guess its charset.
const sampleSize = 2 << 10

type candidate struct {
	enc encoding.Encoding
	// common are characters frequent in the language's prose and names.
	common string
}

const commonJapanese = "のにはをたがでてとしれさあいうかきくこすせっなまもよらりるんごおだーンスルトイ日本会田様願"

// eastAsian is in order of preference. Statistical detectors need a paragraph
// to tell these apart, and a subject or a name is a few characters.
var eastAsian = []candidate{
	{simplifiedchinese.GB18030, "，。？！：的一是不了在人有我他这个们中来上大为和到以说时要就出会可也你对能下过发后作里用" +
		"请您好谢回复收件附确认问题合同报价项目公司工明天周月日吗王李张刘陈杨黄赵吴"},
	{traditionalchinese.Big5, "，。？！：的一是不了在人有我他這個們中來上大為和到以說時要就出會可也你對能下過發後作裡用" +
		"請您好謝回覆收件附確認問題合約報價項目公司工明天週月日嗎王李張劉陳楊黃林吳"},
	{japanese.ShiftJIS, commonJapanese},
	{japanese.EUCJP, commonJapanese},
	{korean.EUCKR, "이다는의에을를하고가한지서로기사니습합요세안녕주시부탁드립감확인회김박최정민수영준현진성우희청견적"},
}

func isEastAsian(enc encoding.Encoding) bool {
	return slices.ContainsFunc(eastAsian, func(c candidate) bool { return c.enc == enc })
}

// detect converts text whose label, if it has one, is in doubt.
func detect(text []byte, labelled encoding.Encoding) []byte {
	if enc := guess(text, labelled); enc != unicode.UTF8 {
		return convert(text, enc)
	}
	return bytes.ToValidUTF8(text, replacement)
}

// Guess returns a label for text that has none and is not valid UTF-8.
func Guess(text []byte) string {
	label, _ := htmlindex.Name(guess(text, nil)) // no label will do for a charset that has no name
	return label
}

func guess(text []byte, labelled encoding.Encoding) encoding.Encoding {
	sample := sampleOf(text)
	if isMostlyUTF8(sample) {
		return unicode.UTF8
	}
	if !highBytesRun(sample) {
		return firstOf(labelled, charmap.Windows1252)
	}
	wide, hits := likeliestEastAsian(sample)
	switch {
	case hits >= 2 && hits*40 >= countHigh(sample):
		return wide
	case labelled != nil:
		return labelled
	}
	return firstOf(likeliestAlphabet(sample), byStatistics(sample), wide, charmap.Windows1252)
}

func firstOf(choices ...encoding.Encoding) encoding.Encoding {
	return choices[slices.IndexFunc(choices, func(e encoding.Encoding) bool { return e != nil })]
}

// sampleOf starts just before the first byte that tells charsets apart.
func sampleOf(text []byte) []byte {
	start := max(0, slices.IndexFunc(text, func(c byte) bool { return c >= utf8.RuneSelf })-1)
	return text[start:min(len(text), start+sampleSize)]
}

func isMostlyUTF8(text []byte) bool {
	good, bad := 0, 0
	for len(text) > 0 {
		_, size := utf8.DecodeRune(text)
		if size > 1 {
			good += size
		} else if text[0] >= utf8.RuneSelf {
			bad++
		}
		text = text[size:]
	}
	return good >= 3*bad
}

// highBytesRun tells another script from Latin letters with an accent here and
// there. Read as double-byte characters, accents lack a second byte, or stand
// alone within a word.
func highBytesRun(text []byte) bool {
	at := func(i int) byte {
		if i < len(text) {
			return text[i]
		}
		return 0
	}
	accents, all, inWord := 0, 0, false
	for i := 0; i < len(text); i++ {
		if text[i] < utf8.RuneSelf {
			inWord = isLetter(text[i])
			continue
		}
		all++
		switch second, next := at(i+1), at(i+2); {
		case second < '@', text[i] == 0xA0: // the no-break space
			accents++
		case inWord && next < utf8.RuneSelf, isLetter(second) && isLetter(next):
			accents++
			i++
		default:
			i++
			inWord = false
		}
	}
	return accents*2 < all
}

func countHigh(text []byte) (n int) {
	for _, c := range text {
		n += int(c >> 7)
	}
	return n
}

// likeliestEastAsian returns nil if no double-byte charset fits.
func likeliestEastAsian(sample []byte) (best encoding.Encoding, most int) {
	for _, c := range eastAsian {
		out := convert(sample, c.enc)
		if !isClean(out) {
			continue
		}
		hits := 0
		for _, r := range string(out) {
			if r >= utf8.RuneSelf && strings.ContainsRune(c.common, r) {
				hits++
			}
		}
		if best == nil || hits > max(most, 1) {
			best, most = c.enc, hits
		}
	}
	return best, most
}

// byStatistics needs a paragraph. It is also too slow to run on each of the
// short words that a hostile header can hold.
func byStatistics(sample []byte) encoding.Encoding {
	const leastBytes, leastConfidence = 512, 20
	if countHigh(sample) < leastBytes {
		return nil
	}
	guesses, _ := chardet.NewTextDetector().DetectAll(sample)
	if len(guesses) == 0 {
		return nil
	}
	// The detector's goroutines leave ties in any order.
	best := slices.MinFunc(guesses, func(a, b chardet.Result) int {
		if a.Confidence != b.Confidence {
			return b.Confidence - a.Confidence
		}
		return strings.Compare(a.Charset, b.Charset)
	})
	if best.Confidence < leastConfidence {
		return nil
	}
	return lookup(best.Charset)
}
