package scan

import (
	"time"

	"openloops/internal/base/version"
	"openloops/internal/data/state"
	"openloops/internal/pipeline/loops"
	"openloops/internal/pipeline/mailbox"
	"openloops/report"
)

// Report decides every thread and applies the owner's decisions. The notes are
// about the state file.
func (j *Job) Report(box *mailbox.Mailbox, decisions *state.State) (r *report.Report, notes []string) {
	b := j.newBuilder(box, decisions)
	for thread := range box.Threads() {
		b.add(loops.Decide(thread, &b.rules))
	}
	return b.report, decisions.Apply(b.report, j.AsOf)
}

// builder fills a report thread by thread.
type builder struct {
	box       *mailbox.Mailbox
	rules     loops.Rules
	decisions *state.State
	report    *report.Report
}

func (j *Job) newBuilder(box *mailbox.Mailbox, decisions *state.State) *builder {
	settings := j.Settings
	settings.Identities, settings.IdentitiesInferred = box.Owner.Identities, box.Owner.Inferred
	r := &report.Report{
		SchemaVersion: report.SchemaVersion,
		Tool:          report.Tool{Name: "openloops", Version: version.String()},
		GeneratedAt:   j.AsOf,
		Configuration: settings,
		Sources:       sources(box),
		Warnings:      warnings(box),
		Summary:       report.Summary{Accounts: box.Accounts},
		Freshness:     box.Freshness(),
	}
	for _, gap := range r.Freshness.Gaps {
		// With a whole side missing every request looks unanswered, which no reader of the report may miss.
		if gap.Kind == report.NoSentMail || gap.Kind == report.NoReceivedMail {
			r.Warnings = append(r.Warnings, gap.Description)
		}
	}
	return &builder{box: box, rules: loops.Rules{Configuration: settings, Owner: box.Owner.Names}, decisions: decisions, report: r}
}

// add counts a thread and lists its loops. The state counts those that are listed.
func (b *builder) add(outcome loops.Outcome) {
	r, sum := b.report, &b.report.Summary
	sum.TotalThreads++
	switch loop := outcome.Awaited; {
	case loop == nil && outcome.LastWord == loops.Theirs:
		sum.ClosedByReplyCount++
	case loop == nil && outcome.LastWord == loops.Mine:
		sum.LowSignalCount++
	case loop == nil:
		sum.UnknownDirectionCount++
	case !b.rules.Direction.Includes(report.Awaited):
		sum.OtherDirectionCount++
	case b.isTooOld(loop):
		sum.TooOldCount++
	default:
		r.OpenLoops = append(r.OpenLoops, b.parts(loop, outcome.Steps)...)
	}
	switch loop := outcome.Owed; {
	case loop == nil || !b.rules.Direction.Includes(report.Owed):
	case b.isTooOld(loop):
		sum.OwedTooOldCount++
	default:
		r.OwedLoops = append(r.OwedLoops, b.parts(loop, outcome.Steps)...)
	}
}

func (b *builder) isTooOld(loop *loops.Loop) bool {
	limit := time.Duration(b.rules.MaxAgeSeconds) * time.Second
	return limit > 0 && b.report.GeneratedAt.Sub(loop.LastAsked()) > limit
}

// parts describes a loop, or its two parts when the asker has asked again since
// the owner marked it done.
func (b *builder) parts(loop *loops.Loop, steps []loops.Step) []report.Loop {
	whole := b.describe(loop, steps)
	if n := b.decisions.DoneThrough(&whole); n >= 0 {
		if done, rest := loop.SplitAfter(n); rest != nil {
			return []report.Loop{b.describe(done, steps), b.describe(rest, steps)}
		}
	}
	return []report.Loop{whole}
}
