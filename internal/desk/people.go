package desk

import (
	"cmp"
	"slices"
	"strings"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
)

// PersonSummary counts the listed loops with one person.
type PersonSummary struct {
	ledger.Person
	Awaited          int   `json:"awaited"`
	Owed             int   `json:"owed"`
	Overdue          int   `json:"overdue"`
	OldestAgeSeconds int64 `json:"oldest_age_seconds"`
}

func summarize(c ledger.Correspondent) PersonSummary {
	s := PersonSummary{Person: c.Person, Awaited: len(c.Awaited), Owed: len(c.Owed), Overdue: c.Overdue}
	for _, loop := range slices.Concat(c.Awaited, c.Owed) {
		s.OldestAgeSeconds = max(s.OldestAgeSeconds, loop.AgeSeconds)
	}
	return s
}

// PeopleQuery asks for a page of people.
type PeopleQuery struct {
	Direction ledger.Direction
	// Search is a part of a name or address.
	Search string
	Page
	AllowStale bool
}

// PeopleList is a page of people, those with the most overdue loops first.
type PeopleList struct {
	People []PersonSummary `json:"people"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// People ranks those who have listed loops. It fails with ErrStale unless that is allowed.
func (d *Desk) People(q PeopleQuery) (*PeopleList, error) {
	v, err := d.lookFresh(q.AllowStale)
	if err != nil {
		return nil, err
	}
	loops, err := v.pick(Filter{Direction: q.Direction})
	if err != nil {
		return nil, err
	}
	people, wanted := []PersonSummary{}, personTest(q.Search)
	for _, c := range ledger.ByPerson(slices.Values(loops)) {
		if wanted(c.Person) {
			people = append(people, summarize(c))
		}
	}
	people, paging, err := cut(people, q.Page)
	if err != nil {
		return nil, err
	}
	return &PeopleList{people, paging, v.freshness()}, nil
}

// PersonDetail is one person and their loops.
type PersonDetail struct {
	Person    PersonSummary `json:"person"`
	Awaited   []ledger.Loop `json:"awaited"`
	Owed      []ledger.Loop `json:"owed"`
	Dismissed []ledger.Loop `json:"dismissed"`
	Freshness Freshness     `json:"freshness"`
}

// Person finds someone by address, or by name when they have none. It fails
// with ErrStale unless that is allowed.
func (d *Desk) Person(handle string, allowStale bool) (*PersonDetail, error) {
	v, err := d.lookFresh(allowStale)
	if err != nil {
		return nil, err
	}
	var c ledger.Correspondent
	var dismissed []*ledger.Loop
	for loop := range ledger.All(&v.Report) {
		party, found := partyIn(loop, handle)
		if !found {
			continue
		}
		c.Person = ledger.Person{Name: cmp.Or(c.Name, party.Name), Address: party.Address}
		switch {
		case ledger.Dismissed(loop.Status):
			dismissed = append(dismissed, loop)
		case loop.Status == ledger.Recent:
		case loop.Direction == ledger.Owed:
			c.Owed = append(c.Owed, loop)
		default:
			c.Awaited = append(c.Awaited, loop)
		}
		if loop.Status == ledger.Overdue {
			c.Overdue++
		}
	}
	if c.Handle() == "" {
		return nil, fault.New("person %q %w in any loop", handle, ErrNotFound).Try("an address from openloops people")
	}
	return &PersonDetail{summarize(c), copies(c.Awaited), copies(c.Owed), copies(dismissed), v.freshness()}, nil
}

func partyIn(loop *ledger.Loop, handle string) (ledger.Person, bool) {
	for _, party := range loop.Parties {
		if strings.EqualFold(party.Handle(), strings.TrimSpace(handle)) {
			return party, true
		}
	}
	return ledger.Person{}, false
}
