package scan

import (
	"cmp"
	"time"

	"openloops/internal/base/version"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/promise"
	"openloops/internal/pipeline/rank"
	"openloops/internal/pipeline/weigh"
)

// Report decides every thread and applies the owner's decisions. The notes are
// about the state file.
func (s *Scan) Report() (r *ledger.Report, notes []string) {
	b := s.newBuilder()
	found := Loops(s.Box, &b.rules, b.count)
	b.add(found, weigh.All(s.Box, found, s.AsOf, weigh.Learned()))
	return b.report, b.finish()
}

// Loops returns the requests that are open and then the promises, and calls visit
// with each thread on the way.
func Loops(box *mailbox.Mailbox, rules *loops.Rules, visit func(loops.Outcome)) (found []*loops.Loop) {
	promises := promise.Finder{Rules: rules}
	for thread := range box.Threads() {
		outcome := loops.Decide(thread, rules)
		visit(outcome)
		promises.Add(outcome.Steps)
		found = append(found, outcome.Loops...)
	}
	return append(found, promises.Loops()...)
}

// builder fills a report thread by thread.
type builder struct {
	box       *mailbox.Mailbox
	rules     loops.Rules
	decisions *state.State
	report    *ledger.Report
	found     []*ledger.Loop
}

func (s *Scan) newBuilder() *builder {
	box, decisions, settings := s.Box, s.Decisions, s.Settings
	settings.Identities, settings.IdentitiesInferred = box.Owner.Identities, box.Owner.Inferred
	r := &ledger.Report{
		SchemaVersion: ledger.SchemaVersion,
		Tool:          ledger.Tool{Name: "openloops", Version: version.String()},
		GeneratedAt:   s.AsOf,
		Configuration: settings,
		Sources:       sources(box),
		Summary:       ledger.Summary{Accounts: box.Accounts},
		Freshness:     box.Freshness(s.AsOf, settings),
	}
	r.Problems = append(problems(box), missingSides(r.Freshness.Gaps)...)
	r.Warnings = texts(r.Problems)
	b := &builder{box: box, rules: loops.Rules{Configuration: settings, Owner: box.Owner.Names}, decisions: decisions, report: r}
	if !decisions.Empty() {
		b.rules.IsDone = func(side ledger.Side, m *mailbox.Message) bool { return decisions.IsDone(side, reference(m), m.At()) }
	}
	return b
}

// count counts a thread by its awaited side, unless that has a loop, which is counted when it is filed.
func (b *builder) count(outcome loops.Outcome) {
	sum := &b.report.Summary
	sum.TotalThreads++
	switch {
	case len(outcome.Loops) > 0 && outcome.Loops[0].Direction == ledger.Awaited:
	case outcome.LastWord == loops.Theirs:
		sum.ClosedByReplyCount++
	case outcome.LastWord == loops.Mine:
		sum.LowSignalCount++
	default:
		sum.UnknownDirectionCount++
	}
}

// add describes the loops, but for those that the settings leave out.
func (b *builder) add(found []*loops.Loop, verdicts []weigh.Verdict) {
	for i, loop := range found {
		// The done part of a loop goes where its later part does.
		latest := cmp.Or(loop.Rest, loop)
		switch count := b.leftOut(latest); {
		case verdicts[i].Void:
		case count == nil:
			b.found = append(b.found, b.describe(loop, &verdicts[i]))
		case loop == latest:
			*count++
		}
	}
}

// leftOut returns the count for a loop that the settings leave out, or else nil.
func (b *builder) leftOut(loop *loops.Loop) *int {
	sum, owed := &b.report.Summary, loop.Direction == ledger.Owed
	switch wanted := b.rules.Direction.Includes(loop.Direction); {
	case wanted && !b.isTooOld(loop):
		return nil
	case wanted && loop.Kind == ledger.Promise:
		return &sum.Promises.TooOld
	case !wanted && owed, loop.Kind == ledger.Promise:
		return new(int) // the summary has none for these
	case !wanted:
		return &sum.OtherDirectionCount
	case owed:
		return &sum.OwedTooOldCount
	}
	return &sum.TooOldCount
}

// finish applies the owner's decisions and the folds.
func (b *builder) finish() (notes []string) {
	notes = b.decisions.File(b.report, b.found, b.report.GeneratedAt)
	rank.Fold(b.report, b.report.GeneratedAt)
	return notes
}

func (b *builder) isTooOld(loop *loops.Loop) bool {
	limit := time.Duration(b.rules.MaxAgeSeconds) * time.Second
	return limit > 0 && b.report.GeneratedAt.Sub(loop.LastAsked()) > limit
}
