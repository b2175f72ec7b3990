package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
)

type ageBand struct {
	name  string
	under time.Duration
	loops map[Direction]int
}

var ageBands = []ageBand{
	{name: "week", under: 7 * when.Day},
	{name: "fortnight", under: 14 * when.Day},
	{name: "month", under: 30 * when.Day},
	{name: "quarter", under: 90 * when.Day},
	{name: "year", under: when.Year},
	{name: "years", under: 3 * when.Year},
	{name: "older", under: math.MaxInt64},
}

// The chart's heights are in pixels and its widths in per cent, so that it fits
// any screen and its labels keep their size.
const (
	barHeight, barPitch, bandGap = 11, 15, 12
	barsLeft, barsWidth          = 28.0, 60.0
	// leastFullBar keeps a single loop from filling the width.
	leastFullBar = 5
)

// chart draws the likely requests that are not snoozed by age, a bar for each direction.
func (p *page) chart(l *layout) {
	bands, most := countByAge(p.report)
	if most == 0 {
		return
	}
	sides := slices.DeleteFunc(slices.Clone(l.sides), func(s *side) bool { return s.Side.Kind != Request })
	p.put(`<section id="ages"><h2>{}</h2><p class="legend soft" aria-hidden="true">`, p.Say("page.ages"))
	for _, s := range sides {
		p.put(`<span class="{}">{}</span>`, s.Side.String(), p.Say("side."+s.Side.String()))
	}
	bandHeight := len(sides)*barPitch + bandGap
	p.put(`</p><svg class="chart" height="{}" role="img"><title>{}</title>`,
		strconv.Itoa(len(bands)*bandHeight), strings.Join(each.Of(bands, p.bandInWords), " "))
	for row, band := range bands {
		top := row * bandHeight
		p.put(`<text y="{}">{}</text>`, strconv.Itoa(top+bandHeight/2-2), p.Say("band."+band.name))
		for i, s := range sides {
			p.bar(s.Side.Direction, top+i*barPitch, band.loops[s.Side.Direction], most)
		}
	}
	p.put("</svg></section>\n")
}

// countByAge returns the bands from the youngest that has a loop to the oldest,
// and the largest count.
func countByAge(r *Report) (bands []ageBand, most int) {
	bands = slices.Clone(ageBands)
	for i := range bands {
		bands[i].loops = map[Direction]int{}
	}
	first, last := len(bands), 0
	for loop := range r.Listed() {
		if loop.Status != Snoozed && loop.Certainty != Maybe {
			i := slices.IndexFunc(bands, func(b ageBand) bool { return age(loop) < b.under })
			bands[i].loops[loop.Direction]++
			first, last, most = min(first, i), max(last, i), max(most, bands[i].loops[loop.Direction])
		}
	}
	return bands[min(first, last) : last+1], most
}

func (p *page) bar(direction Direction, y, count, most int) {
	percent := func(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) + "%" }
	width := max(barsWidth*float64(count)/float64(max(most, leastFullBar)), 0.2)
	p.put(`<rect class="{}" x="{}" y="{}" width="{}" height="{}" rx="2"/><text x="{}" y="{}" dx="6">{}</text>`,
		string(direction), percent(barsLeft), strconv.Itoa(y), percent(width), strconv.Itoa(barHeight),
		percent(barsLeft+width), strconv.Itoa(y+barHeight-1), strconv.Itoa(count))
}

// bandInWords is what a screen reader says in place of the bars.
func (p *page) bandInWords(band ageBand) string {
	return p.Say("band.counts", p.Say("band."+band.name), band.loops[Owed], band.loops[Awaited])
}
