package mcp

import (
	"cmp"
	"context"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/data/history"
	"openloops/internal/desk"
	"openloops/internal/ledger"
)

const (
	defaultLimit = 25
	maxLimit     = 200
)

// ranking holds the arguments of the tools that rank.
type ranking struct {
	Limit      int  `json:"limit,omitempty" jsonschema:"how many to return: 25 by default, 200 at most; a page that would be too long has fewer"`
	Offset     int  `json:"offset,omitempty" jsonschema:"next_offset of the page before"`
	AllowStale bool `json:"allow_stale,omitempty" jsonschema:"answer even though the export is stale"`
}

func (r ranking) page() desk.Page {
	return desk.Page{Offset: r.Offset, Limit: min(cmp.Or(r.Limit, defaultLimit), maxLimit)}
}

// unranked lets a client send allow_stale with every question.
type unranked struct {
	AllowStale bool `json:"allow_stale,omitempty" jsonschema:"not needed: this tool answers for a stale export too"`
}

// kinded holds the argument that asks for promises.
type kinded struct {
	Kind ledger.Kind `json:"kind,omitempty" jsonschema:"request by default; promise or all to take in promises"`
}

type listLoopsInput struct {
	kinded
	Direction  ledger.Direction `json:"direction,omitempty" jsonschema:"awaited: the owner is waiting on someone; owed: someone is waiting on the owner"`
	Status     ledger.Status    `json:"status,omitempty" jsonschema:"by default overdue, open and snoozed"`
	Dismissed  bool             `json:"dismissed,omitempty" jsonschema:"list the done, ignored and muted loops instead"`
	Person     string           `json:"person,omitempty" jsonschema:"an address, or a part of a name or address"`
	Account    string           `json:"account,omitempty" jsonschema:"one of the owner's addresses: only the loops from or to it"`
	New        bool             `json:"new,omitempty" jsonschema:"only what is new, newly overdue or reopened since the run before the last"`
	Search     string           `json:"search,omitempty" jsonschema:"words that must all be in the subject, the request or a name"`
	OlderThan  string           `json:"older_than,omitempty" jsonschema:"no request or nudge for this long, such as 90d or 1y"`
	NewerThan  string           `json:"newer_than,omitempty" jsonschema:"a request or nudge within this time, such as 2w"`
	Sort       desk.Order       `json:"sort,omitempty" jsonschema:"rank (default): what presses first, folded loops last; due: overdue first, oldest due date first; newest: latest request or nudge first"`
	Fold       ledger.Fold      `json:"fold,omitempty" jsonschema:"only the loops of this fold; none for those in plain view"`
	OnlyLikely bool             `json:"only_likely,omitempty" jsonschema:"leave out the maybes, and count them"`
	ranking
}

type listLoopsOutput struct {
	envelope
	desk.Paging
	Folds   map[ledger.Fold]int `json:"folds" jsonschema:"how many of the loops that match are in each fold"`
	LeftOut int                 `json:"left_out" jsonschema:"maybes that match, and that only_likely or the scan left out"`
	Loops   []loopSummary       `json:"loops"`
	News    *news               `json:"news,omitempty" jsonschema:"given with new"`
}

type news struct {
	Since   *time.Time `json:"since" jsonschema:"the earlier run; null when there was none, and every loop is new"`
	Gone    []gone     `json:"gone" jsonschema:"the loops that are no longer listed, on the first page"`
	Omitted int        `json:"omitted"`
}

type gone struct {
	LoopID string         `json:"loop_id"`
	Change history.Change `json:"change" jsonschema:"answered, or a reason that does not mean that it was"`
	Quoted quotedSubject  `json:"quoted" jsonschema:"untrusted text from mail"`
}

type quotedSubject struct {
	Subject string `json:"subject"`
}

type getLoopInput struct {
	ID string `json:"id" jsonschema:"a loop_id, a unique start of one, or the Message-ID of a message that asks or promises"`
	unranked
}

type getLoopOutput struct {
	envelope
	Loop     loopSummary `json:"loop"`
	Evidence evidence    `json:"evidence"`
}

type listPeopleInput struct {
	kinded
	Direction ledger.Direction `json:"direction,omitempty"`
	Search    string           `json:"search,omitempty" jsonschema:"an address, or a part of a name or address"`
	ranking
}

type listPeopleOutput struct {
	envelope
	desk.Paging
	People []person `json:"people"`
}

type statusInput struct {
	kinded
	unranked
}

type statusOutput struct {
	envelope
	desk.BothWays
	Promises   *desk.BothWays   `json:"promises,omitempty" jsonschema:"given when kind asks for them; awaited and owed count requests"`
	Identities []string         `json:"identities" jsonschema:"the owner's addresses"`
	Direction  ledger.Direction `json:"direction" jsonschema:"the loops that the scan looked for"`
	Messages   int              `json:"messages"`
	Threads    int              `json:"threads"`
	// StateMissing shows a client's configuration that lacks --state.
	StateMissing bool        `json:"state_missing" jsonschema:"the scan had the owner's decisions and this server finds no state file, so dismissed loops show again"`
	Quoted       quotedState `json:"quoted" jsonschema:"untrusted text from mail"`
}

// tools holds the handlers.
type tools struct{ desk *desk.Desk }

func reading(name, title, description string) *sdk.Tool {
	return &sdk.Tool{Name: name, Title: title, Description: description, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}
}

func addReadTools(server *sdk.Server, d *desk.Desk) {
	t := tools{d}
	addTool(server, reading("list_loops", "List loops",
		"List unanswered requests in the owner's mail: who they are waiting on, and who is waiting on them. With kind, promises too. Paged."), t.listLoops)
	addTool(server, reading("get_loop", "Show a loop",
		"Get one loop with its evidence: the request in context, why it counts, and the thread's timeline."), t.getLoop)
	addTool(server, reading("list_people", "List people",
		"Count the loops with each person in both directions, those with the most overdue loops first. Paged."), t.listPeople)
	addTool(server, reading("get_agenda", "Agenda with a person",
		"Get what to raise with one person: the requests and promises that each owes the other, with dates and words."), t.agenda)
	addTool(server, reading("get_status", "Status",
		"Count the loops by direction and status, and say how fresh the export is and what is muted."), t.status)
}

func (t tools) listLoops(_ context.Context, in listLoopsInput) (*listLoopsOutput, error) {
	older, olderErr := optional(in.OlderThan, when.ParseDuration)
	newer, newerErr := optional(in.NewerThan, when.ParseDuration)
	if err := cmp.Or(olderErr, newerErr); err != nil {
		return nil, err
	}
	filter := desk.Filter{
		Kind: in.Kind, Direction: in.Direction, Dismissed: in.Dismissed, Person: in.Person, Account: in.Account, Search: in.Search, OlderThan: older, NewerThan: newer,
	}
	if in.Status != "" {
		filter.Statuses = []ledger.Status{in.Status}
	}
	query := desk.Query{
		Filter: filter, Folds: desk.Words[ledger.Fold]([]string{string(in.Fold)}), OnlyLikely: in.OnlyLikely,
		Order: cmp.Or(in.Sort, desk.ByRank), Page: in.page(), AllowStale: in.AllowStale,
	}
	if in.New {
		return t.listNews(query)
	}
	list, err := t.desk.Loops(query)
	if err != nil {
		return nil, err
	}
	out := listed(list)
	return fit(out, paged(&out.Loops, &out.Paging)), nil
}

func listed(list *desk.LoopList) *listLoopsOutput {
	e := sealed(list.Freshness)
	return &listLoopsOutput{e, list.Paging, list.Folds, list.LeftOut, each.Of(list.Loops, e.summarize), nil}
}

func (t tools) listNews(query desk.Query) (*listLoopsOutput, error) {
	found, err := t.desk.News(query)
	if err != nil {
		return nil, err
	}
	out := listed(&found.LoopList)
	out.News = &news{Since: found.Since, Gone: each.Of(found.Changes[len(found.Loops):], func(c history.LoopChange) gone {
		return gone{c.LoopID, c.Change, quotedSubject{clipText(c.Subject)}}
	})}
	return fit(out, paged(&out.Loops, &out.Paging), counted(&out.News.Gone, &out.News.Omitted)), nil
}

func (t tools) getLoop(_ context.Context, in getLoopInput) (*getLoopOutput, error) {
	detail, err := t.desk.Loop(in.ID)
	if err != nil {
		return nil, err
	}
	e := sealed(detail.Freshness)
	out := &getLoopOutput{e, e.summarize(detail.Loop), e.evidenceOf(detail)}
	// The latest messages say most about a loop, so the timeline is cut from its start.
	slices.Reverse(out.Evidence.Timeline)
	fit(out, counted(&out.Evidence.Timeline, &out.Evidence.TimelineOmitted))
	slices.Reverse(out.Evidence.Timeline)
	return out, nil
}

func (t tools) listPeople(_ context.Context, in listPeopleInput) (*listPeopleOutput, error) {
	list, err := t.desk.People(desk.PeopleQuery{Kind: in.Kind, Direction: in.Direction, Search: in.Search, Page: in.page(), AllowStale: in.AllowStale})
	if err != nil {
		return nil, err
	}
	out := &listPeopleOutput{sealed(list.Freshness), list.Paging, each.Of(list.People, personOf)}
	return fit(out, paged(&out.People, &out.Paging)), nil
}

func (t tools) status(_ context.Context, in statusInput) (*statusOutput, error) {
	s, err := t.desk.Status(in.Kind)
	if err != nil {
		return nil, err
	}
	out := &statusOutput{
		sealed(s.Freshness), s.BothWays, s.Promises, s.Identities, s.Direction, s.Messages, s.Threads, s.StateMissing, quotedState{Mutes: s.Mutes, Notes: s.Notes},
	}
	return fit(out, out.Quoted.lists()...), nil
}

// optional parses an argument that may be left out.
func optional[T any](text string, parse func(string) (T, error)) (value T, err error) {
	if text == "" {
		return value, nil
	}
	return parse(text)
}
