// Package review lets a model of the owner's choosing say which loops are really
// open. Its verdicts move a loop between likely and maybe, and do nothing else.
package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
)

// Both shelves are by loop ID.
const (
	verdicts store.Shelf[verdict] = "verdicts"
	// exported holds the evidence of each prompt that was handed out, for its answer may come days later.
	exported store.Shelf[uint64] = "exported"
)

// verdict is an answer that was checked against its prompt.
type verdict struct {
	Evidence uint64 `json:"evidence"`
	Model    string `json:"model"`
	// Finding is "" if the answer could not be used.
	Finding finding `json:"finding"`
	// Message is the place in the prompt of the message that has the Words.
	Message int    `json:"message"`
	Words   string `json:"words"`
}

// finding is a verdict in the model's terms.
type finding string

const (
	open    finding = "open"
	settled finding = "settled"
)

// doubts are what each finding but open makes of a loop.
var doubts = map[finding]ledger.DoubtCode{
	settled: ledger.AnsweredElsewhere, "none": ledger.WeakWording, "errand": ledger.Errand, "small_talk": ledger.SmallTalk,
	"lapsed": ledger.Lapsed, "crowd": ledger.Crowd, "automated": ledger.Automated, "someone_else": ledger.SomeoneElse,
}

// laterShown is how many later messages a prompt holds.
const laterShown = 4

// evidence is the mail that a model sees of a loop.
type evidence struct {
	// messages are the one that asks or promises, and then the later ones.
	messages []*mailbox.Message
	sentence string
	// digest changes with any new mail that bears on the loop, shown or not.
	digest uint64
}

func evidenceOf(c scan.Case) evidence {
	asked, sentence := c.Verdict.Asked()
	later, of := c.Verdict.Related(laterShown)
	e, sum := evidence{messages: slices.Insert(later, 0, asked), sentence: sentence}, xxhash.New()
	_, _ = fmt.Fprintln(sum, of, len(c.Loop.Messages), len(c.Loop.Timeline)+c.Loop.TimelineOmitted) // a hash takes any write
	for _, m := range e.messages {
		_, _ = fmt.Fprintln(sum, m.Key())
	}
	e.digest = sum.Sum64()
	return e
}

// Amend returns what applies the stored verdicts to a scan's loops. It calls no model.
func Amend(ctx context.Context, s *store.Store) (func(scan.Case), error) {
	known, err := verdicts.All(ctx, s)
	return func(c scan.Case) {
		if v := known[c.Loop.LoopID]; v.Finding != "" {
			v.apply(c, evidenceOf(c))
		}
	}, err
}

// apply leaves the weighing in charge if the verdict is stale.
func (v verdict) apply(c scan.Case, e evidence) {
	if v.Evidence != e.digest {
		return
	}
	c.Loop.Review, c.Loop.Doubts = &ledger.Review{Model: v.Model, Words: v.Words}, nil
	if v.Finding == settled {
		c.Loop.Doubts = []ledger.Doubt{{Code: doubts[settled], Words: v.Words, Message: c.Evidence(e.messages[v.Message])}}
	} else if v.Finding != open {
		c.Loop.Doubts = []ledger.Doubt{{Code: doubts[v.Finding], Words: v.Words}}
	}
}

// Forget drops every verdict.
func Forget(ctx context.Context, s *store.Store) error {
	return errors.Join(verdicts.Clear(ctx, s), exported.Clear(ctx, s))
}
