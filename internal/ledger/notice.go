package ledger

import (
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/ui/words"
)

// Notice is a warning in the reader's language.
type Notice struct {
	Text string `json:"text"`
	// Detail is what only English can say of it, for a reader of another language.
	Detail string `json:"detail,omitempty"`
}

// Notices words a report's warnings. One that has no code stays in English.
func Notices(r *Report, book *words.Book) []Notice {
	if len(r.Problems) != len(r.Warnings) || book.Lang == "en" {
		return each.Of(r.Warnings, func(warning string) Notice { return Notice{Text: warning} })
	}
	return each.Of(r.Problems, func(p Problem) Notice { return p.notice(book) })
}

func (p Problem) notice(book *words.Book) Notice {
	switch key := "problem." + string(p.Code); {
	case p.Code == UnlistedSender:
		return Notice{Text: book.Say(key, book.List(p.Addresses))}
	case p.Location != nil && book.Has(key):
		return Notice{book.Say(key, PlaceInWords(*p.Location, book)), p.Detail}
	}
	return Notice{Text: GapNotice(Gap{Kind: GapKind(p.Code), Identity: strings.Join(p.Addresses, " "), Description: p.Text}, book)}
}

// GapNotice words a gap for a page.
func GapNotice(g Gap, book *words.Book) string {
	key := "gap." + string(g.Kind)
	if !book.Has(key) {
		return g.Description
	}
	text := book.Say(key, book.DateOrNone(g.From), book.DateOrNone(g.To), g.Identity, g.Source, g.Count, g.Subject)
	if g.Identity == "" || g.Kind == IdentityWithoutMail {
		return text
	}
	return book.Say("gap.in_account", g.Identity, text)
}

// Bygone reports whether a gap lies too far back to hide anything that still matters.
func Bygone(g Gap) bool { return g.To != nil && !g.MayHide }

// PlaceInWords says where a message is in the export.
func PlaceInWords(at Location, book *words.Book) string {
	text := at.Source
	if at.Path != "" {
		text += "/" + at.Path
	}
	if at.Offset != nil {
		text += book.Say("loop.offset", *at.Offset)
	}
	return text
}

// UnlistedSenders are the addresses that send mail in Sent, and were not given as the owner's.
func UnlistedSenders(r *Report) (addresses []string) {
	for _, p := range r.Problems {
		if p.Code == UnlistedSender {
			addresses = append(addresses, p.Addresses...)
		}
	}
	return addresses
}
