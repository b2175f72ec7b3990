package report

import (
	"strconv"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/ui/words"
)

func (p *page) loops(loops []*Loop) {
	for _, l := range loops {
		p.put(`<article class="loop {}" id="{}"><h3><bdi>{}</bdi><i aria-hidden="true"> · </i><span><bdi>{}</bdi></span></h3><p class="age">{}</p>`,
			string(l.Direction), l.LoopID, p.Say("loop.who."+string(l.Direction), who(l, p.Book)), title(l, p.Book), p.Age(age(l)))
		p.quote(l)
		p.tags(l)
		p.actions(l)
		p.evidence(l)
		p.put("</article>\n")
	}
}

// quote marks the request in its context.
func (p *page) quote(l *Loop) {
	if l.Request == "" && l.Snippet == "" {
		return
	}
	p.put(`<blockquote class="quote" dir="auto" lang="{}">`, words.For(l.Language).Say("language.tag"))
	if before, after, found := strings.Cut(l.Snippet, l.Request); l.Request == "" {
		p.text(l.Snippet)
	} else if found {
		p.put(`{}<mark>{}</mark>{}`, before, l.Request, after)
	} else { // the subject does the asking
		p.put(`<mark>{}</mark> {}`, l.Request, l.Snippet)
	}
	p.put(`</blockquote>`)
}

func (p *page) tags(l *Loop) {
	p.put(`<ul class="tags">`)
	switch {
	case l.Status == Overdue:
		p.tag(true, p.Say("loop.overdue", p.Date(l.DueDay())))
	case l.Status == Snoozed && l.SnoozedUntil != nil:
		p.tag(false, p.Say("loop.snoozed", p.Date(*l.SnoozedUntil)))
	default:
		p.tag(false, p.Say("loop.due", p.Date(l.DueDay())))
	}
	if l.Deadline != nil && l.Deadline.Promised {
		p.tag(false, p.Say("loop.promised", l.Deadline.Words))
	} else if l.Deadline != nil {
		p.tag(false, p.Say("loop.deadline", l.Deadline.Words))
	}
	if l.Nudges > 0 {
		p.tag(false, p.Say("loop.nudges", l.Nudges))
	}
	for _, flag := range l.Flags {
		p.tag(flag == FlagBounced, p.Flag(string(flag)))
	}
	p.put(`</ul>`)
}

func (p *page) tag(late bool, text string) {
	if late {
		p.put(`<li class="late">{}</li>`, text)
	} else {
		p.put(`<li>{}</li>`, text)
	}
}

func (p *page) actions(l *Loop) {
	links := l.Links()
	p.put(`<p class="actions"><a class="button" href="{}">{}</a> `, links.Compose, p.Say("loop.compose."+string(l.Direction)))
	if links.Gmail != "" {
		p.put(`<span class="soft">{}</span> <a href="{}" target="_blank" rel="noreferrer">Gmail</a> <a href="{}">Apple Mail</a> <a href="{}">Thunderbird</a> `,
			p.Say("loop.open_in"), links.Gmail, links.AppleMail, links.Thunderbird)
	}
	p.put(`<code>openloops done {}{}</code></p>`, l.LoopID, p.doneFlags)
}

func (p *page) evidence(l *Loop) {
	p.put(`<details><summary>{}</summary>`, p.Say("loop.evidence", len(l.Timeline)+l.TimelineOmitted))
	if len(l.Reasons) > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("loop.why", p.List(each.Of(l.Reasons, p.Reason))))
	}
	p.put(`<p class="soft">{}</p><ol class="timeline">`, p.Say("loop.with."+string(l.Direction), p.List(each.Of(l.Parties, Person.Handle))))
	for i := range l.Timeline {
		p.event(&l.Timeline[i])
	}
	p.put(`</ol>`)
	if l.TimelineOmitted > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("loop.omitted", l.TimelineOmitted))
	}
	p.put(`</details>`)
}

func (p *page) event(e *Event) {
	from := e.From.Label()
	if e.Mine {
		from = p.Say("loop.you")
	}
	p.put(`<li class="{}"><b><bdi>{}</bdi></b> · {} · {}<p dir="auto">{}</p><small>{}`,
		string(e.Role), from, p.Role(string(e.Role)), p.Date(e.At), e.Excerpt, e.Location.Source)
	if e.Location.Path != "" {
		p.put(`/{}`, e.Location.Path)
	}
	if e.Location.Offset != nil {
		p.text(p.Say("loop.offset", strconv.FormatInt(*e.Location.Offset, 10)))
	}
	p.put(`</small></li>`)
}
