package cli

import (
	"context"

	"github.com/spf13/cobra"

	"openloops/internal/data/history"
	"openloops/internal/data/home"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/outside/review"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
	"openloops/internal/ui/mcp"
	"openloops/report"
)

// withStore is inHome without the lock, which a slow model would keep from updates.
func (a *app) withStore(ctx context.Context, f *updateFlags, do func(home.Home, *store.Store) error) error {
	h, s, err := f.open(ctx, false)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }() // all that matters has been committed
	if err := f.needMail(ctx, h, s); err != nil {
		return err
	}
	if f.homeState == "" {
		if _, err := f.recall(h); err != nil {
			return err
		}
		if last, err := report.Load(f.outputDir()); err == nil {
			f.follow(last)
		}
	}
	return do(h, s)
}

// follow takes from the last report what its update was given, and the home does not remember.
func (f *updateFlags) follow(last *ledger.Report) {
	if last.Configuration.AsOfGiven && f.asOf.IsZero() {
		f.asOf = last.GeneratedAt
	}
	if !last.Configuration.IdentitiesInferred && f.identities == nil { // they came from its environment
		f.identities = last.Configuration.Identities
	}
}

func (a *app) withDocket(ctx context.Context, f *updateFlags, do func(*review.Docket) error) error {
	return a.withStore(ctx, f, func(_ home.Home, s *store.Store) error {
		job, err := a.job(nil, &f.mailFlags)
		if err != nil {
			return err
		}
		d, err := review.Open(ctx, s, *job, f.statePath())
		if err != nil {
			return err
		}
		return do(d)
	})
}

func (a *app) withQuestions(ctx context.Context, f *updateFlags, most review.Limits, do func(d *review.Docket, questions []*review.Question, left int) error) error {
	return a.withDocket(ctx, f, func(d *review.Docket) error {
		questions, left, err := d.Next(ctx, most)
		if err != nil {
			return err
		}
		return do(d, questions, left)
	})
}

// republish writes the home's report from what is stored. It reads no source, and keeps what `list --new` compares with.
func (a *app) republish(ctx context.Context, f *updateFlags) (r *ledger.Report, err error) {
	err = a.withStore(ctx, f, func(_ home.Home, s *store.Store) error {
		unlock, err := s.Lock(ctx, func() { a.notef("Waiting for an update to finish.") })
		if err != nil {
			return err
		}
		defer unlock()
		f.readFrom(s)
		if _, r, err = a.decide(ctx, nil, &f.scanFlags); err != nil {
			return err
		}
		return a.publish(ctx, r, history.BaselineIn(f.outputDir()), &f.scanFlags)
	})
	return r, err
}

// readFrom makes a scan take its mail, and the verdicts on it, from a store.
func (f *mailFlags) readFrom(s *store.Store) {
	f.stored = func(ctx context.Context, job *scan.Job) (_ *mailbox.Mailbox, err error) {
		if job.Amend, err = review.Amend(ctx, s); err != nil {
			return nil, err
		}
		return s.Mailbox(ctx, job.AsOf, job.Settings.Identities)
	}
}

// homeReviewer is review's --export and --import, for MCP.
type homeReviewer struct {
	*app
	place *deskFlags
}

// reviewer is nil unless the desk is a home's.
func (a *app) reviewer(f *deskFlags) mcp.Reviewer {
	if f.inHome == "" {
		return nil
	}
	return homeReviewer{a, f}
}

// flags are new for each call, as the home's settings may have changed.
func (r homeReviewer) flags() *updateFlags {
	f := new(updateFlags)
	f.register(new(cobra.Command))
	f.dir, f.output, f.state = string(r.place.inHome), r.place.report, r.place.state
	return f
}

func (r homeReviewer) Docket(ctx context.Context, do func(*review.Docket) error) error {
	return r.withDocket(ctx, r.flags(), do)
}

func (r homeReviewer) Publish(ctx context.Context) error {
	_, err := r.republish(ctx, r.flags())
	return err
}
