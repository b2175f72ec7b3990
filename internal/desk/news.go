package desk

import (
	"slices"
	"time"

	"openloops/internal/data/history"
	"openloops/internal/ledger"
)

// News is what has changed since the run before the last scan or check.
type News struct {
	// LoopList holds the loops that are new, newly overdue or reopened.
	LoopList
	// Since is that run's as-of time. It is nil when there was none, and every loop is then new.
	Since *time.Time `json:"since"`
	// Changes has one for each of Loops, and then one for each loop that the last scan no longer found.
	Changes []history.LoopChange `json:"changes"`
}

// News is Loops for what has changed. It follows the clock and later decisions, as Loops does.
func (d *Desk) News(q Query) (*News, error) {
	v, err := d.lookFresh(q.AllowStale)
	if err != nil {
		return nil, err
	}
	news, before := &News{Changes: []history.LoopChange{}}, map[string]ledger.Status{}
	var gone []history.LoopChange
	if baseline := history.LoadBaseline(v.dir, v.manifest); baseline != nil {
		news.Since = &baseline.Since
		for _, c := range baseline.Loops {
			if before[c.LoopID] = c.PreviousStatus; c.Status == "" && q.picksGone(c) {
				gone = append(gone, c)
			}
		}
	}
	list, err := v.list(q, func(loop *ledger.Loop) bool {
		return ledger.IsPending(loop.Status) && loop.Status != ledger.Snoozed &&
			slices.Contains([]history.Change{history.New, history.NewlyOverdue, history.Reopened}, history.ChangeOf(before[loop.LoopID], loop).Change)
	})
	if err != nil {
		return nil, err
	}
	for i, loop := range list.Loops {
		news.Changes = append(news.Changes, history.ChangeOf(before[loop.LoopID], &list.Loops[i]))
	}
	news.LoopList, news.Changes = *list, append(news.Changes, gone...)
	return news, nil
}

// picksGone is false for any filter that needs more of a loop than a change remembers.
func (q Query) picksGone(c history.LoopChange) bool {
	return includes(q.Kind, c.Kind) && (q.Direction == "" || q.Direction.Includes(c.Direction)) && q.Offset == 0 &&
		q.Person+q.Search+q.Account == "" && q.OlderThan+q.NewerThan == 0 && len(q.Statuses)+len(q.Folds) == 0 && !q.Dismissed
}
