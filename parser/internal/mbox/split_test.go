package mbox

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"openloops/parser/internal/window"
)

const (
	separator = "From ann@example.com Tue Jul  5 18:44:15 2022\n"
	quoted    = "From: ann@example.com\nTo: bo@example.net\nSubject: Plan\n"
	headers   = quoted + "Message-ID: <1@example.com>\n"
	one       = headers + "\nOne.\n"
	two       = headers + "\nTwo.\n"
)

type entry struct {
	offset, size   int64
	separator, raw string
}

// split condenses by keeping everything, so that maxHeld must make no difference.
func split(src io.Reader, maxHeld int) (entries []entry) {
	var w window.Window
	w.Reset(src, nil)
	for m := range (Splitter{maxHeld, func() Condenser { return new(bytes.Buffer) }}).Split(&w) {
		entries = append(entries, entry{m.Offset, m.Size, string(m.Separator), string(m.Raw)})
	}
	return entries
}

func messages(mailbox string) (raws []string) {
	for _, e := range split(strings.NewReader(mailbox), 1<<20) {
		raws = append(raws, e.raw)
	}
	return raws
}

func check(t *testing.T, mailbox string, want ...string) {
	t.Helper()
	if got := messages(mailbox); !slices.Equal(got, want) {
		t.Errorf("split %q\n got %q\nwant %q", mailbox, got, want)
	}
}

func TestEverySeparatorSplits(t *testing.T) {
	for _, line := range []string{
		separator,
		"From - Tue Jul 05 18:44:15 2022\n",
		"From -\n",
		"From \n",
		"From 1826@xxx Tue Mar 11 01:31:25 +0000 2025\n",
		"From 1826@xxx\n",
		"From MAILER-DAEMON\n",
		"From ann@example.com 2022-07-05\n",
		"From \"Ann Lee\" Tue Jul  5 18:44:15 2022\n",
		"From ann at example.com  Tue Jul  5 18:44:15 2022\n",
		"From ???@??? Tue Jul 05 18:44 2022\n",
		separator + ">From - Tue Jul 05 18:44:15 2022\n",
		"From - \n" + separator,
		separator + "\n",
		"\ufeff" + separator,
	} {
		check(t, line+one+"\n"+line+two, one, two)
		check(t, separator+one+line+two+"\n", one, two)
	}
}

func TestBodyLinesDoNotSplit(t *testing.T) {
	for _, text := range []string{
		"From my end, all is well.\n",
		"From Russia with love\nYear: 1963\n",
		"From the archive, as it came:\n" + headers,
		"From 10:30 on 5 July 2022 we meet, as agreed.\n" + quoted,
		"From bo@example.net\n" + quoted,
		"From Bo\n",
		"From a stray\rCR\n",
		"From : Ann\n" + headers,
		"From 8f3a6c0d8f3a6c0d8f3a6c0d8f3a6c0d8f3a6c0d Mon Sep 17 00:00:00 2001\n" + headers,
		separator + "is how the file begins.\n",
		">" + separator + headers,
		"See " + separator + headers,
	} {
		first := one + "\n" + text
		check(t, separator+first+"\n"+separator+two, first, two)
		check(t, separator+first+separator+two, first, two)
	}
}

func TestMailboxOfPatchesSplits(t *testing.T) {
	const line = "From 8f3a6c0d8f3a6c0d8f3a6c0d8f3a6c0d8f3a6c0d Mon Sep 17 00:00:00 2001\n"
	check(t, line+one+"\n"+line+two, one, two)
}

func TestEveryLineEndSplits(t *testing.T) {
	for _, end := range []string{"\r\n", "\r", "\r\r\n"} {
		to := strings.NewReplacer("\n", end).Replace
		first := one + "\nFrom here on, prose.\n"
		check(t, to(separator+first+"\n"+separator+two+"\n"), to(first), to(two))
	}
}

func TestContentLengthCountsOnlyWhenItFits(t *testing.T) {
	body := "Forwarded:\n\n" + separator + two
	declaring := func(n int) string { return fmt.Sprintf("%scontent-length: %d\n\n", headers, n) }
	whole := declaring(len(body)) + body
	check(t, separator+whole+"\n"+separator+one, whole, one)
	check(t, separator+whole, whole)
	for _, stale := range []int{-3, 4, len(body) + 9, 1 << 40} {
		check(t, separator+declaring(stale)+body+"\n"+separator+one, declaring(stale)+"Forwarded:\n", two, one)
	}
}

func TestDamagedMessagesStayApart(t *testing.T) {
	for _, damaged := range []string{"", "Fro", "From: an", "Received: by", headers + "\nQUJDRE"} {
		check(t, separator+one+"\n"+separator+damaged, one, damaged)
	}
	for _, damaged := range []string{"\x00\x01\xff\n", ".\n" + one, "Subject: " + strings.Repeat("a", 2*lookahead) + "\n" + one} {
		check(t, separator+one+"\n"+separator+damaged+"\n"+separator+two, one, damaged, two)
	}
}

func TestWhatPrecedesTheFirstSeparatorIsKept(t *testing.T) {
	const junk = "the end of something\n"
	got := split(strings.NewReader("\n"+junk+separator+one), 1<<20)
	want := []entry{
		{1, int64(len(junk)), "", junk},
		{int64(1 + len(junk)), int64(len(separator + one)), strings.TrimSpace(separator), one},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if Starts([]byte(junk+separator+one)) || !Contains([]byte(junk+separator+one)) || Contains([]byte(junk+one)) {
		t.Error("Starts or Contains is wrong about a mailbox after junk")
	}
}

func TestLargeMessagesGoThroughTheCondenser(t *testing.T) {
	large := one + strings.Repeat("QUJD", 1<<20) + "\n"
	condensed := 0
	s := Splitter{1 << 20, func() Condenser { condensed++; return new(bytes.Buffer) }}
	var w window.Window
	w.Reset(strings.NewReader(separator+large+"\n"+separator+two), nil)
	want := []string{large, two}
	for m := range s.Split(&w) {
		if string(m.Raw) != want[0] || string(m.Separator)+"\n" != separator {
			t.Errorf("message at %d differs", m.Offset)
		}
		want = want[1:]
	}
	if condensed != 1 || len(want) > 0 {
		t.Errorf("%d condensed, %d missing", condensed, len(want))
	}
}

// chunks reads a few bytes at a time.
type chunks struct {
	io.Reader
	size int
}

func (c chunks) Read(p []byte) (int, error) { return c.Reader.Read(p[:min(len(p), c.size)]) }

func FuzzAnyChunkingGivesTheSameMessages(f *testing.F) {
	f.Add(separator+one+"\n"+separator+two, uint8(1), uint8(40), uint16(0))
	f.Add("junk\rFrom \rTo: a\rDate: b\r\rx\r\rFrom -\rX-A: b\rTo: c", uint8(3), uint8(0), uint16(lookahead))
	f.Add(separator+"Content-Length: 5\n"+one+"\n\ufeff"+separator+">From x\n"+two, uint8(7), uint8(255), uint16(lookahead-200))
	f.Fuzz(func(t *testing.T, text string, chunk, maxHeld uint8, padding uint16) {
		mailbox := text + strings.Repeat("=", int(padding)) + "\n" + text
		want := split(strings.NewReader(mailbox), int(maxHeld))
		if got := split(chunks{strings.NewReader(mailbox), 1 + int(chunk)}, int(maxHeld)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
		next := int64(leadingBlank([]byte(mailbox)))
		for _, e := range want {
			if e.offset != next || !strings.Contains(mailbox[e.offset:][:e.size], e.raw) {
				t.Fatalf("%+v is not the text at %d", e, next)
			}
			next += e.size
		}
		if next != int64(len(mailbox)) {
			t.Fatalf("the messages cover %d bytes of %d", next, len(mailbox))
		}
	})
}

func FuzzIndexMarker(f *testing.F) {
	for _, seed := range []string{"From ", "F From", " FFrom  From ", "a b From c"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		if got, want := indexMarker(b), bytes.Index(b, []byte(marker)); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	attachment := make([]byte, 450<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(attachment)
	for name, body := range map[string]string{
		"prose":  strings.Repeat("Could you send the floor plan before Friday? Thanks in advance.\n", 35),
		"base64": base64.StdEncoding.EncodeToString(attachment) + "\n",
	} {
		message := separator + strings.Repeat("Received: from mx.example.net\n by mail.example.com\n", 4) + headers + "\n" + body + "\n"
		mailbox := strings.Repeat(message, 32<<20/len(message))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(mailbox)))
			var w window.Window
			count := 0
			for b.Loop() {
				w.Reset(strings.NewReader(mailbox), nil)
				for range (Splitter{MaxHeld: 4 << 20}).Split(&w) {
					count++
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(count), "ns/message")
		})
	}
}
