package mcp

import (
	"context"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

type agendaInput struct {
	Person     string `json:"person" jsonschema:"an address, a name, or a part of one that fits nobody else"`
	AllowStale bool   `json:"allow_stale,omitempty" jsonschema:"answer even though the export is stale"`
}

type agendaOutput struct {
	envelope
	Person    person        `json:"person"`
	Owed      []loopSummary `json:"owed" jsonschema:"what the owner owes this person"`
	Awaited   []loopSummary `json:"awaited" jsonschema:"what this person owes the owner"`
	LooksKept []loopSummary `json:"looks_kept" jsonschema:"promises that a later message seems to keep"`
	Maybe     []loopSummary `json:"maybe" jsonschema:"loops that may not be open"`
	Omitted   int           `json:"omitted" jsonschema:"loops past the first 25 of a list, or past the size of an answer; list_loops with person and kind pages through them"`
}

func (t tools) agenda(_ context.Context, in agendaInput) (*agendaOutput, error) {
	a, err := t.desk.Agenda(in.Person, in.AllowStale)
	if err != nil {
		return nil, err
	}
	out := &agendaOutput{envelope: sealed(a.Freshness), Person: personOf(a.Person)}
	some := func(loops []ledger.Loop) []loopSummary {
		out.Omitted += max(len(loops)-defaultLimit, 0)
		return each.Of(first(loops, defaultLimit), out.summarize)
	}
	out.Owed, out.Awaited, out.LooksKept, out.Maybe = some(a.Owed), some(a.Awaited), some(a.LooksKept), some(a.Maybe)
	return fit(out, counted(&out.Owed, &out.Omitted), counted(&out.Awaited, &out.Omitted),
		counted(&out.LooksKept, &out.Omitted), counted(&out.Maybe, &out.Omitted)), nil
}
