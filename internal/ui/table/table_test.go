package table

import (
	"strings"
	"testing"
)

func TestWriteAlignsChineseAndDisarmsEscapes(t *testing.T) {
	var out strings.Builder
	rows := [][]string{{"何静", "报价单和合同"}, {"Lee", "a\n\x1b[2J"}}
	if err := Write(&out, []Column{{Heading: "WHO"}, {Heading: "WHAT", Max: 7}}, rows); err != nil {
		t.Fatal(err)
	}
	if want := "WHO   WHAT\n何静  报价单…\nLee   a \ufffd[2J\n"; out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}
