package review

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"openloops/internal/base/safetext"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/rank"
	"openloops/internal/pipeline/scan"
	"openloops/parser"
)

// Question is the prompt about one loop.
type Question struct {
	LoopID string `json:"loop_id"`
	Prompt string `json:"prompt"`

	kind ledger.Kind
	evidence
	// shown is what the prompt quotes of each message.
	shown []string
}

// Size counts the characters of prompts.
func Size(questions ...*Question) (n int) {
	for _, q := range questions {
		n += utf8.RuneCountInString(q.Prompt)
	}
	return n
}

// Docket is the loops of the stored mail that a review could move.
type Docket struct {
	store *store.Store
	mail  *store.Snapshot
	today time.Time
	byID  map[string]*Question
	// pending have no verdict on their present evidence, and are in rank order.
	pending []*Question
}

// Open decides the stored mail as the job says, and writes nothing.
func Open(ctx context.Context, s *store.Store, job scan.Job, statePath string) (*Docket, error) {
	known, err := verdicts.All(ctx, s)
	if err != nil {
		return nil, err
	}
	d, cases := &Docket{store: s, today: job.AsOf, byID: map[string]*Question{}}, map[string]scan.Case{}
	if d.mail, err = s.Snapshot(ctx, job.AsOf, job.Settings.Identities); err != nil {
		return nil, err
	}
	job.Stored = func(context.Context, *scan.Job) (*mailbox.Mailbox, error) { return d.mail.Mailbox, nil }
	job.Amend = func(c scan.Case) { cases[c.Loop.LoopID] = c }
	job.Settings.OnlyLikely = false
	prepared, err := job.Prepare(ctx, statePath)
	if err != nil {
		return nil, err
	}
	r, _ := prepared.Report()
	var unusable []*Question
	for _, loop := range rank.Ordered(ledger.All(r), job.AsOf) {
		c, weighed := cases[loop.LoopID]
		if !weighed || isDecided(loop) {
			continue
		}
		q := &Question{LoopID: loop.LoopID, kind: loop.Kind, evidence: evidenceOf(c)}
		switch d.byID[q.LoopID] = q; {
		case known[q.LoopID].Evidence != q.digest:
			d.pending = append(d.pending, q)
		case known[q.LoopID].Finding == "":
			unusable = append(unusable, q) // last, so that they cannot use up every run
		}
	}
	d.pending = append(d.pending, unusable...)
	return d, nil
}

// isDecided reports whether no verdict could change what the owner sees of a loop.
func isDecided(l *ledger.Loop) bool {
	return ledger.Dismissed(l.Status) || l.Status == ledger.LooksKept || ledger.Vouched(l)
}

// Limits bound one run.
type Limits struct{ Loops, Characters int }

// Next returns the first questions that have no answer, and how many it leaves for later.
func (d *Docket) Next(ctx context.Context, most Limits) (next []*Question, left int, err error) {
	next = d.pending[:min(len(d.pending), most.Loops)]
	if err := d.write(ctx, next); err != nil {
		return nil, 0, err
	}
	for i, q := range next {
		if most.Characters -= Size(q); most.Characters < 0 {
			next = next[:i]
			break
		}
	}
	return next, len(d.pending) - len(next), nil
}

// write gives each question its prompt.
func (d *Docket) write(ctx context.Context, questions []*Question) error {
	var wanted []*mailbox.Message
	for _, q := range questions {
		if q.Prompt == "" {
			wanted = append(wanted, q.messages...)
		}
	}
	texts := map[*mailbox.Message]text{}
	err := d.mail.Texts(ctx, wanted, func(m *mailbox.Message, parsed *parser.Message) { texts[m] = textOf(parsed) })
	for _, q := range questions {
		if q.Prompt == "" && err == nil {
			q.compose(d.today, texts)
		}
	}
	return err
}

// HandOut notes that these questions are to be answered elsewhere.
func (d *Docket) HandOut(ctx context.Context, questions []*Question) error {
	notes := make([]store.Note[uint64], len(questions))
	for i, q := range questions {
		notes[i] = store.Note[uint64]{Name: q.LoopID, Source: d.mail.SourceOf(q.messages[0]), Value: q.digest}
	}
	return exported.Put(ctx, d.store, notes...)
}

// Answer is a model's reply to the prompt about a loop.
type Answer struct {
	LoopID string `json:"loop_id"`
	Answer string `json:"answer" jsonschema:"the reply to the prompt, as text"`
}

// Dropped is an answer that could not be used.
type Dropped struct {
	LoopID string `json:"loop_id"`
	Why    string `json:"why"`
}

// Unnamed stands for a model whose name was not given.
const Unnamed = "your assistant"

// Import keeps the answers to questions that were handed out.
func (d *Docket) Import(ctx context.Context, model string, answers []Answer) ([]Dropped, error) {
	seen, err := exported.All(ctx, d.store)
	if err != nil {
		return nil, err
	}
	var dropped []Dropped
	answers = slices.DeleteFunc(slices.Clone(answers), func(a Answer) bool {
		switch q := d.byID[a.LoopID]; {
		case q == nil:
			dropped = append(dropped, Dropped{a.LoopID, "no such loop is open and undecided"})
		case seen[a.LoopID] != 0 && seen[a.LoopID] != q.digest:
			dropped = append(dropped, Dropped{a.LoopID, "mail has come since its prompt was written"})
		default:
			return false
		}
		return true
	})
	unusable, err := d.keep(ctx, model, answers...)
	return append(dropped, unusable...), err
}

// keep checks answers to known questions, and stores all or none.
func (d *Docket) keep(ctx context.Context, model string, answers ...Answer) (dropped []Dropped, err error) {
	questions := make([]*Question, len(answers))
	for i, a := range answers {
		questions[i] = d.byID[a.LoopID]
	}
	if err := d.write(ctx, questions); err != nil {
		return nil, err
	}
	var failures, notes []store.Note[verdict]
	for i, q := range questions {
		v, why := q.check(answers[i].Answer)
		v.Evidence, v.Model = q.digest, safetext.Line(model)
		// It quotes that source, and so must go when the source is removed.
		note := store.Note[verdict]{Name: q.LoopID, Source: d.mail.SourceOf(q.messages[v.Message]), Value: v}
		if why == nil {
			notes = append(notes, note)
		} else if dropped = append(dropped, Dropped{q.LoopID, why.Error()}); slices.Contains(d.pending, q) {
			failures = append(failures, note)
		}
	}
	return dropped, verdicts.Put(ctx, d.store, append(failures, notes...)...)
}

// mostFailures in a row are taken to mean that the server is down.
const mostFailures = 3

// Ask puts each question to a server. It stores each verdict as it comes, and
// then calls asked, with why it was dropped if it was.
func (d *Docket) Ask(ctx context.Context, server *Server, questions []*Question, asked func(...Dropped)) error {
	failures := 0
	for i, q := range questions {
		reply, err := server.complete(ctx, q.Prompt)
		if isOfOnePrompt(err) {
			// Like a malformed answer, it puts the loop last, where it cannot stop every run.
			if _, err := d.keep(ctx, server.Model, Answer{LoopID: q.LoopID}); err != nil {
				return err
			}
			if failures++; failures < mostFailures && i+1 < len(questions) {
				asked(Dropped{q.LoopID, err.Error()})
				continue
			}
		}
		if err != nil {
			return server.explain(err)
		}
		// What has been paid for is kept, even if the owner has just interrupted.
		dropped, err := d.keep(context.WithoutCancel(ctx), server.Model, Answer{q.LoopID, reply})
		if err != nil {
			return err
		}
		failures = 0
		asked(dropped...)
	}
	return nil
}
