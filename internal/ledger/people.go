package ledger

import (
	"cmp"
	"iter"
	"slices"
)

// Correspondent is one person with their loops in both directions.
type Correspondent struct {
	Person
	Awaited, Owed []*Loop
	Overdue       int
}

// Label is the person's name, or their address when they have none.
func (p Person) Label() string { return cmp.Or(p.Name, p.Address) }

// Handle tells people apart: the address, or the name when there is none.
func (p Person) Handle() string { return cmp.Or(p.Address, p.Name) }

// ByPerson groups loops by their parties, those with the most overdue loops first.
// Maybes count only between people whose likely loops tie.
func ByPerson(loops iter.Seq[*Loop]) []Correspondent {
	var people []Correspondent
	index := map[string]int{}
	type weight struct{ overdue, all int }
	likely := map[string]weight{}
	for loop := range loops {
		for _, party := range loop.Parties {
			at, seen := index[party.Handle()]
			if !seen {
				at = len(people)
				index[party.Handle()] = at
				people = append(people, Correspondent{Person: party})
			}
			people[at].add(loop, party.Name)
			if w := likely[party.Handle()]; loop.Certainty != Maybe {
				if w.all++; loop.Status == Overdue {
					w.overdue++
				}
				likely[party.Handle()] = w
			}
		}
	}
	slices.SortFunc(people, func(a, b Correspondent) int {
		x, y := likely[a.Handle()], likely[b.Handle()]
		return cmp.Or(
			y.overdue-x.overdue, y.all-x.all,
			b.Overdue-a.Overdue,
			len(b.Awaited)+len(b.Owed)-len(a.Awaited)-len(a.Owed),
			cmp.Compare(a.Handle(), b.Handle()),
		)
	})
	return people
}

func (c *Correspondent) add(loop *Loop, name string) {
	c.Name = cmp.Or(c.Name, name)
	if loop.Direction == Owed {
		c.Owed = append(c.Owed, loop)
	} else {
		c.Awaited = append(c.Awaited, loop)
	}
	if loop.Status == Overdue {
		c.Overdue++
	}
}
