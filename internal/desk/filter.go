package desk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/mailaddr"
	"openloops/internal/ledger"
)

// AllKinds asks for requests and promises. No kind asks for requests, which is all that 1.0.0 gave.
const AllKinds ledger.Kind = "all"

// Kinds are what can be asked for.
var Kinds = []ledger.Kind{ledger.Request, ledger.Promise, AllKinds}

func includes(asked, kind ledger.Kind) bool {
	return asked == AllKinds || cmp.Or(asked, ledger.Request) == kind
}

func checkKind(asked ledger.Kind) error {
	return among("kind", Kinds, []ledger.Kind{cmp.Or(asked, ledger.Request)})
}

// Filter picks loops. Its zero value picks the listed requests of both directions.
type Filter struct {
	Kind      ledger.Kind
	Direction ledger.Direction
	// Statuses, if any, are the only ones picked. They may be recent or dismissed ones.
	Statuses []ledger.Status
	// Dismissed picks the done, ignored and muted loops in place of the listed ones.
	Dismissed bool
	// Person is a part of a party's name or address, or a whole address.
	Person string
	// Account is one of the owner's addresses, from or to which the request went.
	Account string
	// Search holds words that must each be in the subject, the snippet, a request, a party or the ID.
	Search string
	// OlderThan and NewerThan, unless zero, bound the time since the latest
	// request or nudge: an old loop that was nudged yesterday is alive. A reminder is never old.
	OlderThan, NewerThan time.Duration
}

// pick leaves out what the scan did.
func (v *view) pick(f Filter) ([]*ledger.Loop, error) {
	loops, err := v.matching(f)
	return slices.DeleteFunc(loops, v.leftOut), err
}

func (v *view) leftOut(loop *ledger.Loop) bool { return ledger.LeftOut(&v.Report, loop) }

func (v *view) matching(f Filter) ([]*ledger.Loop, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	account := mailaddr.Canonical(bareAddress(strings.TrimSpace(f.Account)))
	if identities := v.Configuration.Identities; account != "" && !slices.Contains(identities, account) {
		return nil, fault.New("%w account %q: it is not one of your addresses in the last scan", ErrInvalid, f.Account).Try("one of %s", some(identities))
	}
	isPerson, words := personTest(f.Person), termsOf(f.Search)
	return v.where(func(loop *ledger.Loop) bool {
		silence := v.now.Sub(loop.LastAskedAt)
		return includes(f.Kind, loop.Kind) && (f.Direction == "" || f.Direction.Includes(loop.Direction)) && f.wants(loop.Status) &&
			(f.OlderThan == 0 || silence > f.OlderThan && !slices.Contains(loop.Flags, ledger.FlagReminder)) && (f.NewerThan == 0 || silence <= f.NewerThan) &&
			(account == "" || isIn(account, loop)) && (f.Person == "" || slices.ContainsFunc(loop.Parties, isPerson)) && words.inLoop(loop)
	}), nil
}

// isIn reports whether a loop is in an account. A request to two of the owner's addresses is in both.
func isIn(account string, loop *ledger.Loop) bool {
	return loop.Identity == account || slices.ContainsFunc(loop.Recipients, func(address string) bool { return mailaddr.Canonical(address) == account })
}

func (f Filter) validate() error {
	if !slices.Contains([]ledger.Direction{"", ledger.Awaited, ledger.Owed, ledger.Both}, f.Direction) {
		return fault.New("%w direction %q", ErrInvalid, f.Direction).Try("awaited, owed or both")
	}
	if f.OlderThan < 0 || f.NewerThan < 0 {
		return fault.New("%w age: it cannot be negative", ErrInvalid)
	}
	return cmp.Or(checkKind(f.Kind), among("status", ledger.Statuses, f.Statuses))
}

// among fails unless every value is one of the choices.
func among[T ~string](what string, choices, values []T) error {
	for _, value := range values {
		if !slices.Contains(choices, value) {
			return fault.New("%w %s %q", ErrInvalid, what, value).Try("one of %s", strings.Trim(fmt.Sprint(choices), "[]"))
		}
	}
	return nil
}

func (f Filter) wants(status ledger.Status) bool {
	if len(f.Statuses) > 0 {
		return slices.Contains(f.Statuses, status) && (!f.Dismissed || ledger.Dismissed(status))
	}
	return status != ledger.Recent && ledger.Dismissed(status) == f.Dismissed
}

// personTest matches words in a name or address, unless the text is a whole
// address: lee@example.com is not ashlee@example.com.
func personTest(text string) func(ledger.Person) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if mailbox, domain, _ := strings.Cut(text, "@"); mailbox != "" && strings.Contains(domain, ".") {
		return func(p ledger.Person) bool { return strings.EqualFold(p.Address, text) }
	}
	words := termsOf(text)
	return func(p ledger.Person) bool { return words.in(p.Name, p.Address) }
}

// Words reads lists such as "Overdue, open" as people type them.
func Words[T ~string](lists []string) (words []T) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(lists, " "), ",", " ")) {
		words = append(words, T(strings.ToLower(word)))
	}
	return words
}
