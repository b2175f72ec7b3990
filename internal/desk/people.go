package desk

import (
	"cmp"
	"slices"
	"strings"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
)

// PersonSummary counts the pending loops with one person, of the kinds that were asked for.
type PersonSummary struct {
	ledger.Person
	PersonCounts
}

// PersonCounts take in the maybes, but for those that say that they are likely.
type PersonCounts struct {
	Awaited          int   `json:"awaited"`
	Owed             int   `json:"owed"`
	Overdue          int   `json:"overdue"`
	OldestAgeSeconds int64 `json:"oldest_age_seconds"`
	Maybe            int   `json:"maybe"`
	// Likely counts by the name of the side.
	Likely        map[string]int `json:"likely"`
	LikelyOverdue int            `json:"likely_overdue"`
}

// summarize counts those of the loops that are pending.
func summarize(person ledger.Person, loops []*ledger.Loop) PersonSummary {
	s := PersonSummary{person, PersonCounts{Likely: map[string]int{}}}
	for _, loop := range loops {
		if !ledger.IsPending(loop.Status) {
			continue
		}
		s.OldestAgeSeconds = max(s.OldestAgeSeconds, loop.AgeSeconds)
		if loop.Direction == ledger.Owed {
			s.Owed++
		} else {
			s.Awaited++
		}
		overdue := 0
		if loop.Status == ledger.Overdue {
			overdue = 1
		}
		if s.Overdue += overdue; loop.Certainty == ledger.Maybe {
			s.Maybe++
		} else {
			s.Likely[ledger.SideOf(loop).String()]++
			s.LikelyOverdue += overdue
		}
	}
	return s
}

// PeopleQuery asks for a page of people.
type PeopleQuery struct {
	Kind      ledger.Kind
	Direction ledger.Direction
	// Search is a part of a name or address.
	Search string
	Page
	AllowStale bool
}

// PeopleList is a page of people, those with the most likely overdue loops first.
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
	loops, err := v.pick(Filter{Kind: q.Kind, Direction: q.Direction, Statuses: []ledger.Status{ledger.Overdue, ledger.Open, ledger.Snoozed}})
	if err != nil {
		return nil, err
	}
	people, wanted := []PersonSummary{}, personTest(q.Search)
	for _, c := range ledger.ByPerson(slices.Values(loops)) {
		if wanted(c.Person) {
			people = append(people, summarize(c.Person, slices.Concat(c.Awaited, c.Owed)))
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
func (d *Desk) Person(handle string, kind ledger.Kind, allowStale bool) (*PersonDetail, error) {
	v, err := d.lookFresh(allowStale)
	if err = cmp.Or(err, checkKind(kind)); err != nil {
		return nil, err
	}
	person, loops := v.with(handle, kind)
	if person.Handle() == "" {
		return nil, errNoSuchPerson(handle)
	}
	detail := &PersonDetail{summarize(person, loops), []ledger.Loop{}, []ledger.Loop{}, []ledger.Loop{}, v.freshness()}
	for _, loop := range loops {
		switch {
		case ledger.Dismissed(loop.Status):
			detail.Dismissed = append(detail.Dismissed, *loop)
		case !ledger.IsPending(loop.Status):
		case loop.Direction == ledger.Owed:
			detail.Owed = append(detail.Owed, *loop)
		default:
			detail.Awaited = append(detail.Awaited, *loop)
		}
	}
	return detail, nil
}

func errNoSuchPerson(handle string) error {
	return fault.New("person %q %w in any loop", handle, ErrNotFound).Try("an address from openloops people")
}

// with finds a person, and their loops of any status but for those that the scan left out.
func (v *view) with(handle string, kind ledger.Kind) (person ledger.Person, loops []*ledger.Loop) {
	for loop := range ledger.All(&v.Report) {
		if party, found := partyIn(loop, handle); found && includes(kind, loop.Kind) {
			person = ledger.Person{Name: cmp.Or(person.Name, party.Name), Address: party.Address}
			loops = append(loops, loop)
		}
	}
	return person, slices.DeleteFunc(loops, v.leftOut)
}

func partyIn(loop *ledger.Loop, handle string) (ledger.Person, bool) {
	for _, party := range loop.Parties {
		if strings.EqualFold(party.Handle(), strings.TrimSpace(handle)) {
			return party, true
		}
	}
	return ledger.Person{}, false
}
