package desk

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
)

// Freshness says how far an answer can be trusted. Every result carries it.
type Freshness struct {
	ledger.Freshness
	// AsOf is the instant that ages and statuses are measured at: now, unless the scan fixed it.
	AsOf              time.Time `json:"as_of"`
	AsOfGiven         bool      `json:"as_of_given"`
	ScannedAt         time.Time `json:"scanned_at"`
	StaleAfterSeconds int64     `json:"stale_after_seconds"`
	// Timezone is the owner's, in which a time is given its day: a name, an offset, or "" in a report of 1.0.0.
	Timezone string `json:"timezone"`
	// Incomplete is true when the scan skipped or cut some mail.
	Incomplete bool `json:"incomplete"`
	// Why and Refresh are sentences for the owner, set only when Stale.
	Why     string `json:"why,omitempty"`
	Refresh string `json:"refresh,omitempty"`
}

func (v *view) freshness() Freshness {
	f := Freshness{
		Freshness: v.Freshness, AsOf: v.now, AsOfGiven: v.Configuration.AsOfGiven, ScannedAt: v.GeneratedAt,
		StaleAfterSeconds: v.Configuration.StaleAfterSeconds, Timezone: v.Configuration.Timezone, Incomplete: v.Summary.Incomplete(),
	}
	if f.Stale {
		f.Why = fmt.Sprintf("its newest mail, of %s, is %s old, so it lacks any answer sent since",
			f.NewestMessageAt.In(f.Zone()).Format(time.DateOnly), when.Age(v.now.Sub(*f.NewestMessageAt)))
		if f.Refresh = "export your mail again and run openloops scan on it"; v.home != nil {
			f.Refresh = fmt.Sprintf("sync your mail and run %s, or export it again and run %s", v.home.Command("update"), v.home.Command("open", "EXPORT"))
		}
	}
	return f
}

// Zone is the owner's.
func (f Freshness) Zone() *time.Location { return ledger.Zone(f.Timezone) }

func (f Freshness) refusal() error {
	return fault.New("%w: %s", ErrStale, f.Why).Try("%s, or --allow-stale to look anyway", f.Refresh)
}

// Counts are the loops of one side by status.
type Counts struct {
	Overdue   int `json:"overdue"`
	Open      int `json:"open"`
	Snoozed   int `json:"snoozed"`
	LooksKept int `json:"looks_kept,omitempty"`
	Recent    int `json:"recent"`
	Dismissed int `json:"dismissed"`
	// LeftOut are the maybes that the scan left out, and Maybe those among Overdue and Open.
	LeftOut int `json:"left_out"`
	Maybe   int `json:"maybe"`
}

func (c *Counts) add(v *view, loop *ledger.Loop) {
	if v.leftOut(loop) {
		c.LeftOut++
		return
	}
	*[]*int{&c.Overdue, &c.Open, &c.Snoozed, &c.LooksKept, &c.Recent, &c.Dismissed}[ledger.Tier(loop.Status)]++
	if loop.Fold == ledger.FoldMaybe {
		c.Maybe++
	}
}

// BothWays are the counts of one kind.
type BothWays struct {
	Awaited Counts `json:"awaited"`
	Owed    Counts `json:"owed"`
}

// Status is the desk at a glance. It is given for a stale export too.
type Status struct {
	// BothWays counts the requests. Promises is nil unless they were asked for.
	BothWays
	Promises *BothWays `json:"promises,omitempty"`
	// Lead is the side of the loop that ranks first, or "" if none is listed.
	Lead       string   `json:"lead"`
	Identities []string `json:"identities"`
	// Direction is what the scan looked for.
	Direction ledger.Direction `json:"direction"`
	Messages  int              `json:"messages"`
	Threads   int              `json:"threads"`
	Mutes     []state.Mute     `json:"mutes"`
	// StateMissing is true when the scan had decisions and there is no state file now.
	StateMissing bool `json:"state_missing"`
	// Notes name what in the state file has no effect.
	Notes     []string  `json:"notes"`
	Freshness Freshness `json:"freshness"`
	// Update is nil unless the report is a home's.
	Update *Updating `json:"update,omitempty"`
	// Revision changes when a scan, a decision or the clock changes any list.
	Revision string `json:"revision"`
}

// Of returns a side's counts, which are zero for a kind that was not asked for.
func (s *Status) Of(side ledger.Side) *Counts {
	kind := &s.BothWays
	if side.Kind == ledger.Promise {
		kind = cmp.Or(s.Promises, new(BothWays))
	}
	if side.Direction == ledger.Owed {
		return &kind.Owed
	}
	return &kind.Awaited
}

// Status counts the requests, and the promises if kind asks for them, and says how fresh they are.
func (d *Desk) Status(kind ledger.Kind) (*Status, error) {
	update := d.updater.now() // first, so that one that has ended goes with its report
	v, err := d.look()
	if err = cmp.Or(err, checkKind(kind)); err != nil {
		return nil, err
	}
	s := &Status{
		Identities: v.Configuration.Identities, Direction: v.Configuration.Direction,
		Messages: v.Summary.TotalMessages, Threads: v.Summary.TotalThreads,
		Mutes: v.state.Mutes(), StateMissing: v.scanHadState && !v.state.Exists(),
		Notes: append([]string{}, v.notes...), Freshness: v.freshness(),
	}
	if includes(kind, ledger.Promise) {
		s.Promises = new(BothWays)
	}
	ranked := rank.Ordered(ledger.Shown(&v.Report), v.now)
	if at := slices.IndexFunc(ranked, func(loop *ledger.Loop) bool { return includes(kind, loop.Kind) }); at >= 0 {
		s.Lead = ledger.SideOf(ranked[at]).String()
	}
	hash := fnv.New64a()
	for loop := range ledger.All(&v.Report) {
		s.Of(ledger.SideOf(loop)).add(v, loop)
		_, _ = io.WriteString(hash, loop.LoopID+string(loop.Status)+string(loop.Certainty))
	}
	if d.HasHome() {
		s.Update = &update
		_, _ = fmt.Fprint(hash, update)
	}
	s.Revision = fmt.Sprintf("%d-%x-%t", v.revision, hash.Sum64(), v.Freshness.Stale)
	return s, nil
}
