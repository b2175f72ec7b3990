package signals

import (
	"strings"
	"sync"

	"openloops/parser"
	"openloops/signals/internal/phrase"
)

// senderRole is what an address says about who is behind it.
type senderRole uint32

const (
	serverSender senderRole = 1 << iota
	noReplySender
	// machineSender counts only as the whole mailbox name or its last part:
	// "alerts@" and "bank-alerts@", not "alerts.team@".
	machineSender
	// sharedSender is as often a person as a program: "billing@".
	sharedSender
	nullSender
)

var senderRoles = sync.OnceValue(func() *phrase.Set[senderRole] {
	return phrase.Load(map[string]senderRole{
		"automation.sender.server":   serverSender,
		"automation.sender.no-reply": noReplySender,
		"automation.sender.machine":  machineSender,
		"automation.sender.shared":   sharedSender,
	})
})

// NoReply reports whether nobody reads what is sent to an address.
func NoReply(a parser.Address) bool { return senderRoleOf(a)&(serverSender|noReplySender) != 0 }

func senderRoleOf(a parser.Address) (role senderRole) {
	mailbox, domain, _ := strings.Cut(a.Email, "@")
	if domain == "" && a.Name != "" {
		// readpst gives every Exchange sender the address MAILER-DAEMON, so only the name tells.
		return senderRoles().Exact(a.Name) & serverSender
	}
	mailbox, _, _ = strings.Cut(mailbox, "+")
	for hit := range senderRoles().All(mailbox) {
		if role |= hit.Value &^ machineSender; hit.Value&machineSender != 0 && hit.End == len(mailbox) {
			role |= noReplySender
		}
	}
	if host, rest, _ := strings.Cut(domain, "."); strings.Contains(rest, ".") && senderRoles().Exact(host)&(noReplySender|machineSender) != 0 {
		role |= noReplySender
	}
	return role
}
