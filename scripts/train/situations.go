package main

import (
	"slices"

	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/internal/pipeline/scan"
	"openloops/internal/pipeline/weigh"
	"openloops/parser"
	"openloops/signals"
)

// situation is a loop that the rules found in a set, with its labels.
type situation struct {
	loop    *loops.Loop
	verdict *weigh.Verdict
	// ids are the Message-IDs of its asker's messages and their copies.
	ids []string
	// truth is "open", "settled", "unsure", or why it is no loop; "" if it has no label.
	truth, settledBy string
}

// scanned is a set as a scan finds it.
type scanned struct {
	*set
	box        *mailbox.Mailbox
	situations []*situation
}

// scan reads a set with a model that has not learned from it.
func (s *set) scan(with *model.Model, weights weigh.Weights) *scanned {
	collector := mailbox.NewCollector(s.until)
	for _, m := range s.messages {
		collector.Add(new(record.Of(m, record.Place{Path: m.Location.Path}, with)))
	}
	out := &scanned{set: s, box: collector.Finish(nil, parser.Inventory{}, s.owner)}
	rules := &loops.Rules{Configuration: ledger.Configuration{RequestThreshold: signals.DefaultThreshold}, Owner: out.box.Owner.Names}
	found := scan.Loops(out.box, rules, func(loops.Outcome) {})
	verdicts := weigh.All(out.box, found, s.until, weights)
	for i, loop := range found {
		if verdicts[i].Weighed() {
			out.situations = append(out.situations, s.situation(loop, &verdicts[i]))
		}
	}
	return out
}

func idsOf(m *mailbox.Message) []string { return append(m.CopyIDs(), m.ID) }

// truthOf is a label's word for one kind of loop.
func (l label) truthOf(kind ledger.Kind) (truth, settledBy string) {
	switch {
	case kind == ledger.Request:
		return l.kind, l.settledBy
	case l.promise == "kept":
		return "settled", l.keptBy
	}
	return l.promise, ""
}

// situation takes a loop to be open if any of its messages is.
func (s *set) situation(loop *loops.Loop, verdict *weigh.Verdict) *situation {
	at := &situation{loop: loop, verdict: verdict}
	for _, position := range loop.Positions() {
		at.ids = append(at.ids, idsOf(loop.Steps[position].Message)...)
	}
	precedence := []string{"settled", "unsure", "open"}
	for _, id := range at.ids {
		truth, settledBy := s.labels[id].truthOf(loop.Kind)
		if at.truth == "" || slices.Index(precedence, truth) > slices.Index(precedence, at.truth) {
			at.truth, at.settledBy = truth, settledBy
		}
	}
	return at
}
