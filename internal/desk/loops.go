package desk

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/report"
)

// Filter picks loops. Its zero value picks the overdue, open and snoozed ones of both directions.
type Filter struct {
	Direction report.Direction
	// Statuses, if any, are the only ones picked. They may be recent or dismissed ones.
	Statuses []report.Status
	// Dismissed picks the done, ignored and muted loops in place of the listed ones.
	Dismissed bool
	// Person is a part of a party's name or address, or a whole address.
	Person string
	// Search holds words that must each be in the subject, the snippet, a party or the ID.
	Search string
	// OlderThan and NewerThan, unless zero, bound the time since the latest
	// request or nudge: an old loop that was nudged yesterday is alive.
	OlderThan, NewerThan time.Duration
}

// Statuses are all that a Filter can name.
var Statuses = []report.Status{report.Overdue, report.Open, report.Snoozed, report.Recent, report.Done, report.Ignored, report.Muted}

// Order is how loops are sorted within a direction.
type Order string

// The orders.
const (
	// ByDue is the report's order, and the default: overdue, open, snoozed, each by
	// due date. Dismissed loops come latest dismissal first.
	ByDue Order = "due"
	// ByNewest puts the latest request or nudge first.
	ByNewest Order = "newest"
)

// Page is a part of a list. A Limit of zero is no limit.
type Page struct{ Offset, Limit int }

// Paging says which part of a list a result holds.
type Paging struct {
	Total  int `json:"total"`
	Offset int `json:"offset"`
	// NextOffset is nil on the last page.
	NextOffset *int `json:"next_offset"`
}

func cut[T any](items []T, page Page) ([]T, Paging, error) {
	if page.Offset < 0 || page.Limit < 0 {
		return nil, Paging{}, fault.New("%w page: offset and limit cannot be negative", ErrInvalid)
	}
	paging := Paging{Total: len(items), Offset: page.Offset}
	items = items[min(page.Offset, len(items)):]
	if page.Limit > 0 && page.Limit < len(items) {
		items, paging.NextOffset = items[:page.Limit], new(page.Offset+page.Limit)
	}
	return items, paging, nil
}

// Query asks for a page of loops.
type Query struct {
	Filter
	Order Order
	Page
	AllowStale bool
}

// LoopList is a page of loops, the awaited before the owed.
type LoopList struct {
	Loops []report.Loop `json:"loops"`
	Paging
	Freshness Freshness `json:"freshness"`
}

// Loops lists loops. It fails with ErrStale unless that is allowed.
func (d *Desk) Loops(q Query) (*LoopList, error) {
	v, err := d.rank(q.AllowStale)
	if err != nil {
		return nil, err
	}
	loops, err := v.pick(q.Filter)
	if err != nil {
		return nil, err
	}
	if err := q.Order.sort(loops); err != nil {
		return nil, err
	}
	loops, paging, err := cut(loops, q.Page)
	if err != nil {
		return nil, err
	}
	return &LoopList{copies(loops), paging, v.freshness()}, nil
}

func (o Order) sort(loops []*report.Loop) error {
	if o != "" && o != ByDue && o != ByNewest {
		return fault.New("%w order %q", ErrInvalid, o).Try("%s or %s", ByDue, ByNewest)
	}
	dismissedAt := func(loop *report.Loop) time.Time {
		if loop.DismissedAt == nil {
			return time.Time{}
		}
		return *loop.DismissedAt
	}
	slices.SortStableFunc(loops, func(a, b *report.Loop) int {
		switch {
		case a.Direction != b.Direction:
			return strings.Compare(string(a.Direction), string(b.Direction))
		case o == ByNewest:
			return b.LastAskedAt.Compare(a.LastAskedAt)
		}
		return dismissedAt(b).Compare(dismissedAt(a))
	})
	return nil
}

func (v *view) pick(f Filter) ([]*report.Loop, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	isPerson, words := personTest(f.Person), strings.Fields(strings.ToLower(f.Search))
	return v.where(func(loop *report.Loop) bool {
		silence := v.now.Sub(loop.LastAskedAt)
		return (f.Direction == "" || f.Direction.Includes(loop.Direction)) && f.wants(loop.Status) &&
			(f.OlderThan == 0 || silence > f.OlderThan) && (f.NewerThan == 0 || silence <= f.NewerThan) &&
			(f.Person == "" || slices.ContainsFunc(loop.Parties, isPerson)) && mentions(loop, words)
	}), nil
}

func (f Filter) validate() error {
	if !slices.Contains([]report.Direction{"", report.Awaited, report.Owed, report.Both}, f.Direction) {
		return fault.New("%w direction %q", ErrInvalid, f.Direction).Try("awaited, owed or both")
	}
	for _, status := range f.Statuses {
		if !slices.Contains(Statuses, status) {
			return fault.New("%w status %q", ErrInvalid, status).Try("one of %s", strings.Trim(fmt.Sprint(Statuses), "[]"))
		}
	}
	if f.OlderThan < 0 || f.NewerThan < 0 {
		return fault.New("%w age: it cannot be negative", ErrInvalid)
	}
	return nil
}

func (f Filter) wants(status report.Status) bool {
	if len(f.Statuses) > 0 {
		return slices.Contains(f.Statuses, status) && (!f.Dismissed || state.Dismissed(status))
	}
	return status != report.Recent && state.Dismissed(status) == f.Dismissed
}

// personTest matches any part of a name or address, unless the text is a whole
// address: lee@example.com is not ashlee@example.com.
func personTest(text string) func(report.Person) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if mailbox, domain, _ := strings.Cut(text, "@"); mailbox != "" && strings.Contains(domain, ".") {
		return func(p report.Person) bool { return strings.EqualFold(p.Address, text) }
	}
	return func(p report.Person) bool {
		return strings.Contains(strings.ToLower(p.Name), text) || strings.Contains(strings.ToLower(p.Address), text)
	}
}

func mentions(loop *report.Loop, words []string) bool {
	if len(words) == 0 {
		return true
	}
	parts := []string{loop.LoopID, loop.Subject, loop.Request, loop.Snippet}
	for _, party := range loop.Parties {
		parts = append(parts, party.Name, party.Address)
	}
	text := strings.ToLower(strings.Join(parts, "\n"))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// LoopDetail is one loop with its evidence.
type LoopDetail struct {
	Loop report.Loop `json:"loop"`
	// MutedBy are the mutes that hide it.
	MutedBy   []state.Mute `json:"muted_by"`
	Freshness Freshness    `json:"freshness"`
}

// Loop finds a loop of any status by its ID, a unique prefix of that, or the
// Message-ID of one of the asker's messages. A stale export is not refused.
func (d *Desk) Loop(id string) (*LoopDetail, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	loop, err := v.find(id)
	if err != nil {
		return nil, err
	}
	return &LoopDetail{*loop, v.state.MutesOf(loop), v.freshness()}, nil
}
