// Package layout knows how mail programs name their files and folders. Paths
// have forward slashes.
package layout

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Ext returns a name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// NamedAsMessage reports whether a file's name promises one message.
func NamedAsMessage(name string) bool {
	ext := Ext(name)
	return ext == ".eml" || ext == ".emlx"
}

// NamedAsMSG reports whether a file's name is that of a message saved by Outlook.
func NamedAsMSG(name string) bool { return Ext(name) == ".msg" }

// NamedAsDocument tells the other files that share the container of a .msg.
func NamedAsDocument(name string) bool { return slices.Contains(documentExts, Ext(name)) }

// NamedAsMailbox reports whether a file's name promises an mbox.
func NamedAsMailbox(name string) bool {
	ext := Ext(name)
	return ext == ".mbox" || ext == ".mbx" || name == "mbox"
}

// NamedAsArchive tells an archive from the documents and programs that are also
// zip files.
func NamedAsArchive(name string) bool { return slices.Contains(archiveExts, Ext(name)) }

var (
	archiveExts  = []string{".zip", ".tar", ".tgz", ".gz", ".tbz2", ".bz2", ".zst", ".xz", ".7z", ".rar", ".olm"}
	documentExts = []string{".doc", ".dot", ".xls", ".ppt", ".pps", ".pub", ".vsd", ".mpp", ".msi", ".db", ".docx", ".xlsx", ".pptx"}
	folderExts   = []string{".mbox", ".mbx", ".imapmbox", ".partial", ".sbd", ".txt", ".pst"}
	// copyNumber is what Takeout adds to a part, and a browser or Finder to a copy.
	copyNumber = regexp.MustCompile(`(-\d{1,3}| ?\(\d+\)| \d)$`)
	// localOnly is what Outlook adds to a folder that the IMAP server lacks.
	localOnly = regexp.MustCompile(` ?\((This computer only|Nur dieser Computer|Cet ordinateur uniquement|Solo este equipo|仅限于此计算机)\)$`)
	// nested is a Maildir++ name, or an IMAP path with dots between its levels.
	nested = regexp.MustCompile(`^(\.|(?i:inbox)\.|(?i:sent|trash)\.\d|\[[^\]]+\]\.)`)
)

// FolderNames returns the mail folders that the name of a directory or mailbox
// file stands for, outermost first: ".INBOX.Sent" is two, "Sent-002.mbox" one.
func FolderNames(name string) []string {
	for ext := Ext(name); len(ext) < len(name) && (slices.Contains(folderExts, ext) || slices.Contains(archiveExts, ext)); ext = Ext(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	name = localOnly.ReplaceAllString(name, "")
	names := []string{copyNumber.ReplaceAllString(name, "")}
	if nested.MatchString(name) {
		names = strings.Split(strings.TrimPrefix(names[0], "."), ".")
	}
	for i, name := range names {
		names[i] = decodeUTF7(name)
	}
	return names
}

// HoldsAllMail recognises the names under which a whole account is exported.
func HoldsAllMail(folder string) bool {
	folder = strings.ToLower(folder)
	return strings.HasPrefix(folder, "all mail") || folder == "takeout" || folder == "local folders"
}

var allMailFolders = []string{"All Mail", "Alle Nachrichten", "Tous les messages", "Todos", "Tutti i messaggi", "Alle e-mail", "所有邮件", "所有郵件", "すべてのメール"}

// InAppleAllMail reports whether a file is in the one folder where Apple Mail
// keeps a Gmail account.
func InAppleAllMail(file string) bool {
	end := strings.LastIndex(file, ".mbox/")
	return end > 0 && slices.Contains(allMailFolders, path.Base(file[:end]))
}

// IsNumbered reports whether a file is named by a number, as messages are in MH.
func IsNumbered(name string) bool { return strings.Trim(name, "0123456789.") == "" }

// IsRemoved reports whether a name is one that MH gives a message in deleting it.
func IsRemoved(name string) bool {
	return len(name) > 1 && (name[0] == ',' || name[0] == '#') && IsNumbered(name[1:])
}

// InMaildir reports whether a file in the named folder has been delivered to a
// Maildir. People have folders called "new" too.
func InMaildir(folder, name string) bool {
	return folder == "cur" || folder == "new" && IsMaildirName(name)
}

// HoldsDeliveries reports whether a folder is named as those in which a Maildir keeps its mail.
func HoldsDeliveries(folder string) bool { return folder == "cur" || folder == "new" }

// IsMaildirName reports whether a name is of the kind that a Maildir gives.
func IsMaildirName(name string) bool { return hasTimestamp(name) || infoStart(name) > 0 }

// MaildirFlags returns the letters that end a Maildir file's name.
func MaildirFlags(name string) string {
	start := infoStart(name)
	if start == 0 {
		return ""
	}
	flags := name[start:]
	if end := strings.IndexAny(flags, ".,"); end >= 0 {
		return flags[:end]
	}
	return flags
}

// UniqueName returns the part of a Maildir file's name that outlasts a renaming.
func UniqueName(name string) string {
	if start := infoStart(name); start > 0 {
		_, size := utf8.DecodeLastRuneInString(name[:start-len("2,")])
		name = name[:start-len("2,")-size]
	}
	unique, _, _ := strings.Cut(name, ",") // servers and mbsync add sizes and UIDs
	return unique
}

// DeliveryTime returns the Unix seconds that start a Maildir file's name, or 0.
func DeliveryTime(name string) int64 {
	if !hasTimestamp(name) {
		return 0
	}
	seconds, _ := strconv.ParseInt(name[:strings.IndexAny(name, "._")], 10, 64)
	return seconds
}

func hasTimestamp(name string) bool {
	const digits = 9
	return len(name) > digits && IsNumbered(name[:digits]) && strings.Contains(name[digits:], ".") && !NamedAsMailbox(name)
}

// infoStart returns where the flags start, or 0. Where a file system forbids the
// colon before them, mail programs write ; or !, and unpackers put another
// character in its place.
func infoStart(name string) int {
	i := strings.LastIndex(name, "2,")
	if i < 0 || strings.Contains(name[i:], " ") {
		return 0
	}
	separator, _ := utf8.DecodeLastRuneInString(name[:i])
	if strings.ContainsRune(":;!", separator) || strings.ContainsRune("_-\uf03a\uf022", separator) && hasTimestamp(name) {
		return i + len("2,")
	}
	return 0
}

// appleAttachment matches a file that Apple Mail took out of a .partial.emlx.
var appleAttachment = regexp.MustCompile(`^(.*/)?Attachments/\d+/[\d.]+/`)

// IsByproduct reports whether a file is one that is not mail, whatever it holds:
// a delivery under way, a detached attachment, or macOS metadata. isFolder says
// whether a folder is known to exist.
func IsByproduct(file string, isFolder func(string) bool) bool {
	dir, name := path.Split(file)
	switch {
	case strings.HasPrefix(name, "._"), strings.Contains(dir, "__MACOSX/"), strings.HasSuffix(dir, ".mozmsgs/"),
		strings.Contains(dir, "com.microsoft.__Attachments/"):
		return true
	case path.Base(dir) == "tmp":
		return isFolder(path.Join(dir, "../cur")) || isFolder(path.Join(dir, "../new")) && IsMaildirName(name)
	case strings.Contains(dir, "Attachments/"):
		match := appleAttachment.FindStringSubmatch(dir)
		return match != nil && (strings.Contains(match[1], ".mbox/") || isFolder(match[1]+"Messages"))
	}
	return false
}

// IsIMAPIndex reports whether a file is Thunderbird's index of a folder on a server.
func IsIMAPIndex(where, name string) bool {
	return Ext(name) == ".msf" && strings.Contains(where, "ImapMail")
}

// IsOLM reports whether a zip member is a message of Outlook for Mac.
func IsOLM(member string) bool {
	return strings.Contains(member, "com.microsoft.__Messages/") && strings.HasPrefix(path.Base(member), "message_") && Ext(member) == ".xml"
}
