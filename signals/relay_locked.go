package signals

import (
	"strings"

	"openloops/parser"
	"openloops/signals/internal/owntext"
)

var lockWords = relayWords(map[string]relayCue{"locked.notice": lockedCue, "locked.way-in": wayInCue, "locked.person": personCue})

// isLockNotice reports a text that only says where the real message can be read.
// Many portals put no header and no file beside it.
func isLockNotice(m *parser.Message) bool {
	const longest, opening = 2 << 10, 400 // bytes, which allow for a gateway's banner
	if len(m.Text) > longest || m.Body != parser.Whole || strings.Contains(m.Text, "\n>") ||
		lockWords().In(m.Text[:min(len(m.Text), opening)])&lockedCue == 0 {
		return false
	}
	return lockWords().In(owntext.Top(m.Text)) == lockedCue|wayInCue
}
