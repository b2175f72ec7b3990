package mcp

import (
	"encoding/json"
	"unicode/utf8"

	"openloops/internal/base/each"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

// Sizes are in bytes of JSON. The smaller ones keep any one loop well within an answer.
const (
	maxAnswerBytes = 30_000
	maxTextBytes   = 800
	maxNameBytes   = 200
	// maxItems bounds a list that is no answer's subject, such as a request's parties.
	maxItems = 10
)

// list is a part of an answer that can give up its end.
type list interface {
	// spare is how many bytes it could give up.
	spare() int
	shorten()
}

type tail[T any] struct {
	items   *[]T
	sizes   []int // of the items that may go
	total   int
	dropped func()
}

// cuttable lets items be cut to the first few, and calls dropped after each one goes.
func cuttable[T any](items *[]T, keep int, dropped func()) list {
	t := &tail[T]{items: items, dropped: dropped}
	for _, item := range (*items)[min(keep, len(*items)):] {
		n := size(item) + len(",")
		t.sizes, t.total = append(t.sizes, n), t.total+n
	}
	return t
}

// counted is a list whose omissions are added to a count.
func counted[T any](items *[]T, omitted *int) list { return cuttable(items, 0, func() { *omitted++ }) }

// paged is a list whose next page starts where it is cut. It keeps one item, so that paging ends.
func paged[T any](items *[]T, p *desk.Paging) list {
	return cuttable(items, 1, func() { p.NextOffset = new(p.Offset + len(*items)) })
}

func (t *tail[T]) spare() int { return t.total }

func (t *tail[T]) shorten() {
	last := len(t.sizes) - 1
	t.total -= t.sizes[last]
	t.sizes, *t.items = t.sizes[:last], (*t.items)[:len(*t.items)-1]
	t.dropped()
}

// fit shortens an answer's lists, always the longest, until it is small enough.
func fit[T any](answer *T, lists ...list) *T {
	const countBytes = 100 // for the counts of what was cut
	for excess := size(answer) + countBytes - maxAnswerBytes; excess > 0; {
		longest := lists[0]
		for _, l := range lists {
			if l.spare() > longest.spare() {
				longest = l
			}
		}
		before := longest.spare()
		if before == 0 {
			break
		}
		longest.shorten()
		excess -= before - longest.spare()
	}
	return answer
}

func size(value any) int {
	encoded, _ := json.Marshal(value) // the SDK reports a failure
	return len(encoded)
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// clip cuts text to a size, and marks the cut.
func clip(text string, room int) string {
	for at, r := range text {
		if r < ' ' || r == '<' || r == '>' || r == '&' || r == '"' || r == '\\' || r == '\u2028' || r == '\u2029' || r == utf8.RuneError {
			room -= len(`\u003c`)
		} else {
			room -= utf8.RuneLen(r)
		}
		if room < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

func clipText(text string) string { return clip(text, maxTextBytes) }

func clipPerson(p ledger.Person) ledger.Person {
	return ledger.Person{Name: clip(p.Name, maxNameBytes), Address: clip(p.Address, maxNameBytes)}
}

func clipPeople(people []ledger.Person) []ledger.Person {
	return each.Of(first(people, maxItems), clipPerson)
}
