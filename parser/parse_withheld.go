package parser

import (
	"bytes"
	"slices"
	"strings"

	"openloops/parser/internal/header"
)

// lockWords are in the notice that stands for a protected message.
var lockWords = []string{"protect", "encrypt", "secure", "confidential", "geschützt", "protég", "proteg", "保护", "保護", "加密", "机密"}

// isLockNotice reports whether the text only says where a protected message can
// be read. The header alone is not enough: it stays on a copy that was decrypted.
func (d *decoder) isLockNotice(text []byte) bool {
	const longestNotice = 2 << 10
	if !d.header.Has(header.Locked) && d.token(header.ContentClass) != "rpmsg.message" || len(text) > longestNotice {
		return false
	}
	lower := strings.ToLower(string(text))
	return isBlank(text) || slices.ContainsFunc(lockWords, func(word string) bool { return strings.Contains(lower, word) })
}

// readPlaceholder mends the stub that mbsync stores for a message over its
// MaxSize, which has the real headers and a notice for a body.
func (d *decoder) readPlaceholder(m *Message) bool {
	const longestNotice = 1 << 10
	subject, marked := strings.CutPrefix(m.Subject, "[placeholder]")
	if !marked || len(d.body) > longestNotice || !isBlank(d.body) && !bytes.Contains(d.body, []byte("MaxSize")) {
		return false
	}
	m.Subject = strings.TrimPrefix(strings.TrimSpace(subject), "(No Subject)")
	d.shorten("mbsync stored a placeholder and not its text; flag the message or raise MaxSize, and sync again")
	return true
}
