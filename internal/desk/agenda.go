package desk

import (
	"slices"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// Agenda is what to raise with one person: requests and promises, in rank order.
// It holds the requests that are too recent to list, as a meeting does not wait for them.
type Agenda struct {
	Person PersonSummary `json:"person"`
	// Owed and Awaited are the likely loops.
	Owed      []ledger.Loop `json:"owed"`
	Awaited   []ledger.Loop `json:"awaited"`
	LooksKept []ledger.Loop `json:"looks_kept"`
	Maybe     []ledger.Loop `json:"maybe"`
	Freshness Freshness     `json:"freshness"`
}

// Agenda finds someone by address or name, or by a part of one that fits nobody
// else. It fails with ErrStale unless that is allowed.
func (d *Desk) Agenda(typed string, allowStale bool) (*Agenda, error) {
	v, err := d.lookFresh(allowStale)
	if err != nil {
		return nil, err
	}
	handle, err := v.findPerson(strings.TrimSpace(typed))
	if err != nil {
		return nil, err
	}
	person, loops := v.with(handle, AllKinds)
	rank.Sort(loops, v.now)
	a := &Agenda{summarize(person, loops), []ledger.Loop{}, []ledger.Loop{}, []ledger.Loop{}, []ledger.Loop{}, v.freshness()}
	for _, loop := range loops {
		part := &a.Awaited
		switch {
		case ledger.Dismissed(loop.Status):
			continue
		case loop.Status == ledger.LooksKept:
			part = &a.LooksKept
		case loop.Certainty == ledger.Maybe:
			part = &a.Maybe
		case loop.Direction == ledger.Owed:
			part = &a.Owed
		}
		*part = append(*part, *loop)
	}
	return a, nil
}

// findPerson returns the handle of the one person whom the text fits best.
func (v *view) findPerson(text string) (string, error) {
	if text == "" {
		return "", fault.New("%w request: it names nobody", ErrInvalid).Try("a name or address from openloops people")
	}
	text = bareAddress(text)
	people := ledger.ByPerson(ledger.All(&v.Report))
	for _, fits := range []func(ledger.Person) bool{
		func(p ledger.Person) bool { return strings.EqualFold(p.Handle(), text) },
		func(p ledger.Person) bool { return strings.EqualFold(p.Name, text) },
		func(p ledger.Person) bool { // Lee is not Ashlee
			mailbox, _, _ := strings.Cut(p.Address, "@")
			return slices.ContainsFunc(append(strings.Fields(p.Name), mailbox), func(word string) bool { return strings.EqualFold(word, text) })
		},
		personTest(text),
	} {
		found := slices.DeleteFunc(slices.Clone(people), func(c ledger.Correspondent) bool { return !fits(c.Person) })
		if len(found) == 1 {
			return found[0].Handle(), nil
		}
		if len(found) > 1 {
			handles := each.Of(found, ledger.Correspondent.Handle)
			return "", fault.New("%q is %w: it matches %d people", text, ErrAmbiguous, len(found)).Try("one of %s", some(handles))
		}
	}
	return "", fault.New("person %q %w in any request or promise", text, ErrNotFound).Try("a name or address from openloops people")
}
