package report

import (
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/ui/words"
)

func (p *page) loops(loops []*Loop) {
	for _, l := range loops {
		p.put(`<article class="loop {}" id="{}"><h3><bdi>{}</bdi><i aria-hidden="true"> · </i><span><bdi>{}</bdi></span></h3><p class="age">{}</p>`,
			string(l.Direction), l.LoopID, p.Say("loop.who."+ledger.SideOf(l).String(), who(l, p.Book)), title(l, p.Book), p.Age(age(l)))
		p.quote(l)
		p.tags(l)
		for _, aside := range ledger.Asides(l, p.Book) {
			p.put(`<p class="aside" dir="auto">{}</p>`, aside)
		}
		p.remarks(l)
		p.actions(l)
		p.evidence(l)
		p.put("</article>\n")
	}
}

// quote marks each request in its context, or else above or below it.
func (p *page) quote(l *Loop) {
	if l.Request == "" && l.Snippet == "" {
		return
	}
	p.put(`<blockquote class="quote" dir="auto" lang="{}">`, words.For(l.Language).Say("language.tag"))
	rest, apart := l.Snippet, []string(nil)
	for i, request := range l.Requests {
		switch before, after, found := strings.Cut(rest, request); {
		case found:
			p.put(`{}<mark>{}</mark>`, before, request)
			rest = after
		case i == 0: // the subject does the asking
			p.put(`<mark>{}</mark> `, request)
		default:
			apart = append(apart, request)
		}
	}
	p.text(rest)
	for _, request := range apart {
		p.put(`<p><mark>{}</mark></p>`, request)
	}
	p.put(`</blockquote>`)
}

// remarks say why a loop may be over, and how to answer that it is not.
func (p *page) remarks(l *Loop) {
	remarks := ledger.Remarks(withoutEchoes(l), p.Book)
	if len(remarks) == 0 {
		return
	}
	p.put(`<div class="remarks">`)
	for _, remark := range remarks {
		p.put(`<p>{}</p>`, remark.Text)
		if m := remark.Message; m != nil {
			p.put(`<blockquote><b><bdi>{}</bdi></b> · <bdi>{}</bdi> · {}<p dir="auto">{}</p>`, ledger.Sender(&m.Event, p.Book), m.Subject, p.Date(m.At), m.Excerpt)
			p.source(l, &m.Event)
			p.put(`</blockquote>`)
		}
	}
	question, verb := "loop.if_real", "keep"
	if l.Status == LooksKept {
		question, verb = "loop.if_not_kept", "reopen"
	}
	p.put(`<p class="soft">{} `, p.Say(question))
	p.command(verb + " " + l.LoopID)
	p.put(`</p></div>`)
}

// withoutEchoes keeps a doubt from quoting the whole request, which stands just above it.
func withoutEchoes(l *Loop) *Loop {
	quiet := *l
	quiet.Doubts = each.Of(l.Doubts, func(d ledger.Doubt) ledger.Doubt {
		if d.Words == l.Request {
			d.Words = ""
		}
		return d
	})
	return &quiet
}

func (p *page) tags(l *Loop) {
	p.put(`<ul class="tags">`)
	switch {
	case l.Status == Overdue:
		p.tag(l.Certainty != Maybe, p.Say("loop.overdue", p.Day(ledger.DueOn(l, p.Zone()))))
	case l.Status == Snoozed && l.SnoozedUntil != nil:
		p.tag(false, p.Say("loop.snoozed", p.Day(ledger.WakesOn(*l.SnoozedUntil, p.Zone()))))
	default:
		p.tag(false, p.Say("loop.due", p.Day(ledger.DueOn(l, p.Zone()))))
	}
	if l.Kind == Promise && l.Promised != "" {
		p.tag(false, p.Say("loop.thing", l.Promised))
	} else if l.Kind == Promise {
		p.tag(false, p.Say("loop.promise"))
	}
	if l.Deadline != nil && l.Deadline.Promised && l.Kind != Promise {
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
	to := ledger.LinksOf(l, &p.report.Configuration)
	if p.put(`<p class="actions">`); to.Compose != "" {
		p.put(`<a class="button" href="{}">{}</a> `, to.Compose, p.Say("loop.compose."+string(l.Direction)))
	}
	p.openIn(l, l.AnchorMessageID)
	p.command("done " + l.LoopID)
	p.put(`</p>`)
}

func (p *page) openIn(l *Loop, messageID string) {
	if to := ledger.LinksTo(messageID, l.Identity, &p.report.Configuration); to.Slack != "" {
		p.put(`<span class="open">{} <a href="{}" target="_blank" rel="noreferrer">Slack</a></span> `, p.Say("loop.open_in"), to.Slack)
	} else if to.Gmail != "" {
		p.put(`<span class="open">{} <a href="{}" target="_blank" rel="noreferrer">Gmail</a> <a href="{}">Apple Mail</a> <a href="{}">Thunderbird</a></span> `,
			p.Say("loop.open_in"), to.Gmail, to.AppleMail, to.Thunderbird)
	}
}

func (p *page) evidence(l *Loop) {
	p.put(`<details><summary>{}</summary>`, p.Say("loop.evidence", len(l.Timeline)+l.TimelineOmitted))
	if len(l.Reasons) > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("loop.why", p.List(each.Of(l.Reasons, p.Reason))))
	}
	p.put(`<p class="soft">{}</p><ol class="timeline">`, p.Say("loop.with."+ledger.SideOf(l).String(), p.List(each.Of(l.Parties, Person.Handle))))
	for i := range l.Timeline {
		p.event(l, &l.Timeline[i])
	}
	p.put(`</ol>`)
	if l.TimelineOmitted > 0 {
		p.put(`<p class="soft">{}</p>`, p.Say("loop.omitted", l.TimelineOmitted))
	}
	p.put(`</details>`)
}

func (p *page) event(l *Loop, e *Event) {
	p.put(`<li class="{}"><b><bdi>{}</bdi></b> · {} · {}<p dir="auto">{}</p>`,
		string(e.Role), ledger.Sender(e, p.Book), p.Role(string(e.Role)), p.Date(e.At), e.Excerpt)
	p.source(l, e)
	p.put(`</li>`)
}

// source leads to a message, in a mail program and in the export.
func (p *page) source(l *Loop, e *Event) {
	p.openIn(l, e.MessageID)
	p.put(`<small>{}</small>`, ledger.PlaceInWords(e.Location, p.Book))
}
