package mailbox

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"openloops/internal/base/mailaddr"
	"openloops/parser"
	"openloops/signals"
)

// Person is a name and address as some message spells them. The other fields
// are filled when all the mail has been read.
type Person struct {
	parser.Address
	// Handle is equal for all the spellings of one person: their address without
	// a +tag, or their name when the export never gives an address.
	Handle string
	// Mine is set on the owner.
	Mine bool
	// Unanswerable is set on no-reply and mailing-list addresses.
	Unanswerable bool
	// WrittenTo is set when the owner has ever written to this person.
	WrittenTo bool
}

// HasAddress is false for the bare names and X.500 paths of Exchange.
func (p *Person) HasAddress() bool { return isAddress(p.Email) }

func isAddress(s string) bool { return strings.Contains(s, "@") && !strings.HasPrefix(s, "/") }

// spelling is the person as one message has them, which no other mail can change.
func (p *Person) spelling() string { return cmp.Or(p.Email, strings.ToLower(p.Name)) }

// Domain is the part of the address after the @, or "".
func (p *Person) Domain() string {
	if !isAddress(p.Handle) {
		return ""
	}
	return p.Handle[strings.LastIndexByte(p.Handle, '@')+1:]
}

// FullName is equal for "Lee, Ann" and "ann lee".
func (p *Person) FullName() string { return sortedName(p.Name) }

// nameAlone is FullName without the department that an address book adds, as in "Lee, Ann (Sales)".
func (p *Person) nameAlone() string {
	name, _, _ := strings.Cut(p.Name, " (")
	return sortedName(name)
}

func sortedName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// assignHandles gives those with no address the one that their name has in other
// mail, when it has only one, or is the owner's.
func assignHandles(people []*Person, identities []string, inSlack func(identity string) string) {
	addressOf := map[string]string{}
	for _, p := range people {
		if p.Handle = mailaddr.Canonical(p.Email); mailaddr.IsSlack(p.Handle) {
			p.Handle = inSlack(p.Handle)
		} else if !p.HasAddress() {
			p.Handle = cmp.Or(p.FullName(), p.Email)
			addressOf[p.Handle], addressOf[p.nameAlone()] = "", ""
		}
	}
	if len(addressOf) == 0 {
		return
	}
	const several = "several"
	for _, p := range people {
		name := p.FullName()
		switch known, wanted := addressOf[name]; {
		case !wanted || name == "" || !p.HasAddress() || known == p.Handle || slices.Contains(identities, known) || signals.NoReply(p.Address):
		case known == "" || slices.Contains(identities, p.Handle):
			addressOf[name] = p.Handle
		default:
			addressOf[name] = several
		}
	}
	for _, p := range people {
		if address, wanted := addressOf[p.Handle]; isAddress(address) {
			p.Handle = address
		} else if wanted && isAddress(addressOf[p.nameAlone()]) {
			p.Handle = addressOf[p.nameAlone()]
		}
	}
}

// markPeople fills in what the whole mailbox says of each person.
func markPeople(people []*Person, messages []*Message) {
	// A list's address is the only recipient of its posts, and writes nothing itself.
	const postsOfAList = 2
	posts, writes, writtenTo := map[string]int{}, map[*Person]bool{}, map[*Person]bool{}
	chats := map[*Person]bool{}
	for _, m := range messages {
		if m.List && len(m.To()) == 1 {
			posts[m.To()[0].Handle]++
		}
		if m.Said == nil {
			continue
		}
		if m.IsChat() {
			chats[m.From] = true
		}
		if !m.List {
			writes[m.From] = true
		}
		if m.From.Mine {
			for _, who := range m.Recipients() {
				writtenTo[who] = true
			}
		}
	}
	for who := range writes {
		delete(posts, who.Handle)
	}
	known := map[string]bool{}
	for who := range writtenTo {
		known[who.Handle] = true
	}
	for _, p := range people {
		p.WrittenTo = known[p.Handle]
		p.Unanswerable = !p.Mine && !chats[p] && (p.Handle == "" || posts[p.Handle] >= postsOfAList || signals.NoReply(p.Address))
	}
}
