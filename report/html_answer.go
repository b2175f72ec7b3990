package report

import (
	"strings"

	"openloops/internal/ledger"
)

// answer is what the owner came for: how many each way, and how fresh that is.
// A doubt about whose mail it is comes before it.
func (p *page) answer(l *layout) {
	absent := ledger.AbsentIdentities(p.report)
	if ledger.NotTheOwners(p.report) {
		p.put("<h1>{}</h1>\n<p>{}</p>\n", p.Say("answer.not_yours", p.List(absent)), p.Say("answer.not_yours.advice"))
		if senders := ledger.UnlistedSenders(p.report); len(senders) > 0 {
			p.put("<p><b>{}</b></p>\n", p.Say("problem.unlisted_sender", p.List(senders)))
		}
		return
	}
	for _, identity := range absent {
		p.put(`<p class="notice first">{}</p>`, ledger.GapNotice(Gap{Kind: IdentityWithoutMail, Identity: identity}, p.Book))
	}
	p.put(`<h1>`)
	for _, s := range l.sides {
		p.put(`<span class="{}">`, string(s.Side.Direction))
		p.headline(s)
		p.put(`</span> `)
	}
	p.put("</h1>\n")
	for _, fold := range l.folds {
		if name := string(fold.Fold); fold.Fold == ledger.FoldOld || fold.Fold == ledger.FoldMaybe || fold.Fold == ledger.FoldLooksKept {
			p.put(`<p>`)
			p.linked(inside(fold.Fold), p.Say("answer."+name, len(fold.Loops)))
			p.put("</p>\n")
		}
	}
	if newest := p.report.Freshness.NewestMessageAt; newest != nil {
		p.put("<p>{}</p>\n", p.Say("fresh.newest", p.Date(*newest), p.Age(p.report.GeneratedAt.Sub(*newest))))
	}
}

// headline says that nobody is waiting only when no loop of any sort says otherwise.
func (p *page) headline(s *side) {
	name := s.Side.String()
	switch key := "answer." + name; {
	case s.waiting > 0:
		p.linked(name, p.Say(key, s.waiting))
	case s.folded[ledger.FoldSnoozed] > 0:
		p.linked(inside(ledger.FoldSnoozed), p.Say(key+".snoozed", s.folded[ledger.FoldSnoozed]))
	case s.recent > 0:
		p.linked("about", p.Say(key+".recent", s.recent))
	case s.folded[ledger.FoldMaybe]+s.leftOut > 0:
		p.text(p.Say(key + ".unsure"))
	default:
		p.text(p.Say(key + ".none"))
	}
}

// linked writes a text whose words in [brackets] lead to a place on the page.
func (p *page) linked(anchor, text string) {
	before, rest, _ := strings.Cut(text, "[")
	inside, after, _ := strings.Cut(rest, "]")
	p.put(`{}<a href="#{}">{}</a>{}`, before, anchor, inside, after)
}
