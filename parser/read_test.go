package parser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"openloops/internal/base/fault"
)

const compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

func wantFault(t *testing.T, err error, cause, hint string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(fault.Hint(err), hint) {
		t.Errorf("got %v, try %q; want %q, try %q", err, fault.Hint(err), cause, hint)
	}
}

func TestBadInputSaysWhatToTry(t *testing.T) {
	t.Setenv("PATH", "")
	locked := []byte(fileSet{"Inbox", mboxOf("a")}.zip(t))
	locked[6] |= 1
	for _, c := range []struct{ input, cause, hint string }{
		{"absent.mbox", "cannot read absent.mbox", "check the path"},
		{"-", "no standard input", "path"},
		{savedAs(t, "a.mbox", ""), "is empty", "finished"},
		{savedAs(t, "a.mbox", "\r\n"), "is empty", "finished"},
		{t.TempDir(), "is empty", "finished"},
		{savedAs(t, "a.mbox", "From the desk of Ann\n\nHello.\n"), "is not mail", "mbox"},
		{savedAs(t, "a.eml", "%PDF-1.4\n"), "is not mail", "mbox"},
		{fileSet{"a.pdf", "%PDF-1.4\n"}.write(t), "holds no mail", "mbox"},
		{savedAs(t, "a.zip", fileSet{"index.html", "<html>"}.zip(t)), "holds no mail", "beside the archive"},
		{savedAs(t, "a.zip", string(locked)), "password", "unpack"},
		{savedAs(t, "a.gz", "\x1f\x8b\x08"), "cut off", "again"},
		{savedAs(t, "a.7z", "7z\xbc\xaf\x27\x1c"), ".7z archive", "unpack"},
		{savedAs(t, "a.msg", compoundMagic), "cut off", "again"},
		{fileSet{"a.msg", compoundMagic}.write(t), "a.msg is cut off", "again"},
		{savedAs(t, "a.msg", sentItem(texts{0x001A: "IPM.Contact"}).File()), "is not mail", ".msg"},
		{savedAs(t, "a.pst", "!BDN"), "readpst", "pst-utils"},
	} {
		_, err := tryRead(t, Options{}, c.input)
		wantFault(t, err, c.cause, c.hint)
	}
}

func TestMissingInputIsFoundBeforeAnyIsRead(t *testing.T) {
	h, err := tryRead(t, Options{}, savedAs(t, "a", mboxOf("a")), "absent")
	if !errors.Is(err, os.ErrNotExist) || len(h.messages) > 0 {
		t.Errorf("got %d messages and %v", len(h.messages), err)
	}
}

func TestUnreadMailInAFolderIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	for _, c := range []struct {
		name, content string
		loss          Loss
		reason        string
	}{
		{"b.msg", compoundMagic, FileDamaged, "cut off"},
		{"b.msg", "", MessageSkipped, "empty"},
		{olmFolders + "Inbox/message_00000.xml", "<emails/>", MessageSkipped, "holds none"},
		{"b.pst", "!BDN", FileDamaged, "readpst"},
		{"b.mbox", "\x00\x00\x00", FileDamaged, "no message"},
		{"b.eml", "\x00\x00\x00", MessageSkipped, ""},
		{"b.eml", "", MessageSkipped, "empty"},
		{"b.emlx", "\r\n", MessageSkipped, "empty"},
		{"b.eml", compoundMagic, MessageSkipped, "no mail headers"},
		{"b.eml", gzipped(t, "%PDF"), MessageSkipped, "no mail headers"},
		{"cur/1700000000.1.host", "", MessageSkipped, "empty"},
	} {
		h := mustRead(t, fileSet{"a.eml", letter("a"), c.name, c.content}.write(t))
		h.wantMail(t, filed{"a": 0})
		h.wantOneProblem(t, c.name, c.loss, c.reason)
	}
}

func TestCancelDoesNotWaitForStdin(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stdin, typist := io.Pipe()
	defer typist.CloseWithError(io.EOF)
	go func() {
		_, _ = io.WriteString(typist, mboxOf("a")) // returns once Read has it and wants more
		cancel()
	}()
	if _, err := Read(ctx, []string{"-"}, Options{Stdin: stdin}, func(*Message) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProgressRisesToTheTotal(t *testing.T) {
	mailbox := strings.Repeat(mboxOf("a"), 3*progressStep/len(mboxOf("a")))
	var calls, last int64
	_, err := tryRead(t, Options{Progress: func(done, total int64) {
		if calls++; done < last || total != 2*int64(len(mailbox)) {
			t.Errorf("%d of %d after %d", done, total, last)
		}
		last = done
	}}, fileSet{"a", mailbox, "b", mailbox}.write(t))
	if err != nil || calls < 2 || last != 2*int64(len(mailbox)) {
		t.Errorf("%d calls up to %d, %v", calls, last, err)
	}
}

func TestResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	var files fileSet
	for i := range 300 {
		files = append(files, fmt.Sprintf("%d/%d.eml", i%7, i), []string{letter("a"), "\x00", mboxOf("b", "c")}[i%3])
	}
	root := files.write(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustRead(t, root)
	runtime.GOMAXPROCS(8)
	if got := mustRead(t, root); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got.Inventory, want.Inventory)
	}
}

func FuzzReadAccountsForEveryMessage(f *testing.F) {
	f.Setenv("PATH", "")
	files := fileSet{"Sent/cur/1:2,S", letter("a"), "\xe9.mbox", mboxOf("b") + fromLine + "\x00\n"}
	for _, seed := range []string{letter("a"), files[3], emlxOf(letter("a"), 2), files.zip(f), files.tar(f), gzipped(f, files[3]), "\xff\xfeF\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		h, err := tryRead(t, Options{Stdin: strings.NewReader(content)}, "-")
		if err != nil {
			if fault.Hint(err) == "" || len(h.messages) > 0 {
				t.Errorf("%d messages and %v", len(h.messages), err)
			}
			return
		}
		accounted := len(h.messages)
		for _, p := range h.Problems {
			if p.Loss == MessageSkipped {
				accounted++
			}
			if !utf8.ValidString(p.Location.Path + p.Reason) {
				t.Errorf("not UTF-8: %+v", p)
			}
		}
		if s := h.Sources[0]; s.Messages != accounted || s.Size != int64(len(content)) {
			t.Errorf("%+v, but %d messages are accounted for in %d bytes", s, accounted, len(content))
		}
	})
}

func BenchmarkRead(b *testing.B) {
	light := strings.Repeat(fromLine+letter("light")+strings.Repeat("It is for the meeting on Friday.\n", 60)+"\n", 8000)
	heavy := strings.Repeat(fromLine+"Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n"+letter("heavy")+
		strings.Repeat("JVBERi0xLjQKJcfsj6IKNSAwIG9iago8PC9MZW5ndGggNiAwIFIvRmlsdGVyIC9GbGF0ZURlY29k\n", 8000)+"\n", 100)
	var maildir fileSet
	for i := range 2000 {
		maildir = append(maildir, fmt.Sprintf("cur/%d.host;2,S", 1700000000+i), letter("small"))
	}
	for _, input := range []string{
		savedAs(b, "light.mbox", light),
		savedAs(b, "heavy.mbox", heavy),
		savedAs(b, "heavy.zip", fileSet{"heavy.mbox", heavy}.zip(b)),
		savedAs(b, "maildir.tgz", gzipped(b, maildir.tar(b))),
		filepath.Join(maildir.write(b), "cur"),
	} {
		b.Run(filepath.Base(input), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				inventory, err := Read(b.Context(), []string{input}, Options{}, func(*Message) {})
				mustSucceed(b, err)
				b.SetBytes(inventory.Sources[0].Size)
			}
		})
	}
}
