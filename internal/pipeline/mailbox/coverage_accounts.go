package mailbox

import (
	"slices"
	"time"
)

// account is the mail of one of the owner's addresses, or of all, in date order.
type account struct {
	identity string
	mail     []*Message
	// apart is set when it has folders of its own. If not it may be an alias, whose
	// silence says less: the folders that it shares show the export to be fresh.
	apart bool
}

// wholeAccount is all the mail that shows a side to have been exported. A folder
// of spam or newsletters can go on while the inbox has stopped.
func (b *Mailbox) wholeAccount() account {
	inboxes := map[folder]bool{}
	for _, m := range b.Mail() {
		if m.isLetter() && !m.From.Mine {
			for c := range m.Copies() {
				inboxes[folderOf(c.Place)] = true
			}
		}
	}
	whole := account{apart: true, mail: slices.DeleteFunc(slices.Clone(b.Mail()), func(m *Message) bool {
		return !m.From.Mine && !m.isLetter() && len(inboxes) > 0 && !m.isIn(inboxes)
	})}
	if len(b.Owner.Identities) == 1 {
		whole.identity = b.Owner.Identities[0]
	}
	return whole
}

// split parts the mail by address. An account that is apart has all that lies in
// its folders, Bcc too, and nothing else: a copy sent to another account does not make it fresh.
func (whole account) split(identities []string) []account {
	named, inFolder := map[string][]*Message{}, map[folder]int{}
	for _, m := range whole.mail {
		addresses := m.ownersAddresses()
		for _, address := range addresses {
			named[address] = append(named[address], m)
		}
		for c := range m.Copies() {
			inFolder[folderOf(c.Place)] += min(len(addresses), 1)
		}
	}
	var accounts []account
	for _, identity := range identities {
		a := account{identity: identity, mail: named[identity]}
		if own := a.ownFolders(inFolder); len(own) > 0 {
			a.apart, a.mail = true, slices.DeleteFunc(slices.Clone(whole.mail), func(m *Message) bool { return !m.isIn(own) })
		}
		if len(a.mail) > 0 {
			accounts = append(accounts, a)
		}
	}
	return accounts
}

// sinceClosedAccounts is the mail from when an address that is still in use was first
// used. The time between a closed account and the next one is no gap in either.
func (a account) sinceClosedAccounts(asOf time.Time) []*Message {
	isOld := func(m *Message) bool { return asOf.Sub(m.At()) >= closedAfter }
	if !isOld(a.mail[0]) {
		return a.mail
	}
	inUse := map[string]bool{}
	for _, m := range slices.Backward(a.mail) {
		if isOld(m) {
			break
		}
		for _, address := range m.ownersAddresses() {
			inUse[address] = true
		}
	}
	if len(inUse) == 0 {
		return a.mail
	}
	return a.mail[slices.IndexFunc(a.mail, func(m *Message) bool {
		return !isOld(m) || slices.ContainsFunc(m.ownersAddresses(), func(address string) bool { return inUse[address] })
	}):]
}

// ownFolders are those that hold little but the account's mail, if most of its mail is there.
func (a account) ownFolders(inFolder map[folder]int) map[folder]bool {
	isMost := func(part, all int) bool { return 5*part >= 4*all }
	counts := map[folder]int{}
	for _, m := range a.mail {
		for c := range m.Copies() {
			counts[folderOf(c.Place)]++
		}
	}
	own, held := map[folder]bool{}, 0
	for f := range counts {
		if isMost(counts[f], inFolder[f]) {
			own[f], held = true, held+counts[f]
		}
	}
	if !isMost(held, len(a.mail)) {
		return nil
	}
	return own
}

// ownersAddresses are those of the owner's from which, or else to which, a message went.
func (m *Message) ownersAddresses() (addresses []string) {
	if m.From.Mine {
		return []string{m.From.Handle}
	}
	for _, p := range m.Recipients() {
		if p.Mine && !slices.Contains(addresses, p.Handle) {
			addresses = append(addresses, p.Handle)
		}
	}
	return addresses
}
