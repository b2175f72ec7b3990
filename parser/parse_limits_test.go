package parser

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"openloops/parser/internal/limit"
	"openloops/parser/internal/mime"
)

func base64Lines(size int) string { return strings.Repeat(strings.Repeat("QUJD", 19)+"\n", size/77) }

func condense(raw []byte, chunk int) []byte {
	c := new(mime.Condenser)
	for piece := range slices.Chunk(raw, chunk) {
		_, _ = c.Write(piece)
	}
	return c.Bytes()
}

func numbered(format string, n int) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestMessagePastALimitIsShortenedWithAReason(t *testing.T) {
	const nest = "Content-Type: multipart/mixed; boundary=b%[1]d\n\n--b%[1]d\n"
	for _, c := range []struct{ rest, reason string }{
		{numbered(nest, 100_000), "nest deeper"},
		{strings.Repeat("Content-Type: message/rfc822\n\n", 100_000), "nest deeper"},
		{multi("mixed", slices.Repeat([]string{yesPlain}, limit.Parts+1)...), "more parts"},
		{multi("mixed", yesPlain, "X: "+strings.Repeat("x", 2*limit.Header)), "part's headers"},
		{"\n" + strings.Repeat("é", limit.Text), "its text"},
		{"Cc: " + numbered("p%d@x,", limit.Recipients+1) + "\n", "more recipients"},
		{"References: " + numbered("<%d@x>", limit.References+1) + "\n", "more References"},
		{"Subject: " + strings.Repeat("é", limit.Subject) + "\n", "its subject"},
	} {
		raw := []byte("From: ann@example.com\n" + c.rest)
		for _, input := range [][]byte{raw, condense(raw, 1<<16)} {
			m, problem, err := new(decoder).decode(input, envelope{})
			if err != nil || m.Body != Shortened || !strings.Contains(problem, c.reason) {
				t.Errorf("%s: problem %q, error %v", c.reason, problem, err)
			}
		}
	}
}

func TestLongReferencesKeepTheFirstAndTheLatest(t *testing.T) {
	got := mustParse(t, "References: "+numbered("<%d>", 5000)+"\n").References
	if len(got) != limit.References || got[0] != "<0>" || got[len(got)-1] != "<4999>" {
		t.Errorf("kept %d, from %s to %s", len(got), got[0], got[len(got)-1])
	}
}

func TestHugeHeaderIsAnErrorBesideTheFieldsBeforeIt(t *testing.T) {
	raw := []byte("From: ann@example.com\nSubject: " + strings.Repeat("x", 5*limit.Header) + "\n\nHi")
	small := condense(raw, 1<<16)
	for _, input := range [][]byte{raw, small} {
		m, err := Parse(input)
		if !errors.Is(err, ErrHeadersTooLarge) || m.From.Email != "ann@example.com" || m.Body != Shortened || len(small) > 2*limit.Header {
			t.Errorf("error %v, condensed to %d bytes", err, len(small))
		}
	}
}

func TestCondensingChangesNoMessage(t *testing.T) {
	for name, c := range bodyCases {
		for _, eol := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			raw := strings.ReplaceAll(annToBo+c.entity, "\n", eol)
			if got, want := mustParse(t, string(condense([]byte(raw), 3))), mustParse(t, raw); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %q:\n got %+v\nwant %+v", name, eol, got, want)
			}
		}
	}
}

func TestHugeAttachmentIsOrdinaryMail(t *testing.T) {
	const size = 2 << 20
	forward := leaf("message/rfc822", annToBo+multi("related", leaf("image/png", base64Lines(size))))
	raw := annToBo + multi("mixed", leaf("video/mp4", strings.Repeat("-", size)), forward, asAttachment+leaf("text/plain", base64Lines(size)), yesPlain)
	small := condense([]byte(raw), 1000)
	if m := mustParse(t, string(small)); len(small) > 2000 || m.Text != "Yes." || m.Body != Whole || m.Attachments != 3 {
		t.Errorf("%d bytes: %+v", len(small), m)
	}
}

func TestCondenserThatOverflowsSaysSo(t *testing.T) {
	raw := annToBo + multi("alternative", yesPlain, leaf("text/html", strings.Repeat("x", limit.Condensed+1)))
	m, problem, _ := new(decoder).decode(condense([]byte(raw), 1<<16), envelope{})
	if m.Text != "Yes." || m.Body != Shortened || !strings.Contains(problem, "without its attachments") {
		t.Errorf("problem %q: %+v", problem, m)
	}
}
