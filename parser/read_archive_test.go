package parser

import (
	"archive/tar"
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestMembersOfOneNameAreAllRead(t *testing.T) {
	twins := fileSet{"All.mbox", mboxOf("a"), "All.mbox", mboxOf("b")}
	for _, archive := range []string{twins.zip(t), twins.tar(t)} {
		mustRead(t, savedAs(t, "takeout", archive)).wantMail(t, filed{"a": 0, "b": 0})
	}
}

func TestWindowsZipNamesAreDecoded(t *testing.T) {
	h := mustRead(t, savedAs(t, "qq.zip", fileSet{"\xd2\xd1\xb7\xa2\xcb\xcd\\1.eml", letter("a")}.zip(t)))
	h.wantMail(t, filed{"a": Sent})
	if got := h.messages[0].Location.Path; got != "已发送/1.eml" {
		t.Errorf("path is %q", got)
	}
}

func TestDownloadsFolderMixesEverything(t *testing.T) {
	z, err := zstd.NewWriter(nil)
	mustSucceed(t, err)
	h := mustRead(t, fileSet{
		"takeout-001.zip", fileSet{"Takeout/archive_browser.html", "<html>"}.zip(t),
		"All mail-002.mbox", mboxOf("a"),
		"old.tgz", gzipped(t, fileSet{"older.zip", fileSet{"Sent.mbox.gz", gzipped(t, mboxOf("b"))}.zip(t)}.tar(t)),
		"list.mbox.zst", string(z.EncodeAll([]byte(mboxOf("c")), nil)),
		"letter.docx", fileSet{"word/document.xml", "<w/>", "[Content_Types].xml", "<t/>"}.zip(t),
		"budget.xls", compoundMagic,
	}.write(t))
	h.wantMail(t, filed{"a": 0, "b": Sent, "c": 0})
	h.wantOneProblem(t, "takeout-001.zip", NoLoss, "no mail")
	if h.OtherFiles != 3 {
		t.Errorf("%d other files", h.OtherFiles)
	}
}

func TestPartWithoutMailIsOnlyAProblem(t *testing.T) {
	part, mail := fileSet{"Takeout/archive_browser.html", "<html>"}.zip(t), savedAs(t, "002.mbox", mboxOf("a"))
	mustRead(t, savedAs(t, "001.zip", part), mail).wantOneProblem(t, "", NoLoss, "no mail")
	mustRead(t, savedAs(t, "001.zip", part[:len(part)-5]), mail).wantOneProblem(t, "", FileDamaged, "cut off")
}

func TestCutOffArchiveYieldsWhatPrecedesTheCut(t *testing.T) {
	var subjects []string
	for i := range 400 {
		subjects = append(subjects, strconv.Itoa(i*7919))
	}
	files := fileSet{"1.eml", letter("first"), "Inbox", mboxOf(subjects...)}
	for name, archive := range map[string]string{
		"a.zip": files.zip(t), "a.tar": files.tar(t), "a.tgz": gzipped(t, files.tar(t)), "a.gz": gzipped(t, mboxOf("first")+files[3]),
	} {
		for _, cut := range []int{len(archive) * 2 / 3, len(archive) - 3} {
			h := mustRead(t, savedAs(t, name, archive[:cut]))
			damage := slices.DeleteFunc(h.Problems, func(p Problem) bool { return p.Loss != FileDamaged })
			if len(h.messages) < 100 || h.messages[0].Subject != "first" || len(damage) != 1 || !strings.Contains(damage[0].Reason, "cut off") {
				t.Errorf("%s cut at %d: %d messages, %+v", name, cut, len(h.messages), damage)
			}
		}
	}
}

func TestTarCutBetweenMembersIsDamaged(t *testing.T) {
	h := mustRead(t, savedAs(t, "a.tar", fileSet{"1", letter("a"), "2", letter("b")}.tar(t)[:1024]))
	h.wantMail(t, filed{"a": 0})
	h.wantOneProblem(t, "", FileDamaged, "cut off")
}

func TestWrongChecksumIsDamage(t *testing.T) {
	archive := []byte(gzipped(t, fileSet{"1", letter("a")}.tar(t)))
	archive[len(archive)-6]++
	h := mustRead(t, savedAs(t, "a.tgz", string(archive)))
	h.wantMail(t, filed{"a": 0})
	h.wantOneProblem(t, "", FileDamaged, "checksum")
}

func TestNestingIsLimited(t *testing.T) {
	nested := mboxOf("deep")
	for range maxDepth {
		nested = gzipped(t, nested)
	}
	h := mustRead(t, fileSet{"a.gz", nested, "b.gz", gzipped(t, nested)}.write(t))
	h.wantMail(t, filed{"deep": 0})
	h.wantOneProblem(t, "b.gz", FileDamaged, "layers deep")
}

func TestExpansionIsLimited(t *testing.T) {
	var header bytes.Buffer
	mustSucceed(t, tar.NewWriter(&header).WriteHeader(&tar.Header{Name: "zeros", Size: 1 << 32}))
	start := fileSet{"1.eml", letter("a")}.tar(t)[:1024] + header.String()
	zeros := gzipped(t, strings.Repeat("\x00", 4<<20))
	h := mustRead(t, savedAs(t, "a.tgz.gz", gzipped(t, gzipped(t, start)+strings.Repeat(zeros, 1<<10))))
	h.wantMail(t, filed{"a": 0})
	h.wantOneProblem(t, "", FileDamaged, "times its size")
}
