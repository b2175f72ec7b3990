package charset

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
)

const chinese = "gb18030"

// Guess returns a label for text that has none and is not valid UTF-8.
func Guess(text []byte) string { return guess(text, chinese, true) }

// guess returns unsure for text that is not in Latin letters and that chardet
// cannot place, which is any of ten double-byte characters or fewer.
func guess(text []byte, unsure string, detect bool) string {
	const sampleSize, fewestBytes, leastConfidence = 2 << 10, 21, 40
	start := max(0, slices.IndexFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }))
	text = text[start:min(len(text), start+sampleSize)]
	high, joined := 0, 0
	for i, c := range text {
		if c >= utf8.RuneSelf {
			if high++; i > 0 && text[i-1] >= utf8.RuneSelf && text[i-1] != c {
				joined++
			}
		}
	}
	confidence := leastConfidence
	switch {
	case (len(text)-len(bytes.ToValidUTF8(text, nil)))*4 <= high: // a few bad bytes
		return "utf-8"
	case joined*2 <= high: // accents stand alone
		return "windows-1252"
	case !detect:
		return unsure
	case bytes.ContainsRune(bytes.TrimSuffix(convert(text, lookup(unsure)), []byte("\uFFFD")), utf8.RuneError):
		confidence = 0 // whatever it is, it is not that
	case high < fewestBytes:
		return unsure
	}
	all, _ := chardet.NewTextDetector().DetectAll(text)
	// DetectBest leaves ties to its goroutines, and a report must be repeatable.
	return slices.MaxFunc(append(all, chardet.Result{Charset: unsure, Confidence: confidence}), func(a, b chardet.Result) int {
		return cmp.Or(a.Confidence-b.Confidence, strings.Compare(a.Charset, b.Charset))
	}).Charset
}
