// Package layout knows how mail programs name their files and folders. Paths
// have forward slashes.
package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// NamedAsMessage reports whether a file's name promises one message.
func NamedAsMessage(name string) bool {
	ext := Ext(name)
	return ext == ".eml" || ext == ".emlx"
}

// NamedAsMailbox reports whether a file's name promises an mbox.
func NamedAsMailbox(name string) bool {
	ext := Ext(name)
	return ext == ".mbox" || ext == ".mbx" || name == "mbox"
}

// NamedAsArchive tells an archive from the documents and programs that are also
// zip files.
func NamedAsArchive(name string) bool { return slices.Contains(archiveExts, Ext(name)) }

var (
	archiveExts = []string{".zip", ".tar", ".tgz", ".gz", ".tbz2", ".bz2", ".zst", ".xz", ".7z", ".rar"}
	folderExts  = []string{".mbox", ".mbx", ".imapmbox", ".sbd", ".txt", ".pst"}
	// copyNumber is what Takeout adds to a part, and a browser or Finder to a copy.
	copyNumber = regexp.MustCompile(`(-\d{1,3}| ?\(\d+\)| \d)$`)
	// nested is a Maildir++ name, or an IMAP path with dots between its levels.
	nested = regexp.MustCompile(`^(\.|(?i:inbox)\.|\[[^\]]+\]\.)`)
)

// FolderNames returns the mail folders that the name of a directory or mailbox
// file stands for, outermost first: ".INBOX.Sent" is two, "Sent-002.mbox" one.
func FolderNames(name string) []string {
	for ext := Ext(name); len(ext) < len(name) && (slices.Contains(folderExts, ext) || slices.Contains(archiveExts, ext)); ext = Ext(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	names := []string{copyNumber.ReplaceAllString(name, "")}
	if nested.MatchString(name) {
		names = strings.Split(strings.TrimPrefix(names[0], "."), ".")
	}
	for i, name := range names {
		names[i] = decodeUTF7(name)
	}
	return names
}

// IsInbox recognises the inbox in the major languages.
func IsInbox(folder string) bool { return slices.Contains(inboxes, strings.ToLower(folder)) }

var inboxes = []string{
	"inbox", "posteingang", "boîte de réception", "courrier entrant", "bandeja de entrada", "recibidos",
	"posta in arrivo", "caixa de entrada", "postvak in", "inkorg", "inkorgen", "indbakke", "innboks",
	"saapuneet", "odebrane", "skrzynka odbiorcza", "doručená pošta", "входящие", "gelen kutusu",
	"收件箱", "收件匣", "收件夾", "受信トレイ", "受信箱", "받은 편지함", "받은편지함",
}

// IsMaildirPart reports whether a folder has the name of one that holds a
// Maildir's delivered messages.
func IsMaildirPart(name string) bool { return name == "cur" || name == "new" }

// MaildirFlags returns the letters that end a Maildir file's name, and whether
// it is such a name at all. Where a file system forbids the colon, programs
// write ; or !, and unpackers put _ or a private character in its place.
func MaildirFlags(name string) (flags string, ok bool) {
	if i := strings.LastIndex(name, "2,"); i > 0 {
		for _, separator := range []string{":", ";", "!", "_", "\uf03a", "\uf022"} {
			if strings.HasSuffix(name[:i], separator) {
				flags, _, _ = strings.Cut(name[i+len("2,"):], ".")
				flags, _, _ = strings.Cut(flags, ",")
				return flags, true
			}
		}
	}
	const timestampDigits = 9
	return "", strings.IndexByte(name, '.') >= timestampDigits && strings.Trim(name[:timestampDigits], "0123456789") == ""
}

// appleAttachment matches a file that Apple Mail took out of a .partial.emlx.
var appleAttachment = regexp.MustCompile(`^(.*/)?Attachments/\d+/[\d.]+/`)

// IsByproduct reports whether a file is one that is not mail, whatever it holds:
// a delivery under way, a detached attachment, or macOS metadata. isFolder says
// whether a folder is known to exist.
func IsByproduct(file string, isFolder func(string) bool) bool {
	dir, name := path.Split(file)
	switch {
	case strings.HasPrefix(name, "._"), strings.Contains(dir, "__MACOSX/"), strings.HasSuffix(dir, ".mozmsgs/"):
		return true
	case path.Base(dir) == "tmp":
		return isFolder(path.Join(dir, "../cur")) || isFolder(path.Join(dir, "../new")) && isMaildirName(name)
	case strings.Contains(dir, "Attachments/"):
		match := appleAttachment.FindStringSubmatch(dir)
		return match != nil && (strings.Contains(match[1], ".mbox/") || isFolder(match[1]+"Messages"))
	}
	return false
}

func isMaildirName(name string) bool {
	_, ok := MaildirFlags(name)
	return ok
}

// IsOLM reports whether a zip member is a message of Outlook for Mac.
func IsOLM(member string) bool {
	return strings.Contains(member, "com.microsoft.__Messages/") && Ext(member) == ".xml"
}
