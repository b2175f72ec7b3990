package report

import (
	"slices"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// Limits on what the page repeats from report.json.
const (
	shownGaps     = 2
	shownWarnings = 200
)

// notices say why the list may be wrong, before the owner acts on it.
func (p *page) notices() {
	fresh, incomplete := p.report.Freshness, p.report.Summary.Incomplete()
	// The answer has named the addresses without mail.
	gaps := slices.DeleteFunc(slices.Clone(fresh.Gaps), func(g Gap) bool { return g.Kind == IdentityWithoutMail || ledger.Bygone(g) })
	if !fresh.Stale && !incomplete && len(gaps) == 0 {
		return
	}
	p.put(`<ul class="notice">`)
	if fresh.Stale {
		p.put(`<li><b>{}</b> {}</li>`, p.Say("fresh.stale"), p.Say("fresh.stale.advice"))
	}
	if incomplete {
		p.put(`<li>{} <a href="#warning-list">{}</a></li>`, p.Say("fresh.incomplete"), p.Say("about.warnings", len(p.report.Warnings)))
	}
	for _, gap := range gaps[:min(len(gaps), shownGaps)] {
		p.put(`<li>{}</li>`, p.gap(gap))
	}
	if len(gaps) > shownGaps {
		p.put(`<li><a href="#gap-list">{}</a></li>`, p.Say("about.gaps", len(fresh.Gaps)))
	}
	p.put("</ul>\n")
}

func (p *page) about(l *layout) {
	r := p.report
	p.put(`<section id="about"><h2>{}</h2><p class="soft">{} `, p.Say("page.about"),
		p.Say("about.read", r.Summary.TotalMessages, r.Summary.TotalThreads, r.Summary.AutomatedCount))
	if r.Configuration.IdentitiesInferred {
		p.text(p.Say("about.inferred", p.List(r.Configuration.Identities)))
	} else {
		p.text(p.Say("about.identities", p.List(r.Configuration.Identities)))
	}
	p.put(`</p>`)
	p.unlisted()
	if len(l.ranked) > 0 {
		p.put(`<p class="soft">{}`, p.Say("about.commands"))
		if r.Configuration.AsOfGiven && p.doneFlags == "" {
			p.put(` {}`, p.Say("about.commands.output"))
		}
		p.put(`</p>`)
	}
	p.sources()
	p.lines("gap-list", "about.gaps", each.Of(r.Freshness.Gaps, func(g Gap) ledger.Notice { return ledger.Notice{Text: p.gap(g)} }))
	p.lines("warning-list", "about.warnings", ledger.Notices(r, p.Book))
	p.put("</section>\n")
}

// unlisted counts the loops that exist and are not on the page.
func (p *page) unlisted() {
	r := p.report
	p.unlistedLine("about.recent", len(r.RecentLoops), "--status recent")
	p.unlistedLine("about.too_old", r.Summary.TooOldCount+r.Summary.OwedTooOldCount+r.Summary.Promises.TooOld, "")
	p.unlistedLine("about.left_out", len(r.LeftOutLoops), "--fold maybe --kind all")
	p.unlistedLine("about.kept", r.Summary.Promises.Kept, "")
	p.unlistedLine("about.dismissed", len(r.DismissedLoops)+len(r.DismissedPromises), "--dismissed --kind all")
}

func (p *page) sources() {
	sources := p.report.Freshness.Sources
	if len(sources) == 0 {
		return
	}
	p.put(`<details class="fold"><summary>{}</summary><table><thead><tr><th scope="col">{}</th><th scope="col">{}</th><th scope="col">{}</th></tr></thead><tbody>`,
		p.Say("about.sources", len(sources)), p.Say("fresh.source"), p.Say("fresh.newest_sent"), p.Say("fresh.newest_received"))
	for _, source := range sources {
		p.put(`<tr><th scope="row">{}</th><td>{}</td><td>{}</td></tr>`,
			source.Name, p.DateOrNone(source.NewestSentAt), p.DateOrNone(source.NewestReceivedAt))
	}
	p.put("</tbody></table></details>\n")
}

func (p *page) lines(id, titleKey string, lines []ledger.Notice) {
	if len(lines) == 0 {
		return
	}
	p.put(`<details class="fold"><summary>{}</summary><ul class="lines" id="{}">`, p.Say(titleKey, len(lines)), id)
	for _, line := range lines[:min(len(lines), shownWarnings)] {
		p.put(`<li>{}`, line.Text)
		if line.Detail != "" {
			p.put(`<details class="soft"><summary>{}</summary><p lang="en">{}</p></details>`, p.Say("problem.detail"), line.Detail)
		}
		p.put(`</li>`)
	}
	if more := len(lines) - shownWarnings; more > 0 {
		p.put(`<li>{}</li>`, p.Say("about.more_in_json", more))
	}
	p.put("</ul></details>\n")
}

// gap names the account only for an owner who has several.
func (p *page) gap(g Gap) string {
	if len(p.report.Configuration.Identities) == 1 && g.Kind != IdentityWithoutMail {
		g.Identity = ""
	}
	return ledger.GapNotice(g, p.Book)
}
