package parser

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"openloops/parser/internal/layout"
)

//go:embed folders.txt
var foldersFile string

// systemFolders holds the folders and labels that mail programs make, by folderKey.
var systemFolders = func() map[string]Filing {
	sections := map[string]Filing{
		"[sent]": Sent, "[draft]": Draft, "[unsent]": Unsent, "[chat]": Chat, "[spam]": Spam, "[trash]": Trash, "[inbox]": inbox, "[other]": 0,
	}
	all := map[string]Filing{}
	var filing Filing
	for line := range strings.Lines(foldersFile) {
		line, _, _ = strings.Cut(line, "#")
		if section, ok := sections[strings.TrimSpace(line)]; ok {
			filing = section
			continue
		}
		for name := range strings.SplitSeq(line, ",") {
			if key := folderKey(name); key != "" {
				all[key] = filing
			}
		}
	}
	return all
}()

// folderKey is a name's letters and digits in lower case, after any "[Gmail]/"
// or "INBOX.". macOS stores accents apart from their letters.
func folderKey(name string) string {
	name = strings.ToLower(norm.NFC.String(strings.TrimSpace(name)))
	if _, after, ok := strings.Cut(name, "]"); ok && name[0] == '[' && after != "" {
		name = after
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "inbox."), "inbox/")
	return strings.Map(func(r rune) rune {
		if isLetterOrDigit(r) || unicode.IsMark(r) {
			return r
		}
		return -1
	}, name)
}

// folderFiling says what the whole name of one folder or label means.
func folderFiling(name string) Filing { return systemFolders[folderKey(name)] }

// filingWithin returns the filing of a folder that lies in one filed as outer.
// The nearest name that means anything decides, so a subfolder of Sent is sent
// mail, and an Inbox is not trash for being kept in a folder called that.
func filingWithin(outer Filing, name string) Filing {
	for _, folder := range slices.Backward(layout.FolderNames(name)) {
		if isKnownFolder(folder) {
			return folderFiling(folder)
		}
	}
	return outer
}

// filingOfMaildir allows for offlineimap, which joins a folder's name to those
// above it with dots, as in "Sent.2025". Other names with dots are hosts and files.
func filingOfMaildir(filing Filing, name string) Filing {
	if strings.ContainsRune(name, '@') || strings.Contains(name, ". ") || isKnownFolder(name) {
		return filing
	}
	return filingWithin(filing, "."+strings.TrimPrefix(name, "."))
}

// isKnownFolder includes those that file nothing.
func isKnownFolder(name string) bool {
	_, known := systemFolders[folderKey(name)]
	return known || layout.HoldsAllMail(name)
}
