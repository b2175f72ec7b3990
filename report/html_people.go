package report

import "slices"

const (
	shownPeople = 10
	// loopsPerCell bounds a person's row. Every loop is on the page anyway.
	loopsPerCell = 8
)

func (p *page) people(l *layout) {
	people := ByPerson(slices.Values(l.ranked))
	if len(people) == 0 {
		return
	}
	p.put(`<section id="people"><h2>{}</h2>`, p.Say("page.people"))
	shown := min(len(people), shownPeople)
	p.peopleTable(people[:shown])
	if rest := people[shown:]; len(rest) > 0 {
		p.put(`<details class="fold"><summary>{}</summary>`, p.Say("page.more_people", len(rest)))
		p.peopleTable(rest)
		p.put(`</details>`)
	}
	p.put("</section>\n")
}

func (p *page) peopleTable(people []Correspondent) {
	p.put(`<table class="people"><thead><tr><th scope="col">{}</th><th scope="col" class="owed">{}</th><th scope="col" class="awaited">{}</th></tr></thead><tbody>`,
		p.Say("people.person"), p.Say("side.owed"), p.Say("side.awaited"))
	for _, person := range people {
		p.put(`<tr><th scope="row"><bdi>{}</bdi>`, person.Label())
		if person.Name != "" && person.Address != "" {
			p.put(` <span class="soft">{}</span>`, person.Address)
		}
		p.put(`</th>`)
		p.peopleCell(person.Owed)
		p.peopleCell(person.Awaited)
		p.put("</tr>\n")
	}
	p.put(`</tbody></table>`)
}

func (p *page) peopleCell(loops []*Loop) {
	p.put(`<td>`)
	for _, l := range loops[:min(len(loops), loopsPerCell)] {
		p.put(`<p><a href="#{}" dir="auto">{}</a> <span class="soft">{}</span></p>`, l.LoopID, title(l, p.Book), p.Age(age(l)))
	}
	if more := len(loops) - loopsPerCell; more > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("page.more", more))
	}
	p.put(`</td>`)
}
