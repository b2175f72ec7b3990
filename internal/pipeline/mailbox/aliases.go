package mailbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"openloops/signals"
)

// A filer is someone whose mail is filed as sent.
type filer struct {
	*Person
	filed, unfiled int
	// received counts others' mail to them, and alone that without the main sender on it.
	received, alone int
	// toMain and fromMain count their mail with the main sender.
	toMain, fromMain int
}

// sentMailSenders returns, sorted, the owner's addresses among those whose mail
// is filed as sent, and the ones of which too little is known to say. People
// also file others' mail there.
func sentMailSenders(messages []*Message) (owners, doubtful []string) {
	filers := map[string]*filer{}
	for _, m := range messages {
		if m.filedSent && m.Said != nil && m.From.Handle != "" {
			if filers[m.From.Handle] == nil {
				filers[m.From.Handle] = &filer{Person: m.From}
			}
			filers[m.From.Handle].filed++
		}
	}
	handles := slices.Sorted(maps.Keys(filers))
	if len(handles) <= 1 {
		return handles, nil
	}
	main := mainFiler(filers, handles, messages)
	for _, m := range messages {
		main.tally(m, filers)
	}
	for _, handle := range handles {
		switch f := filers[handle]; {
		case f == main, f.Name != "" && f.FullName() == main.FullName():
			owners = append(owners, handle)
		case f.isCorrespondent():
		case f.showsAliasOf(main):
			owners = append(owners, handle)
		case isAddress(handle):
			doubtful = append(doubtful, handle)
		}
	}
	return owners, doubtful
}

// mainFiler has the most mail in Sent, and of equals is the one most written to.
func mainFiler(filers map[string]*filer, handles []string, messages []*Message) *filer {
	for _, m := range messages {
		for _, p := range m.To() {
			if f := filers[p.Handle]; f != nil && !m.filedSent {
				f.received++
			}
		}
	}
	return filers[slices.MaxFunc(handles, func(a, b string) int {
		return cmp.Or(filers[a].filed-filers[b].filed, filers[a].received-filers[b].received)
	})]
}

func (f *filer) tally(m *Message, filers map[string]*filer) {
	isMain := func(p *Person) bool { return p.Handle == f.Handle }
	if sender := filers[m.From.Handle]; sender != nil {
		if !m.filedSent {
			sender.unfiled++
		}
		if slices.ContainsFunc(m.Recipients(), isMain) {
			sender.toMain++
		}
	}
	for _, p := range m.To() {
		switch other := filers[p.Handle]; {
		case other == nil:
		case isMain(m.From):
			other.fromMain++
		case !m.filedSent && !slices.ContainsFunc(m.Recipients(), isMain):
			other.alone++
		}
	}
}

func (f *filer) isCorrespondent() bool {
	return f.unfiled > f.filed || 2*f.toMain > f.filed+f.unfiled || f.fromMain > f.filed+f.alone
}

// showsAliasOf wants more than one stray message: a habit, mail that reached this
// mailbox by that address alone, or an address that is the owner's name or no one's.
func (f *filer) showsAliasOf(main *filer) bool {
	const habit = 3
	mailbox, _, _ := strings.Cut(f.Handle, "@")
	mainMailbox, _, _ := strings.Cut(main.Handle, "@")
	switch mailbox {
	case mainMailbox, "hello", "info", "contact", "office", "mail", "me", "shop", "studio", "sales", "support", "admin", "billing", "accounts":
		return true
	}
	first, _, _ := strings.Cut(main.Name, " ")
	return f.filed >= habit || f.alone > f.fromMain || !main.HasAddress() && signals.Refers(main.Name, f.Address) ||
		f.Name == "" && signals.Refers(first, f.Address) || f.Name != "" && signals.Refers(f.Name, main.Address)
}
