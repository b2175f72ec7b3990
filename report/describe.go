package report

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
	"openloops/internal/ui/words"
)

// namedParties is how many people a title names.
const namedParties = 3

// age is cut to what a Duration can hold, since a Date header can name any year.
func age(l *Loop) time.Duration {
	return time.Duration(min(l.AgeSeconds, math.MaxInt64/int64(time.Second))) * time.Second
}

// who names the other side in a few words.
func who(l *Loop, book *words.Book) string {
	named := l.Parties[:min(len(l.Parties), namedParties)]
	names := cmp.Or(book.List(each.Of(named, Person.Label)), book.Say("loop.nobody"))
	if more := len(l.Parties) - len(named); more > 0 {
		return book.Say("loop.and_more", more, names)
	}
	return names
}

func title(l *Loop, book *words.Book) string {
	return cmp.Or(strings.TrimSpace(l.Subject), book.Say("loop.no_subject"))
}

// unquoted are the further requests that the snippet does not hold.
func unquoted(l *Loop) []string {
	return slices.DeleteFunc(slices.Clone(ledger.FurtherRequests(l)), func(request string) bool { return strings.Contains(l.Snippet, request) })
}
