package signals

import (
	"slices"
	"strings"
	"sync"

	"openloops/parser"
	"openloops/signals/internal/phrase"
)

// shareCue is a set of the sections in the wording that say who of several is to answer.
type shareCue uint32

const (
	eachCue shareCue = 1 << iota
	anyCue
	theirOwnCue
	groupCue
)

var shareWords = sync.OnceValue(func() *phrase.Set[shareCue] {
	return phrase.Load(map[string]shareCue{"share.each": eachCue, "share.any": anyCue, "share.own": theirOwnCue, "share.group": groupCue})
})

// asksEach reports whether every reader has to answer: the request says so, or
// they cannot see one another, or a group is asked for what each has their own of.
func (r *reader) asksEach(request *Request) bool {
	m := r.message
	if len(m.To)+len(m.Cc)+len(m.Bcc) < 2 {
		return false
	}
	const greeting = 32 // bytes
	cues := shareWords().In(request.Span.in(r.Text))
	cues |= shareWords().In(r.previous.in(r.Text)) & eachCue
	switch {
	case cues&anyCue != 0:
		return false
	case cues&eachCue != 0:
		return true
	case len(m.Bcc) > 1 && !slices.ContainsFunc(m.To, func(to parser.Address) bool { return to.Email != "" && to.Email != m.From.Email }):
		return true
	case cues&theirOwnCue == 0 || len(m.To) < 2 || isOneFirm(m.To, m.From):
		return false
	}
	if len(request.Addressees) > 0 {
		return len(request.Addressees) > 1
	}
	return len(m.To) > 2 || (cues|shareWords().In(r.Text[:min(len(r.Text), greeting)]))&groupCue != 0
}

// isOneFirm reports people of one other company, any of whom can speak for it.
func isOneFirm(people []parser.Address, sender parser.Address) bool {
	firm := domainOf(people[0])
	return firm != domainOf(sender) && !slices.ContainsFunc(people, func(who parser.Address) bool { return domainOf(who) != firm })
}

func domainOf(who parser.Address) string { return who.Email[strings.LastIndexByte(who.Email, '@')+1:] }
