package parser

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var layouts = []struct {
	name, kind string
	files      fileSet
	want       filed
	others     int
}{
	{
		"saved messages", "eml-directory",
		fileSet{
			"Draft.eml", letter("a"), "B.EML", "\ufeff" + letter("b"), "c.eml", fromLine + letter("c"),
			"tmp/d", letter("d"), "new/e.txt", letter("e"),
			"._B.EML", letter("no"), "__MACOSX/x.eml", letter("no"), "scan.pdf", "%PDF-1.4\n",
		},
		filed{"a": 0, "b": 0, "c": 0, "d": 0, "e": 0}, 3,
	},
	{
		"Maildir++", "maildir",
		fileSet{
			"tmp/1700000000.1.host", letter("no"), "cur/1700000000.2.host;2,S", letter("a"), "new/1700000000.3.host!2,T", letter("b"),
			"cur/1700000000.4.host;2,DS", letter("c"), ".Sent.2025/cur/5", letter("d"), ".&XfJT0ZAB-/new/1700000000.6.host", letter("e"),
			"new/1700000000.7.host", fromLine + letter("f") + "\n" + mboxOf("no"), "dovecot-uidlist", "3 V1 N7\n",
		},
		filed{"a": 0, "b": Trash, "c": Draft, "d": Sent, "e": Sent, "f": 0}, 2,
	},
	{
		"MH", "eml-directory",
		fileSet{"inbox/1", letter("a") + "\n" + mboxOf("no"), "sent/12", letter("b"), "inbox/,2", letter("c"), "inbox/.mh_sequences", "cur: 1\nunseen: 1\n"},
		filed{"a": 0, "b": Sent, "c": Trash}, 1,
	},
	{
		"Thunderbird", "mbox-directory",
		fileSet{
			"Inbox", mboxOf("a"), "Inbox.msf", "// <!-- <mdb:mork:z v=\"1.4\"/> -->\n", "Sent", mboxOf("b"),
			"Sent.sbd/2025", mboxOf("c", "d"), "Sent.sbd/Drafts", mboxOf("e"), "Trash", "", "msgFilterRules.dat", "version=\"9\"\n",
		},
		filed{"a": 0, "b": Sent, "c": Sent, "d": Sent, "e": Draft}, 3,
	},
	{
		"Apple export", "mbox-directory",
		fileSet{"INBOX.mbox/mbox", mboxOf("a"), "Sent.mbox/mbox", mboxOf("b"), "Sent.mbox/table_of_contents", "\x00\x0d\xbb\xa0"},
		filed{"a": 0, "b": Sent}, 1,
	},
	{
		"Apple store", "emlx-directory",
		fileSet{
			"INBOX.mbox/U/Data/Messages/1.partial.emlx", emlxOf(letter("a"), 1), "INBOX.mbox/U/Data/Messages/2.emlx", emlxOf(letter("b"), 2),
			"INBOX.mbox/U/Data/Messages/3.emlx", emlxOf(letter("c"), 64), "Sent.mbox/U/Data/Messages/4.emlx", emlxOf(letter("d"), 64),
			"INBOX.mbox/U/Data/Attachments/1/2/forwarded.eml", letter("no"),
		},
		filed{"a": 0, "b": Trash, "c": Draft, "d": Sent}, 1,
	},
	{
		"Apple's All Mail", "emlx-directory",
		fileSet{
			appleAllMail + "1.emlx", emlxOf("Received: from a by b with ESMTPS\n"+letter("a"), 1), appleAllMail + "2.emlx", emlxOf(letter("b"), 1),
			appleAllMail + "3.emlx", emlxOf("Received: from a by b with ESMTPSA\n"+letter("c"), 1), appleAllMail + "4.emlx", emlxOf(letter("d"), 64),
		},
		filed{"a": 0, "b": Sent, "c": Sent, "d": Draft}, 0,
	},
	{
		"Proton", "eml-directory",
		fileSet{
			"a==.eml", letter("a"), "a==.metadata.json", labelled(`"0","5"`), "b==.metadata.json", labelled(`"2","7"`), "b==.eml", letter("b"),
			"c==.eml", letter("c"), "d==.eml", letter("d"), "e==.eml", letter("e"),
			"c==.metadata.json", labelled(`"1","3"`), "d==.metadata.json", labelled(`"4","xY=="`),
		},
		filed{"a": 0, "b": Sent, "c": Draft | Trash, "d": Spam, "e": 0}, 4,
	},
	{
		"offlineimap", "maildir",
		fileSet{
			"Sent.2025/cur/1", letter("a"), "Trash.Old/cur/1", letter("b"), "Archive.2024.Sent Items/cur/1", letter("c"),
			"Sent.Items/cur/1", letter("d"), "bo@spam.example/cur/1", letter("e"), "imap.junk.example/Work/cur/1", letter("f"),
		},
		filed{"a": Sent, "b": Trash, "c": Sent, "d": Sent, "e": 0, "f": 0}, 0,
	},
	{
		"nearest folder", "mbox-directory",
		fileSet{"trash/Inbox", mboxOf("a"), "trash/Sent (This computer only)", mboxOf("b"), "trash/Old", mboxOf("c")},
		filed{"a": 0, "b": Sent, "c": Trash}, 0,
	},
	{
		"Thunderbird's draft header", "mbox-directory",
		fileSet{"Sent", fromLine + draftInfo + letter("a"), "Projects", fromLine + draftInfo + letter("b")},
		filed{"a": Sent, "b": Draft}, 0,
	},
}

func labelled(ids string) string { return `{"Version":1,"Payload":{"LabelIDs":[` + ids + `]}}` }

const appleAllMail = "[Gmail].mbox/All Mail.mbox/U/Data/Messages/"

const draftInfo = "X-Mozilla-Draft-Info: internal/draft\n"

func TestEveryLayoutIsReadLooseOrPacked(t *testing.T) {
	for _, l := range layouts {
		for kind, input := range map[string]string{
			l.kind: l.files.write(t),
			"zip":  savedAs(t, "a.bin", l.files.zip(t)),
			"tar":  savedAs(t, "a.bin", l.files.tar(t)),
			"tgz":  savedAs(t, "a.bin", gzipped(t, l.files.tar(t))),
		} {
			t.Run(l.name+" as "+kind, func(t *testing.T) {
				h := mustRead(t, input)
				h.wantMail(t, l.want)
				h.wantNoProblem(t)
				if s := h.Sources[0]; s.Kind != kind || s.Messages != len(l.want) || h.OtherFiles != l.others {
					t.Errorf("got %+v and %d other files", s, h.OtherFiles)
				}
			})
		}
	}
}

func TestFilingIgnoresFoldersAboveTheInput(t *testing.T) {
	root := fileSet{
		"Trash/Sent.mbox", mboxOf("a"), "Trash/Clients/1.eml", letter("b"), "Trash/Sent/cur/1", letter("c"),
		"Trash/Drafts.mbox/mbox", mboxOf("d"), "Trash/Sent.gz", gzipped(t, mboxOf("e")),
		"drafts/Inbox", mboxOf("f"), "drafts/Projects", mboxOf("g"), "drafts/Sent/1.eml", letter("h"),
	}.write(t)
	for input, want := range map[string]filed{
		"Trash/Sent.mbox":        {"a": Sent},
		"Trash/Clients":          {"b": 0},
		"Trash/Clients/1.eml":    {"b": 0},
		"Trash/Sent":             {"c": Sent},
		"Trash/Sent/cur":         {"c": Sent},
		"Trash/Drafts.mbox/mbox": {"d": Draft},
		"Trash/Sent.gz":          {"e": Sent},
		"drafts":                 {"f": 0, "g": 0, "h": Sent},
	} {
		t.Run(input, func(t *testing.T) { mustRead(t, filepath.Join(root, input)).wantMail(t, want) })
	}
}

func TestArchiveNameDiscountsOnlyItsLooseMessages(t *testing.T) {
	packed := fileSet{
		"Projects", mboxOf("a"), "Clients/1.eml", letter("b"), "2.eml", letter("c"), "cur/3", letter("d"), "Inbox", mboxOf("e"),
	}.zip(t)
	mustRead(t, savedAs(t, "drafts.zip", packed)).wantMail(t, filed{"a": 0, "b": 0, "c": Draft, "d": Draft, "e": 0})
	mustRead(t, savedAs(t, "sent.zip", packed)).wantMail(t, filed{"a": Sent, "b": Sent, "c": Sent, "d": Sent, "e": 0})
}

func TestUndatedMessageTakesTheTimeThatItWasStored(t *testing.T) {
	const undated = "From: ann@example.com\nTo: bo@example.net\nSubject: a\n\nHi\n"
	h := mustRead(t, fileSet{
		"cur/1700000000_0.M1.host", undated,
		"1.emlx", strings.Replace(emlxOf(undated, 0), "<dict>", "<dict><key>date-received</key><real>1700000000.5</real>", 1),
	}.write(t))
	if len(h.messages) != 2 || h.messages[0].Date.Unix() != 1700000000 || h.messages[1].Date.Unix() != 1700000000 {
		t.Errorf("got %+v", h.messages)
	}
}

func TestReportAndStateInAFolderChangeNothing(t *testing.T) {
	before := fileSet{"Inbox.mbox", mboxOf("a"), "site/index.html", "<p>Hi", "app.json", `{"version": 1, "theme": "dark"}`}
	after := append(fileSet{
		"mine.json", "\ufeff{\n \"version\": 1,\n \"ignored\": []}", ".mine.json.lock", "",
		"out/index.html", "<!doctype html>\n<pre>\n" + mboxOf("no"), "out/report.csv", "loop_id\r\n", "out/follow-ups.ics", "BEGIN:VCALENDAR\r\n",
	}, before...)
	want, got := mustRead(t, before.write(t)), mustRead(t, after.write(t))
	if !reflect.DeepEqual(got, want) || got.OtherFiles != 2 {
		t.Errorf("got %+v, want %+v", got.Inventory, want.Inventory)
	}
}

func TestFilesSavedAgainByEditorsAreRead(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			s, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			mustSucceed(t, err)
			return s
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":      func(s string) string { return "\ufeff" + s },
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"CRCRLF":   strings.NewReplacer("\n", "\r\r\n").Replace,
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			h := mustRead(t, fileSet{"Boîte", save(mboxOf("é", "计划")), "c", save(letter("c"))}.write(t))
			h.wantMail(t, filed{"é": 0, "计划": 0, "c": 0})
			h.wantNoProblem(t)
		})
	}
}

func TestMailboxThatLostItsStartIsRead(t *testing.T) {
	h := mustRead(t, savedAs(t, "Inbox", "QUJD\nQUJD\n\n"+mboxOf("a")))
	h.wantMail(t, filed{"a": 0})
	h.wantOneProblem(t, "", NoLoss, "11 bytes")
	mustRead(t, savedAs(t, "Inbox", letter("a")+"\n"+mboxOf("b"))).wantMail(t, filed{"a": 0, "b": 0})
}

func TestLocationsLeadBackToMessages(t *testing.T) {
	h := mustRead(t, savedAs(t, "1.eml", letter("a")), fileSet{"x/y.zip", fileSet{"./z/Inbox", mboxOf("b", "c")}.zip(t)}.write(t))
	for i, want := range []Location{{0, "", -1}, {1, "x/y.zip/z/Inbox", 0}, {1, "x/y.zip/z/Inbox", int64(len(mboxOf("b")))}} {
		if got := h.messages[i].Location; got != want {
			t.Errorf("message %d is at %+v, want %+v", i, got, want)
		}
	}
}

func TestFileHashCoversEveryByte(t *testing.T) {
	long := strings.Repeat(mboxOf("a"), 3000)
	for _, content := range []string{letter("a"), long, gzipped(t, long), fileSet{"a", mboxOf("a")}.tar(t) + strings.Repeat("\x00", 1<<20)} {
		s := mustRead(t, savedAs(t, "mail", content)).Sources[0]
		if s.Name != "mail" || s.Size != int64(len(content)) || s.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(content))) {
			t.Errorf("got %+v for %d bytes", s, len(content))
		}
	}
}

func TestFolderHashCoversMailFilesInPathOrder(t *testing.T) {
	a, b := letter("a"), mboxOf("b")
	want := sha256.Sum256(fmt.Appendf(nil, "a.eml\x00%s\x00a/b\x00%s\x00", sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))))
	s := mustRead(t, fileSet{"a/b", b, "notes.txt", "Call Bo.", "a.eml", a}.write(t)).Sources[0]
	if s.SHA256 != fmt.Sprintf("%x", want) || s.Size != int64(len(a+b)) {
		t.Errorf("got %+v", s)
	}
}

func TestLargeAttachmentIsOrdinaryMail(t *testing.T) {
	const size = 2 * maxHeld
	large := "Content-Type: multipart/mixed; boundary=b\n" + strings.Replace(letter("large"), "\n\n", "\n\n--b\n\n", 1) +
		"--b\nContent-Type: application/pdf\nContent-Disposition: attachment\nContent-Transfer-Encoding: base64\n\n" +
		strings.Repeat(strings.Repeat("QUJD", 19)+"\n", size/77) + "--b--\n"
	for name, content := range map[string]string{"a.mbox": fromLine + large + "\n" + mboxOf("next"), "a.eml": large, "a.emlx": emlxOf(large, 0)} {
		h := mustRead(t, savedAs(t, name, content))
		h.wantNoProblem(t)
		if m := h.messages[0]; !strings.Contains(m.Text, "send the plan") || m.Attachments != 1 || m.Body != Whole {
			t.Errorf("%s: got %+v", name, m)
		}
	}
}
