package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"io"
	"strings"

	"openloops/internal/ledger"
	"openloops/internal/ui/look"
	"openloops/internal/ui/words"
)

//go:embed page.css
var pageCSS string

// foldSize is the most loops that one click unfolds, which keeps a phone quick.
const foldSize = 100

// page writes index.html, from top to bottom.
type page struct {
	printer
	*words.Book
	report    *Report
	doneFlags string
}

func writeHTML(w io.Writer, r *Report, book *words.Book, doneFlags string) error {
	p := &page{printer{bufio.NewWriterSize(w, bufferSize)}, book, r, doneFlags}
	layout := newLayout(r)
	p.head()
	p.put("<main>\n")
	p.answer(layout)
	if !ledger.NotTheOwners(r) { // every notice would follow from that
		p.notices()
	}
	p.put(`<span id="loops"></span>`)
	for _, side := range layout.sides {
		p.side(side)
	}
	p.foldedAway(layout)
	p.people(layout)
	p.chart(layout)
	p.about(layout)
	p.put("</main>\n<footer class=\"soft\">{}</footer>\n</body>\n</html>\n", p.Say("page.footer", r.Tool.Name, r.Tool.Version, p.Zone()))
	return p.Flush()
}

func (p *page) head() {
	style := look.CSS + pageCSS
	hash := sha256.Sum256([]byte(style))
	asOf := p.Say("page.as_of", p.Date(p.report.GeneratedAt))
	p.put(`<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>openloops · {}</title>
<style>`, p.Say("language.tag"), base64.StdEncoding.EncodeToString(hash[:]), asOf)
	p.put(markup(style))
	p.put(`</style>
</head>
<body>
<header><a class="skip" href="#loops">{}</a><span class="brand">openloops</span><span class="soft">`, p.Say("page.skip"))
	if owner := ledger.MainIdentity(p.report); owner != "" {
		p.put(`<bdi>{}</bdi> · `, owner)
	}
	p.put("{}</span></header>\n", asOf)
}

func (p *page) side(s *side) {
	name := s.Side.String()
	p.put(`<section id="{}" class="{}"><h2>{} <span class="soft">{}</span></h2>`, name, string(s.Side.Direction), p.Say("side."+name), p.counts(s))
	if len(s.Loops) == 0 {
		p.elsewhere(s)
	}
	p.loops(s.Loops[:s.shown])
	if more := s.Loops[s.shown:]; len(more) > 0 {
		p.put(`<details class="fold more"><summary>{}</summary>`, p.Say("page.more", len(more)))
		p.batches(more)
		p.put(`</details>`)
	}
	p.put("</section>\n")
}

// elsewhere stands for an empty list, and says where the side's loops are.
func (p *page) elsewhere(s *side) {
	if len(s.folded) == 0 && s.recent == 0 && s.leftOut == 0 {
		p.put(`<p class="empty">{}</p>`, p.Say("page.nothing_now"))
		return
	}
	p.put(`<p class="empty">{}`, p.Say("page.only"))
	comma := ""
	link := func(anchor, key string, n int) {
		if n > 0 {
			p.put(`{}<a href="#{}">{}</a>`, comma, anchor, p.Say(key, n))
			comma = p.Say("list.comma")
		}
	}
	for _, fold := range ledger.Folds {
		link(inside(fold), "fold."+string(fold), s.folded[fold])
	}
	link("about", "count.recent", s.recent)
	link("about", "fold.maybe", s.leftOut)
	p.put(`</p>`)
}

func (p *page) counts(s *side) string {
	var counts []string
	add := func(key string, n int) {
		if n > 0 {
			counts = append(counts, p.Say(key, n))
		}
	}
	add("count.overdue", s.overdue)
	add("count.open", s.waiting-s.overdue)
	add("count.folded", s.waiting-len(s.Loops))
	return strings.Join(counts, " · ")
}

func (p *page) foldedAway(l *layout) {
	if len(l.folds) == 0 {
		return
	}
	p.put(`<section id="folded"><h2>{}</h2>`, p.Say("page.folded"))
	for _, fold := range l.folds {
		// The page would otherwise show no loop.
		p.fold(string(fold.Fold), fold.Loops, fold.Loops[0] == l.ranked[0] && fold.Fold != ledger.FoldSnoozed)
	}
	p.put("</section>\n")
}

// inside names a place in a fold, since a browser opens the fold to show that.
func inside(fold ledger.Fold) string { return "in-" + string(fold) }

func (p *page) fold(name string, loops []*Loop, open bool) {
	p.put(`<details`)
	if open {
		p.put(` open`)
	}
	p.put(` class="fold" id="{}"><summary>{} <span class="soft">{}</span></summary><span class="inside" id="{}"></span>`,
		name, p.Say("fold."+name, len(loops)), p.Say("fold."+name+".note"), inside(ledger.Fold(name)))
	if name == string(ledger.FoldOld) {
		p.put(`<p class="soft">{} `, p.Say("fold.old.clear"))
		p.command("ignore --fold old")
		p.put(`</p>`)
	}
	p.batches(loops)
	p.put("</details>\n")
}

// batches writes the first loops, and the rest in folds of their own.
func (p *page) batches(loops []*Loop) {
	p.loops(loops[:min(len(loops), foldSize)])
	for start := foldSize; start < len(loops); start += foldSize {
		end := min(len(loops), start+foldSize)
		p.put(`<details class="fold"><summary>{}</summary>`, p.Say("page.batch", start+1, end, len(loops)))
		p.loops(loops[start:end])
		p.put("</details>\n")
	}
}
