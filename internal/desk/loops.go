package desk

import (
	"cmp"
	"slices"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// Order is how loops are sorted.
type Order string

// The orders.
const (
	// ByDue is the report's order, and the default: overdue, open, snoozed, each by
	// due date. Dismissed loops come latest dismissal first.
	ByDue Order = "due"
	// ByNewest puts the latest request or nudge first.
	ByNewest Order = "newest"
	// ByRank is the order for a person to read, and alone mixes the directions.
	ByRank Order = "rank"
)

// Orders are all of them.
var Orders = []Order{ByRank, ByDue, ByNewest}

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

// Unfolded stands in a Query for the loops in plain view.
const Unfolded ledger.Fold = "none"

// Query asks for a page of loops.
type Query struct {
	Filter
	// Folds, if any, are the only ones shown. Naming the maybes shows those that the scan left out.
	Folds      []ledger.Fold
	OnlyLikely bool
	Order      Order
	Page
	AllowStale bool
}

// LoopList is a page of loops.
type LoopList struct {
	Loops []ledger.Loop `json:"loops"`
	Paging
	// Folds counts the loops of each fold that the filter picks, on every page.
	Folds map[ledger.Fold]int `json:"folds"`
	// LeftOut counts the maybes that the filter picks, and that OnlyLikely or the scan left out.
	LeftOut   int       `json:"left_out"`
	Freshness Freshness `json:"freshness"`
}

// Loops lists loops. It fails with ErrStale unless that is allowed.
func (d *Desk) Loops(q Query) (*LoopList, error) {
	v, err := d.lookFresh(q.AllowStale)
	if err != nil {
		return nil, err
	}
	return v.list(q, func(*ledger.Loop) bool { return true })
}

// list answers a query from among the loops that are wanted.
func (v *view) list(q Query, wanted func(*ledger.Loop) bool) (*LoopList, error) {
	if slices.Contains(q.Statuses, ledger.LooksKept) || slices.Contains(q.Folds, ledger.FoldLooksKept) {
		q.Kind = cmp.Or(q.Kind, AllKinds) // which is to ask for promises
	}
	loops, err := v.matching(q.Filter)
	if err = cmp.Or(err, among("fold", append(ledger.Folds, Unfolded), q.Folds)); err != nil {
		return nil, err
	}
	loops = slices.DeleteFunc(loops, func(loop *ledger.Loop) bool { return !wanted(loop) })
	matched := len(loops)
	loops = slices.DeleteFunc(loops, func(loop *ledger.Loop) bool {
		return q.OnlyLikely && loop.Certainty == ledger.Maybe || v.leftOut(loop) && !slices.Contains(q.Folds, ledger.FoldMaybe)
	})
	leftOut := matched - len(loops)
	if err := q.Order.sort(loops, v.now); err != nil {
		return nil, err
	}
	folds := map[ledger.Fold]int{}
	loops = slices.DeleteFunc(loops, func(loop *ledger.Loop) bool {
		if loop.Fold != "" {
			folds[loop.Fold]++
		}
		return len(q.Folds) > 0 && !slices.Contains(q.Folds, cmp.Or(loop.Fold, Unfolded))
	})
	loops, paging, err := cut(loops, q.Page)
	if err != nil {
		return nil, err
	}
	return &LoopList{copies(loops), paging, folds, leftOut, v.freshness()}, nil
}

func (o Order) sort(loops []*ledger.Loop, now time.Time) error {
	switch o {
	case ByRank:
		rank.Sort(loops, now)
		return nil
	case "", ByDue, ByNewest:
	default:
		return fault.New("%w order %q", ErrInvalid, o).Try("%s, %s or %s", ByRank, ByDue, ByNewest)
	}
	dismissedAt := func(loop *ledger.Loop) time.Time {
		if loop.DismissedAt == nil {
			return time.Time{}
		}
		return *loop.DismissedAt
	}
	slices.SortStableFunc(loops, func(a, b *ledger.Loop) int {
		switch {
		case ledger.SideOf(a) != ledger.SideOf(b):
			return slices.Index(ledger.Sides, ledger.SideOf(a)) - slices.Index(ledger.Sides, ledger.SideOf(b))
		case o == ByNewest:
			return b.LastAskedAt.Compare(a.LastAskedAt)
		}
		return cmp.Or(dismissedAt(b).Compare(dismissedAt(a)), ledger.ByDue(a, b))
	})
	return nil
}

// LoopDetail is one loop with its evidence.
type LoopDetail struct {
	Loop ledger.Loop `json:"loop"`
	// MutedBy are the mutes that hide it.
	MutedBy []state.Mute `json:"muted_by"`
	Links   ledger.Links `json:"links"`
	// MessageLinks open each message that the loop shows, by its Message-ID.
	MessageLinks map[string]ledger.MessageLinks `json:"message_links"`
	Freshness    Freshness                      `json:"freshness"`
}

// Loop finds a loop of any status by its ID, a unique prefix of that, or the
// Message-ID of one of its own messages. A stale export is not refused.
func (d *Desk) Loop(id string) (*LoopDetail, error) {
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	loop, err := v.find(id)
	if err != nil {
		return nil, err
	}
	return &LoopDetail{*loop, v.state.MutesOf(loop), ledger.LinksOf(loop, &v.Configuration), v.messageLinks(loop), v.freshness()}, nil
}

func (v *view) messageLinks(loop *ledger.Loop) map[string]ledger.MessageLinks {
	byID := map[string]ledger.MessageLinks{}
	add := func(id string) { byID[id] = ledger.LinksTo(id, loop.Identity, &v.Configuration) }
	for _, event := range loop.Timeline {
		add(event.MessageID)
	}
	for _, doubt := range loop.Doubts {
		if doubt.Message != nil {
			add(doubt.Message.MessageID)
		}
	}
	if loop.KeptBy != nil {
		add(loop.KeptBy.MessageID)
	}
	delete(byID, "")
	return byID
}
