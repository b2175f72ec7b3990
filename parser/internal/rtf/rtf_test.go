package rtf

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var documents = map[string]string{
	`{\fonttbl{\f0 Calibri;}}{\colortbl;\red0;}{\*\generator x;}\pard Hi,\par Could {\b you}\~go?`: "Hi,\nCould you go?",

	`\ansicpg1252 caf\'e9 \{a\}\\ \lquote b\rquote`:                                  `café {a}\ ‘b’`,
	`\ansicpg936 \'c4\'e3\'ba\'c3`:                                                   "你好",
	`{\fonttbl{\f1\fcharset128 M;}{\f2\fcharset204 A;}}{\f1\'83e}{\f2\'e4\'e0}\'e9`:  "テдаé",
	`\u20320?\uc2\u22909\'ba\'c3\uc0\u-10179\u-9139!`:                                "你好👍!",
	`a{\v secret}{\pict\bin3 }}}}{\field{\*\fldinst HYPERLINK x}{\fldrslt b}}`:       "ab",
	`\fromhtml1{\*\htmltag64 <p>}\htmlrtf {x\htmlrtf0 1<2\htmlrtf\par}\htmlrtf0 end`: "<p>1&lt;2end",

	strings.Repeat("{", 1000) + "deep" + strings.Repeat("}", 1000): "deep",
}

func TestTextIsWhatTheReaderSees(t *testing.T) {
	for inside, want := range documents {
		got := Read([]byte(`{\rtf1 ` + inside + "}\x00after"))
		if string(got.Text) != want || !got.Whole || got.HTML != strings.Contains(inside, "fromhtml") {
			t.Errorf("%.80s: got %q, %+v", inside, got.Text, got)
		}
	}
}

func TestCutDocumentKeepsItsStart(t *testing.T) {
	if got := Read([]byte(`{\rtf1 Could y\'e`)); string(got.Text) != "Could y" || got.Whole {
		t.Errorf("got %+v", got)
	}
}

// packed copies `{\rtf1` from the primer, adds " ab", repeats "ab" over its own
// output, adds "}" and ends.
const packed = "........LZFu...." + "\x51" + "\x00\x04" + " ab" + "\x0d\x62" + "}" + "\x0d\xd0" + "junk"

func TestUnpack(t *testing.T) {
	for data, want := range map[string]string{packed: `{\rtf1 ababab}`, packed[:23]: `{\rtf1 ab`, "........MELA....as is": "as is", "........ZZZZ....x": ""} {
		if got := string(Unpack([]byte(data))); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(packed))
	for inside := range documents {
		f.Add([]byte(`{\rtf1 ` + inside))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, document := range [][]byte{data, Unpack(data)} {
			if got := Read(document).Text; !utf8.Valid(got) || len(got) > 5*len(document) || len(document) > 9*len(data) {
				t.Errorf("%q gave %q", document, got)
			}
		}
	})
}
