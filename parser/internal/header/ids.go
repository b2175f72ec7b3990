package header

import (
	"encoding/base64"
	"strings"
)

// ID returns the first Message-ID in a value, inside <>, or "".
func ID(s string) string {
	var room [1]string
	if ids := AppendIDs(room[:0], s); len(ids) > 0 {
		return ids[0]
	}
	return ""
}

// Parent returns the ID in an In-Reply-To, or "". Of several it takes the last
// if words come first, as in "Message from Ann <ann@example.com> of Monday <ID>".
func Parent(s string) string {
	if s == "" || s[0] == '<' {
		return ID(s)
	}
	if ids := AppendIDs(nil, s); len(ids) > 0 {
		return ids[len(ids)-1]
	}
	return ""
}

// AppendIDs adds the Message-IDs in a value to ids. They may be joined by
// commas, stand among words, or lack their <> or their @.
func AppendIDs(ids []string, s string) []string {
	s = strings.ToValidUTF8(s, "\ufffd")
	if strings.HasPrefix(s, "=?") {
		s = Text(s) // some programs encode a long ID like a subject
	}
	if !strings.Contains(s, "<") {
		return appendBareIDs(ids, s)
	}
	for {
		open := strings.IndexByte(s, '<')
		if open < 0 {
			return ids
		}
		end := open + 1 + strings.IndexByte(s[open+1:], '>')
		if end == open {
			return appendBareIDs(ids, s[open:])
		}
		id := s[open : end+1]
		for strings.IndexByte(id[1:], '<') >= 0 { // doubled, or the ID before was cut short
			id = id[1+strings.IndexByte(id[1:], '<'):]
		}
		if id = strings.ReplaceAll(id, " ", ""); id != "<>" { // folding can split an ID
			ids = append(ids, id)
		}
		s = s[end+1:]
	}
}

// appendBareIDs takes a lone word, or those with an @ among several.
func appendBareIDs(ids []string, s string) []string {
	if s == "" {
		return ids
	}
	words := strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' || strings.ContainsRune(",;<>", r) })
	for _, w := range words {
		if len(words) == 1 || strings.Contains(w, "@") {
			ids = append(ids, "<"+w+">")
		}
	}
	return ids
}

// ThreadRoot returns the part of a Thread-Index that names the conversation, or
// "", and whether more follows it, as in a reply ([MS-OXOMSG] §2.2.1.3).
func ThreadRoot(index string) (root string, reply bool) {
	const rootSize = 22
	if index == "" {
		return "", false
	}
	raw, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.ReplaceAll(index, " ", ""), "="))
	if len(raw) < rootSize {
		return "", false
	}
	return base64.StdEncoding.EncodeToString(raw[:rootSize]), len(raw) > rootSize
}
