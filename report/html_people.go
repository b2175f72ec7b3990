package report

import (
	"slices"

	"openloops/internal/ledger"
)

const (
	shownPeople = 10
	// loopsPerCell bounds a person's row. Every loop is on the page anyway.
	loopsPerCell = 8
)

func (p *page) people(l *layout) {
	pending := slices.DeleteFunc(slices.Clone(l.ranked), func(loop *Loop) bool { return !ledger.IsPending(loop.Status) })
	people := ByPerson(slices.Values(pending))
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
		p.peopleCell(Owed, person.Owed)
		p.peopleCell(Awaited, person.Awaited)
		p.put("</tr>\n")
	}
	p.put(`</tbody></table>`)
}

// peopleCell names the likely loops, and only counts the maybes.
func (p *page) peopleCell(direction Direction, loops []*Loop) {
	likely := slices.DeleteFunc(slices.Clone(loops), func(l *Loop) bool { return l.Fold == ledger.FoldMaybe })
	p.put(`<td class="{}" data-label="{}">`, string(direction), p.Say("side."+string(direction)))
	for _, l := range likely[:min(len(likely), loopsPerCell)] {
		note := p.Age(age(l))
		if l.Kind == Promise {
			note = p.Say("loop.promise") + " · " + note
		}
		p.put(`<p><a href="#{}" dir="auto">{}</a> <span class="soft">{}</span></p>`, l.LoopID, title(l, p.Book), note)
	}
	if more := len(likely) - loopsPerCell; more > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("page.more", more))
	}
	if at := slices.IndexFunc(loops, func(l *Loop) bool { return l.Fold == ledger.FoldMaybe }); at >= 0 {
		p.put(`<p class="soft"><a href="#{}">{}</a></p>`, loops[at].LoopID, p.Say("count.maybe", len(loops)-len(likely)))
	}
	p.put(`</td>`)
}
