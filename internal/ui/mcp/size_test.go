package mcp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
)

// crowded has 120 loops with Lee. The first is as large as mail can make one.
func crowded(t *testing.T) (client, []ledger.Loop) {
	var loops []ledger.Loop
	for i := range 120 {
		loop := looptest.Loop(ledger.Owed, "Lee", fmt.Sprint(i, strings.Repeat("合同", 100)), 10)
		loop.Parties = append(loop.Parties, ledger.Person{Name: strings.Repeat("王", 60), Address: fmt.Sprintf("p%d@example.org", i)})
		loops = append(loops, loop)
	}
	long := strings.Repeat("<", 6000)
	huge := looptest.Maybe(loops[0])
	huge.Subject, huge.Request, huge.Snippet, huge.Requests = long, long, long, slices.Repeat([]string{long}, 30)
	for i := range 50 {
		huge.Parties = append(huge.Parties, ledger.Person{Name: long, Address: fmt.Sprintf("q%d@example.org", i)})
		event := huge.Timeline[0]
		event.Excerpt = fmt.Sprint(i, long)
		huge.Timeline = append(huge.Timeline, event)
	}
	loops[0] = huge
	r := looptest.Report(loops...)
	r.Freshness.Sources = slices.Repeat([]ledger.SourceCoverage{{Name: "message.eml", Coverage: r.Freshness.Coverage}}, 500)
	dir, statePath := looptest.Bundle(t, r)
	return client{dial(t, desk.New(desk.Config{ReportDir: dir, StatePath: statePath}), true, nil, ""), t, statePath}, loops
}

func bounded[Out any](c client, tool string, arguments args) (out Out) {
	c.t.Helper()
	text := call[json.RawMessage](c, tool, arguments)
	if err := json.Unmarshal(text, &out); err != nil || len(text) > maxAnswerBytes {
		c.t.Errorf("%s: %d bytes, %v", tool, len(text), err)
	}
	return out
}

func TestShortenedPagesStillCoverTheList(t *testing.T) {
	c, loops := crowded(t)
	var ids []string
	for offset := new(0); offset != nil; {
		page := bounded[listLoopsOutput](c, "list_loops", args{"limit": 200, "offset": offset})
		for _, loop := range page.Loops {
			ids = append(ids, loop.LoopID)
		}
		offset = page.NextOffset
	}
	if slices.Sort(ids); len(ids) != len(loops) || len(slices.Compact(ids)) != len(loops) {
		t.Errorf("%d loops of %d", len(ids), len(loops))
	}
	if page := bounded[listPeopleOutput](c, "list_people", args{"limit": 200}); page.NextOffset == nil || *page.NextOffset != len(page.People) {
		t.Errorf("%d people, and then %+v", len(page.People), page.Paging)
	}
}

func TestAnAnswerCountsWhatItLeavesOut(t *testing.T) {
	c, loops := crowded(t)
	got := bounded[getLoopOutput](c, "get_loop", args{"id": loops[0].LoopID})
	timeline := got.Evidence.Timeline
	if len(timeline)+got.Evidence.TimelineOmitted != 51 || !strings.HasPrefix(timeline[len(timeline)-1].Quoted.Excerpt, "49<") {
		t.Errorf("%d messages, and %d omitted", len(timeline), got.Evidence.TimelineOmitted)
	}
	if got.FreshnessOmitted != 490 || got.Loop.RequestCount != 30 || !strings.HasSuffix(got.Loop.Quoted.Subject, "<…") {
		t.Errorf("%d sources omitted, %d requests", got.FreshnessOmitted, got.Loop.RequestCount)
	}
	if a := bounded[agendaOutput](c, "get_agenda", args{"person": "lee@example.net"}); len(a.Owed) == 0 || len(a.Owed)+len(a.Maybe)+a.Omitted != len(loops) {
		t.Errorf("%d owed, %d maybes and %d omitted", len(a.Owed), len(a.Maybe), a.Omitted)
	}
	if o := bounded[writeOutput](c, "ignore_older_loops", args{"older_than": "1d", "confirm": true}); o.Total != len(loops) || len(o.Loops) == 0 {
		t.Errorf("%d of %d loops", len(o.Loops), o.Total)
	}
}
