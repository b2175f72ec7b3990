package loops

import (
	"slices"
	"strings"

	"openloops/internal/pipeline/mailbox"
)

// group is a set of people. Someone is in it under another address too, if
// they use the same full name.
type group struct {
	few []*mailbox.Person
	// many takes over from few in a large group, so that huge threads stay
	// linear. It holds handles and companies.
	many map[string]bool
}

func (g *group) add(people ...*mailbox.Person) {
	const limit = 16
	for _, p := range people {
		switch {
		case slices.Contains(g.few, p):
		case len(g.few) < limit:
			g.few = append(g.few, p)
		default:
			if g.many == nil {
				g.many = map[string]bool{}
			}
			g.many[p.Handle], g.many[companyOf(p)] = true, true
		}
	}
}

func (g *group) has(p *mailbox.Person) bool {
	const shortestFullName = 6 // bytes: two Chinese characters
	return g.many[p.Handle] || slices.ContainsFunc(g.few, func(member *mailbox.Person) bool {
		return member.Handle == p.Handle || (len(p.Name) >= shortestFullName && strings.EqualFold(member.Name, p.Name))
	})
}

func (g *group) hasColleagueOf(p *mailbox.Person) bool {
	company := companyOf(p)
	return company != "" && (g.many[company] || slices.ContainsFunc(g.few, func(member *mailbox.Person) bool { return companyOf(member) == company }))
}

// isNamedIn reports whether a text has the first name of one of the few.
func (g *group) isNamedIn(text string) bool {
	return slices.ContainsFunc(g.few, func(member *mailbox.Person) bool {
		name, _, _ := strings.Cut(member.Name, " ")
		return len(name) > 2 && strings.Contains(text, name)
	})
}

func areColleagues(a, b *mailbox.Person) bool {
	company := companyOf(a)
	return company != "" && company == companyOf(b)
}

// companyOf is a person's domain, unless that gives anyone an address.
func companyOf(p *mailbox.Person) string {
	domain := p.Domain()
	switch provider, _, _ := strings.Cut(strings.TrimPrefix(domain, "vip."), "."); provider {
	case "gmail", "googlemail", "outlook", "hotmail", "live", "msn", "yahoo", "ymail", "aol", "icloud", "me", "mac",
		"proton", "protonmail", "fastmail", "gmx", "web", "mail", "yandex", "zoho", "naver",
		"qq", "foxmail", "163", "126", "yeah", "sina", "sohu", "aliyun", "139", "189":
		return ""
	}
	return domain
}
