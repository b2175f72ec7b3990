package parser

import (
	"archive/tar"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

func hasLoss(h harvest, loss Loss) bool {
	return slices.ContainsFunc(h.Problems, func(p Problem) bool { return p.Loss == loss })
}

func TestMailboxCutWithinAMessageInPartsIsDamaged(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		before := strings.ReplaceAll(mboxOf("a"), "\n", lineEnd)
		last := fromLine + "Content-Type: multipart/mixed; boundary=b\n" + annToBo + "\n--b\nContent-Type: text/plain\n\nWell.\nCould you?\n--b--"
		last = strings.ReplaceAll(last, "\n", lineEnd)
		for n := 1; n <= len(last); n++ {
			h, err := tryRead(t, Options{Stdin: strings.NewReader(before + last[:n])}, "-")
			mustSucceed(t, err)
			if hasLoss(h, FileDamaged) != (n < len(last)) {
				t.Errorf("cut after %q: %+v", last[:n], h.Problems)
			}
		}
	}
}

func TestEndsOfAMailbox(t *testing.T) {
	for rest, cut := range map[string]bool{
		"\nCould you se":                         true,
		"\nCould you?\n\x00\x00\x00\x00":         true,
		"Content-Length: 900\n\nCould you?\n":    true,
		leaf("text/html", "<html><p>Well</p>\n"): true,
		"\nCould you?":                           false,
		"\nCould you?\n\nFrom Ann\n":             false,
		"\n":                                     false,
		"Content-Length: 900\n\nStale.\n\n":      false,
		cutBefore(multi("mixed", yesPlain), "--mixed--") + "\n": false,
	} {
		if h := mustRead(t, savedAs(t, "Inbox", mboxOf("a")+fromLine+annToBo+rest)); hasLoss(h, FileDamaged) != cut || len(h.messages) != 2 {
			t.Errorf("%q: %d messages, %+v", rest, len(h.messages), h.Problems)
		}
	}
}

// readDuring makes a change once the first megabyte of the input is read.
func readDuring(t *testing.T, input string, change func()) harvest {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var once sync.Once
	h, err := tryRead(t, Options{Progress: func(int64, int64) { once.Do(change) }}, input)
	mustSucceed(t, err)
	return h
}

var padding = strings.Repeat("It is for the meeting on Friday.\n", 70_000)

func TestMailboxCompactedWhileItIsReadIsDamaged(t *testing.T) {
	kept := fromLine + letter("b") + padding + "\n" + mboxOf("c")
	for after, damaged := range map[string]bool{kept: true, kept + mboxOf("d", "e"): true, mboxOf("a") + kept + mboxOf("d"): false} {
		name := savedAs(t, "Inbox", mboxOf("a")+kept)
		h := readDuring(t, name, func() { mustSucceed(t, os.WriteFile(name, []byte(after), 0o600)) })
		if hasLoss(h, FileDamaged) != damaged {
			t.Errorf("%d bytes: %+v", len(after), h.Problems)
		}
	}
}

func TestMaildirMessageRenamedDuringTheScanIsReadOnce(t *testing.T) {
	root := fileSet{
		"cur/1700000001.h;2,", letter("a"), "cur/1700000002.h;2,", letter("b") + padding, "cur/1700000003.h;2,", letter("c"),
		"new/1700000004.h", letter("d"), "new/1700000005.h", letter("e"), "new/1700000006.h", letter("gone"), ".Trash/cur/x", letter("x"),
	}.write(t)
	h := readDuring(t, root, func() {
		fileSet{
			"cur/1700000001.h;2,", "cur/1700000001.h;2,S", "cur/1700000003.h;2,", "cur/1700000003.h,U=3;2,S",
			"new/1700000004.h", "cur/1700000004.h;2,S", "new/1700000005.h", ".Trash/cur/1700000005.h;2,", "new/1700000006.h", "../gone",
		}.each(t, func(from, to string) error { return os.Rename(filepath.Join(root, from), filepath.Join(root, to)) })
	})
	h.wantMail(t, filed{"a": 0, "b": 0, "c": 0, "d": 0, "e": Trash, "x": Trash})
	h.wantOneProblem(t, "new/1700000006.h", FileDamaged, "removed during the scan")
}

func TestHardLinkInATarIsItsMessageFiledAgain(t *testing.T) {
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	mustSucceed(t, w.WriteHeader(&tar.Header{Name: "Trash/1.eml", Size: int64(len(letter("a")))}))
	_, err := io.WriteString(w, letter("a"))
	mustSucceed(t, err)
	for _, name := range []string{"Trash/2.eml", "Inbox/1.eml"} {
		mustSucceed(t, w.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeLink, Linkname: "Trash/1.eml"}))
	}
	mustSucceed(t, w.Close())
	h := mustRead(t, savedAs(t, "a.tar", buf.String()))
	h.wantNoProblem(t)
	if len(h.messages) != 2 || h.messages[0].Filing != 0 || h.messages[0].Text != h.messages[1].Text || h.messages[1].Filing != Trash {
		t.Errorf("got %+v", h.messages)
	}
}

func TestZerosAfterAGzipAreNoDamage(t *testing.T) {
	zeros := strings.Repeat("\x00", 700)
	h := mustRead(t, savedAs(t, "a.gz", gzipped(t, mboxOf("a"))+gzipped(t, mboxOf("b"))+zeros))
	h.wantMail(t, filed{"a": 0, "b": 0})
	h.wantNoProblem(t)
	mustRead(t, savedAs(t, "a.gz", gzipped(t, mboxOf("a"))+zeros+"something else")).wantOneProblem(t, "", FileDamaged, "damaged")
}

func TestUnreadableLabelsOfProtonAreDamage(t *testing.T) {
	files := fileSet{"a==.eml", letter("a"), "a==.metadata.json", `{"Payload":{"Lab`}
	for _, input := range []string{files.write(t), savedAs(t, "a.zip", files.zip(t))} {
		mustRead(t, input).wantOneProblem(t, "a==.eml", FileDamaged, "labels")
	}
}

func TestUncompactedIMAPFolderOfThunderbirdIsPointedOut(t *testing.T) {
	const index = "// <!-- <mdb:mork:z v=\"1.4\"/> -->\n< <(a=c)> (A1=numMsgs)(A3=expungedBytes)>\n[1(^A1=2)(^A3=0)]\n"
	const name = "ImapMail/host/INBOX.msf"
	after := func(changes string) harvest {
		return mustRead(t, fileSet{"ImapMail/host/INBOX", mboxOf("a"), name, index + changes}.write(t))
	}
	after("[1(^A3^9F)(^A31=0)]").wantOneProblem(t, name, NoLoss, "Compact Folders")
	after("[1(^A3=1f)][1(^A3=0)]").wantNoProblem(t)
}
