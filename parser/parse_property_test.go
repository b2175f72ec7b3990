package parser

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
	"pgregory.net/rapid"

	"openloops/internal/testing/mailtest"
)

func TestSubjectSurvivesAnySplitIntoEncodedWords(t *testing.T) {
	spellings := [][]string{{"utf-8", "UTF8"}, {"gbk", "GB2312", "gb18030"}, {"shift_jis", "SJIS"}}
	mailtest.Property(t, func(t *rapid.T) {
		labels := rapid.SampledFrom(spellings).Draw(t, "labels")
		want := "日程" + rapid.StringOf(rapid.RuneFrom([]rune("表会a?=_"))).Draw(t, "subject") + "清算"
		enc, err := htmlindex.Get(labels[0])
		if err != nil {
			t.Fatal(err)
		}
		raw, err := enc.NewEncoder().Bytes([]byte(want))
		if err != nil {
			t.Fatal(err)
		}
		var words []string
		for len(raw) > 0 {
			n := rapid.IntRange(1, len(raw)).Draw(t, "length")
			text := "B?" + base64.RawStdEncoding.EncodeToString(raw[:n])
			if rapid.Bool().Draw(t, "quoted-printable") {
				text = "q?=" + strings.ReplaceAll(fmt.Sprintf("% X", raw[:n]), " ", "=")
			}
			words, raw = append(words, "=?"+rapid.SampledFrom(labels).Draw(t, "label")+"?"+text+"?="), raw[n:]
		}
		m, err := Parse([]byte("Subject: " + strings.Join(words, "\n ") + "\n\n"))
		if err != nil || m.Subject != want {
			t.Fatalf("%q: got %+v, %v", words, m, err)
		}
	})
}
