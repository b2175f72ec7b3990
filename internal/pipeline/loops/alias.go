package loops

import (
	"slices"
	"strings"
	"unicode"

	"openloops/internal/pipeline/mailbox"
	"openloops/parser"
)

// isToMyAlias reports mail that names none of the owner's addresses, and came by one that
// spells their name at their domain: srivera@ for sam.rivera@. Many a server hands out several.
func (r *Rules) isToMyAlias(m *mailbox.Message) bool {
	const few = 8 // of recipients, and of the owner's spellings
	if len(m.To()) > few || slices.ContainsFunc(m.Recipients(), isMine) {
		return false
	}
	return slices.ContainsFunc(m.To(), func(p *mailbox.Person) bool {
		return slices.ContainsFunc(r.Owner[:min(len(r.Owner), few)], func(me parser.Address) bool { return isAlias(p.Handle, me) })
	})
}

func isAlias(address string, me parser.Address) bool {
	local, domain, _ := strings.Cut(address, "@")
	myLocal, myDomain, _ := strings.Cut(me.Email, "@")
	if myDomain == "" || !strings.HasSuffix("."+domain, "."+myDomain) {
		return false
	}
	local = strings.Join(lettersOf(local), "")
	return spells(local, lettersOf(myLocal)) || spells(local, lettersOf(me.Name))
}

func lettersOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

// spells takes both names in either order, with any middle initial, or an initial and a surname that may be cut short.
func spells(local string, names []string) bool {
	const cutAt = 7
	if len(names) < 2 {
		return false
	}
	first, last := names[0], names[len(names)-1]
	short := first[:1] + last
	return local == last+first || local == short || len(local) >= cutAt && strings.HasPrefix(short, local) ||
		strings.HasPrefix(local, first) && strings.HasSuffix(local[len(first):], last) && len(local) <= len(first)+1+len(last)
}
