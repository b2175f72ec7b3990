package report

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
