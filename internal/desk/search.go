package desk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// mostPeopleFound bounds the people of a search, which one letter would fill with everyone.
const mostPeopleFound = 12

// Found is a page of the loops that a search finds, and the first few people.
type Found struct {
	People []ledger.Person `json:"people"`
	Loops  []ledger.Loop   `json:"loops"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// Search looks through loops of every kind and status, and the people in them.
// Dismissed loops come last. It fails with ErrStale unless that is allowed.
func (d *Desk) Search(text string, page Page, allowStale bool) (*Found, error) {
	v, err := d.lookFresh(allowStale)
	if err != nil {
		return nil, err
	}
	words := termsOf(text)
	loops := v.where(func(loop *ledger.Loop) bool { return !v.leftOut(loop) && words.inLoop(loop) })
	rank.Sort(loops, v.now)
	slices.SortStableFunc(loops, func(a, b *ledger.Loop) int { return shelf(a) - shelf(b) })
	found := &Found{People: []ledger.Person{}, Freshness: v.freshness()}
	for _, c := range ledger.ByPerson(slices.Values(loops)) {
		if len(found.People) < mostPeopleFound && words.in(c.Name, c.Address) {
			found.People = append(found.People, c.Person)
		}
	}
	if loops, found.Paging, err = cut(loops, page); err != nil {
		return nil, err
	}
	found.Loops = copies(loops)
	return found, nil
}

// shelf is the same for all that is still waited for, and rises with each way of being put aside.
func shelf(loop *ledger.Loop) int { return max(ledger.Tier(loop.Status), ledger.Tier(ledger.Open)) }

// terms are words that must each be found, in any order, so that "Ana Muñoz"
// finds "MUNOZ, Ana" and ana.munoz@example.com.
type terms []string

func termsOf(text string) terms {
	return strings.FieldsFunc(unaccented(text), func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
}

func (t terms) in(texts ...string) bool {
	text := unaccented(strings.Join(texts, "\n"))
	return !slices.ContainsFunc(t, func(word string) bool { return !strings.Contains(text, word) })
}

func (t terms) inLoop(loop *ledger.Loop) bool {
	if len(t) == 0 {
		return true
	}
	texts := append([]string{loop.LoopID, loop.Subject, loop.Snippet}, loop.Requests...)
	for _, party := range loop.Parties {
		texts = append(texts, party.Name, party.Address)
	}
	return t.in(texts...)
}

// unsplit are the letters that Unicode does not split into a plain one and a mark.
var unsplit = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th", "’", "'")

// unaccented is text as it is typed in a hurry. The marks of other scripts stay, since they make other letters.
func unaccented(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return unsplit.Replace(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}
