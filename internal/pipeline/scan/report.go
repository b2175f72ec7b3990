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
	found := openIn(s.Box, &b.rules, func(outcome loops.Outcome) []*loops.Loop {
		b.count(outcome)
		b.noteAnswers(outcome)
		return b.apart(outcome)
	})
	b.add(found, weigh.All(s.Box, found, s.AsOf, weigh.Learned()))
	return b.report, b.finish()
}

// Loops returns the requests that are open and then the promises, and calls visit
// with each thread on the way.
func Loops(box *mailbox.Mailbox, rules *loops.Rules, visit func(loops.Outcome)) []*loops.Loop {
	return openIn(box, rules, func(outcome loops.Outcome) []*loops.Loop {
		visit(outcome)
		return outcome.Loops
	})
}

// openIn is Loops, with the requests that take makes of each thread.
func openIn(box *mailbox.Mailbox, rules *loops.Rules, take func(loops.Outcome) []*loops.Loop) (found []*loops.Loop) {
	promises := promise.Finder{Rules: rules}
	for thread := range box.Threads() {
		outcome := loops.Decide(thread, rules)
		found = append(found, take(outcome)...)
		promises.Add(outcome.Steps)
	}
	return append(found, promises.Loops()...)
}

// builder fills a report thread by thread.
type builder struct {
	box       *mailbox.Mailbox
	rules     loops.Rules
	decisions *state.State
	amend     func(Case)
	report    *ledger.Report
	found     []*ledger.Loop
	notes     []string
	// threadOf holds the whole thread of a loop that was set apart.
	threadOf map[*loops.Loop][]loops.Step
}

func (s *Scan) newBuilder() *builder {
	box, decisions, settings := s.Box, s.Decisions, s.Settings
	settings.Identities, settings.IdentitiesInferred = box.Owner.Identities, box.Owner.Inferred
	zone := zoneOf(box, settings)
	settings.Timezone = cmp.Or(settings.Timezone, zone.String())
	r := &ledger.Report{
		SchemaVersion: ledger.SchemaVersion,
		Tool:          ledger.Tool{Name: "openloops", Version: version.String()},
		GeneratedAt:   s.AsOf,
		Configuration: settings,
		MainIdentity:  mainIdentity(box),
		Sources:       sources(box),
		Summary:       ledger.Summary{Accounts: box.Accounts},
		Freshness:     box.Freshness(s.AsOf, settings, zone),
	}
	r.Problems = append(problems(box), missingSides(r.Freshness.Gaps)...)
	r.Warnings = texts(r.Problems)
	b := &builder{box: box, rules: loops.Rules{Configuration: settings, Owner: box.Owner.Names}, decisions: decisions, amend: s.Amend, report: r}
	b.threadOf = map[*loops.Loop][]loops.Step{}
	b.rules.Reminded, b.notes = s.reminded(zone)
	if !decisions.Empty() {
		b.rules.IsDone = func(side ledger.Side, m *mailbox.Message) bool {
			return decisions.IsDone(side, reference(box, m), m.At())
		}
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
	// A summary counts a thread once each way, and by a listed loop if it has one.
	type thread struct {
		first *mailbox.Message
		side  ledger.Side
	}
	leftOut := map[thread]*int{}
	for i, loop := range found {
		steps, _ := b.inThread(loop)
		key := thread{steps[0].Message, loop.Side}
		if loop.Kind == ledger.Promise {
			key.first = loop.Anchor()
		}
		if !loop.RemindBy.IsZero() {
			verdicts[i] = weigh.Verdict{} // the owner has said that it is real
		}
		// The done part of a loop goes where its later part does.
		latest := cmp.Or(loop.Rest, loop)
		switch count := b.leftOut(latest); {
		case verdicts[i].Void:
		case count == nil:
			described := b.describe(loop, &verdicts[i])
			if b.amend != nil && verdicts[i].Weighed() {
				b.amend(Case{described, &verdicts[i], b})
			}
			b.found, leftOut[key] = append(b.found, described), new(int)
		case leftOut[key] == nil:
			leftOut[key] = count
		}
	}
	for _, count := range leftOut {
		*count++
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
	return append(notes, b.notes...)
}

// isTooOld counts from the end of a stated deadline or of a snooze, if that is later than the last request.
func (b *builder) isTooOld(loop *loops.Loop) bool {
	past := func(t time.Time) bool { return ledger.PastMaxAge(t, b.report.GeneratedAt, b.rules.Configuration) }
	if !past(loop.LastAsked()) || !loop.RemindBy.IsZero() {
		return false
	}
	if schedule := loop.Schedule(&b.rules); schedule.Deadline != nil && !past(schedule.Due) {
		return false
	}
	return !b.decisions.HasSnoozes() || past(b.decisions.SnoozeEnd(b.describe(loop, &weigh.Verdict{})))
}
