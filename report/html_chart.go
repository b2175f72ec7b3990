package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"openloops/internal/when"
)

type ageBand struct {
	name  string
	under time.Duration
}

var ageBands = []ageBand{
	{"week", 7 * when.Day}, {"fortnight", 14 * when.Day}, {"month", 30 * when.Day},
	{"quarter", 90 * when.Day}, {"year", when.Year}, {"older", math.MaxInt64},
}

// The chart's heights are in pixels and its widths in per cent, so that it fits
// any screen and its labels keep their size.
const (
	barHeight, barPitch, bandGap = 11, 15, 12
	barsLeft, barsWidth          = 30.0, 58.0
)

// chart draws the loops that are not snoozed by age, a bar for each direction.
func (p *page) chart(a *agenda) {
	counts, most := countByAge(p.report)
	if most == 0 {
		return
	}
	p.put(`<section id="ages"><h2>{}</h2><p class="legend soft" aria-hidden="true">`, p.Say("page.ages"))
	for _, s := range a.sides {
		p.put(`<span class="{}">{}</span>`, string(s.direction), p.Say("side."+string(s.direction)))
	}
	bandHeight := len(a.sides)*barPitch + bandGap
	p.put(`</p><svg class="chart" height="{}" role="img"><title>{}</title>`, strconv.Itoa(len(counts)*bandHeight), p.chartInWords(counts))
	for band, count := range counts {
		top := band * bandHeight
		p.put(`<text y="{}">{}</text>`, strconv.Itoa(top+bandHeight/2-2), p.Say("band."+ageBands[band].name))
		for i, s := range a.sides {
			p.bar(s.direction, top+i*barPitch, count[s.direction], most)
		}
	}
	p.put("</svg></section>\n")
}

// countByAge counts each band up to the oldest that has a loop.
func countByAge(r *Report) (counts []map[Direction]int, most int) {
	for loop := range r.Listed() {
		if loop.Status == Snoozed {
			continue
		}
		band := slices.IndexFunc(ageBands, func(b ageBand) bool { return loop.age() < b.under })
		for len(counts) <= band {
			counts = append(counts, map[Direction]int{})
		}
		counts[band][loop.Direction]++
		most = max(most, counts[band][loop.Direction])
	}
	return counts, most
}

func (p *page) bar(direction Direction, y, count, most int) {
	percent := func(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) + "%" }
	width := max(barsWidth*float64(count)/float64(most), 0.2)
	p.put(`<rect class="{}" x="{}" y="{}" width="{}" height="{}" rx="2"/><text x="{}" y="{}" dx="6">{}</text>`,
		string(direction), percent(barsLeft), strconv.Itoa(y), percent(width), strconv.Itoa(barHeight),
		percent(barsLeft+width), strconv.Itoa(y+barHeight-1), strconv.Itoa(count))
}

// chartInWords is what a screen reader says in place of the picture.
func (p *page) chartInWords(counts []map[Direction]int) string {
	sentences := make([]string, len(counts))
	for band, count := range counts {
		sentences[band] = p.Say("band.counts", p.Say("band."+ageBands[band].name), count[Owed], count[Awaited])
	}
	return strings.Join(sentences, " ")
}
