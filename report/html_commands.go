package report

import (
	"fmt"
	"slices"

	"openloops/internal/base/when"
)

// command shows a command that works on this bundle and its state file.
func (p *page) command(arguments string) {
	p.put(`<code>openloops {}{}</code>`, arguments, p.doneFlags)
}

// unlistedLine counts loops that are not on the page, and says how to see them.
// The page may be read long after the scan, when a plain list would be refused.
func (p *page) unlistedLine(key string, n int, listFlags string) {
	if n == 0 {
		return
	}
	p.put(`<p class="soft">{} `, p.Say(key, n))
	if listFlags != "" {
		p.command("list " + listFlags + " --allow-stale")
	}
	p.put(`</p>`)
}

// backlog shows the command that clears the fold of old loops.
func (p *page) backlog(old []*Loop) {
	latest := slices.MaxFunc(old, func(a, b *Loop) int { return a.LastAskedAt.Compare(b.LastAskedAt) })
	p.put(`<p class="soft">{} `, p.Say("fold.old.clear"))
	p.command(fmt.Sprintf("ignore --older-than %dd --kind all", (p.report.GeneratedAt.Sub(latest.LastAskedAt)-1)/when.Day))
	p.put(`</p>`)
}
