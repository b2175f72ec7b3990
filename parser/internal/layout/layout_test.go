package layout

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFolderNames(t *testing.T) {
	for name, want := range map[string]string{
		"Sent":              "Sent",
		"Sent Items.mbox":   "Sent Items",
		"Sent.sbd":          "Sent",
		"Sent-002.MBOX.gz":  "Sent",
		"Sent (1).mbox":     "Sent",
		".Sent.2024":        "Sent|2024",
		"INBOX.Sent":        "INBOX|Sent",
		"[Gmail].Sent Mail": "[Gmail]|Sent Mail",
		"notes.sent":        "notes.sent",
		".&XfJT0ZAB-":       "已发送",
		"Envoy&AOk-s":       "Envoyés",
		"R&-D":              "R&D",
		"R&D - old":         "R&D - old",
	} {
		if got := strings.Join(FolderNames(name), "|"); got != want {
			t.Errorf("FolderNames(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestMaildirFlags(t *testing.T) {
	for name, want := range map[string]string{
		"1700000000.M1.host,U=3:2,ST":  "ST",
		"1700000000.M1.host;2,D":       "D",
		"a!2,DS":                       "DS",
		"1700000000.M1.host_2,S.eml":   "S",
		"1700000000.M1.host\uf03a2,T":  "T",
		"1700000000.M1.HOSTD,S=12,W=9": "",
		"Report_2,Draft.eml":           "",
		"Agenda 1:2, Tuesday.eml":      "",
	} {
		if got := MaildirFlags(name); got != want {
			t.Errorf("MaildirFlags(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestToUTF8(t *testing.T) {
	known := func(folder string) bool {
		return folder == "已发送" || folder == "寄件備份" || folder == "Envoyés"
	}
	for raw, want := range map[string]string{
		"Envoyés/1.eml":                          "Envoyés/1.eml",
		"\xd2\xd1\xb7\xa2\xcb\xcd/1.eml":         "已发送/1.eml",
		"\xb1\x48\xa5\xf3\xb3\xc6\xa5\xf7/1.eml": "寄件備份/1.eml",
		"Envoy\x82s.mbox":                        "Envoyés.mbox",
		"Envoy\xe9s.mbox":                        "Envoyés.mbox",
		"\xba\xcf\xcd\xac.eml":                   "合同.eml",
		"caf\xe9s.eml":                           "cafés.eml",
	} {
		if got := ToUTF8(raw, known); got != want {
			t.Errorf("ToUTF8(%q) = %q, want %q", raw, got, want)
		}
	}
}

func FuzzNamesComeOutAsUTF8(f *testing.F) {
	for _, seed := range []string{".&XfJT0ZAB-.a", "\xd2\xd1/\xff", "&2AA-", ".mbox", "x.mbox/Attachments/1/2/a:2,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		name := ToUTF8(raw, HoldsAllMail)
		IsByproduct(name, HoldsAllMail)
		folders := FolderNames(name)
		if len(folders) == 0 || !utf8.ValidString(name+strings.Join(folders, "/")+MaildirFlags(name)) {
			t.Errorf("%q gives %q", name, folders)
		}
	})
}
