package transfer

import (
	"bytes"
	"encoding/base64"
	"mime/quotedprintable"
	"testing"
)

func check(t *testing.T, convert func([]byte) []byte, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := string(convert([]byte(in))); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestBadQuotedPrintableLosesNothing(t *testing.T) {
	check(t, func(b []byte) []byte { return AppendQuotedPrintable(nil, b) }, map[string]string{
		"caf=C3=a9=\r\n!": "café!", "a= \nb=": "ab", "x = y, =ZZ ==41 =4": "x = y, =ZZ =A =4",
	})
}

func TestBase64IsReadUpToItsDamage(t *testing.T) {
	for _, c := range []struct {
		in, want string
		sound    bool
	}{
		{"WWVz\r\nLg==\r\n", "Yes.", true},
		{"WWVzLg", "Yes.", true},
		{"WQ==ZXM=", "Yes", true},
		{"WWVzLg==\n-- \nlist footer", "Yes.", true},
		{"WWVz\n\x01?!\nLg==", "Yes", false},
		{"WWVzL", "Yes", false},
	} {
		if got, sound := AppendBase64(nil, []byte(c.in)); string(got) != c.want || sound != c.sound {
			t.Errorf("%q: got %q, %v", c.in, got, sound)
		}
	}
}

func TestEveryLineEndBecomesLF(t *testing.T) {
	check(t, func(b []byte) []byte { return AppendLF(nil, b) }, map[string]string{"a\r\nb\r\r\nc\rd\r\re\n": "a\nb\nc\nd\n\ne\n"})
}

func TestOnlyEscapedFromLinesLoseAMark(t *testing.T) {
	check(t, UnescapeFrom, map[string]string{
		">From a\n>>From b\n> From c\nd >From e\nFrom f": "From a\n>From b\n> From c\nd >From e\nFrom f",
	})
}

func TestFlowedLinesJoinWithinOneQuoteDepth(t *testing.T) {
	check(t, func(b []byte) []byte { return AppendUnflowed(nil, b, false) }, map[string]string{
		"Could you \nsend it?\n":   "Could you send it?\n",
		"> Could \n> you \nYes.\n": "> Could you \nYes.\n",
		"Bye \n-- \nAnn\n":         "Bye \n-- \nAnn\n",
		"Hi \n\n From me\n":        "Hi \n\nFrom me\n",
	})
	check(t, func(b []byte) []byte { return AppendUnflowed(nil, b, true) }, map[string]string{"请确 \n认\n": "请确认\n"})
}

func FuzzDecodersUndoTheStandardEncoders(f *testing.F) {
	f.Add([]byte("café = \r\n>From \n> a \n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var quoted bytes.Buffer
		w := quotedprintable.NewWriter(&quoted)
		w.Binary = true
		_, _ = w.Write(data)
		_ = w.Close()
		if got := AppendQuotedPrintable(nil, quoted.Bytes()); !bytes.Equal(got, data) {
			t.Errorf("quoted-printable gave %q", got)
		}
		if got, sound := AppendBase64(nil, base64.RawStdEncoding.AppendEncode(nil, data)); !sound || !bytes.Equal(got, data) {
			t.Errorf("base64 gave %q", got)
		}
		// Arbitrary input must not panic.
		AppendBase64(nil, data)
		AppendUnflowed(nil, UnescapeFrom(AppendQuotedPrintable(nil, data)), true)
	})
}
