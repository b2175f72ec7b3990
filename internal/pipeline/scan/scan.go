// Package scan runs the pipeline: it reads exports into a mailbox, decides each
// thread, and describes the result as a report.
package scan

import (
	"context"
	"os"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/mailaddr"
	"openloops/internal/base/shell"
	"openloops/internal/data/state"
	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// Job is what to scan, and how.
type Job struct {
	Inputs  []string
	Reading parser.Options
	AsOf    time.Time
	// Settings has no identities when the owner is to be inferred.
	Settings ledger.Configuration
	// Stored, if set, gives the mail in place of Inputs.
	Stored func(context.Context, *Job) (*mailbox.Mailbox, error)
	// Amend, if set, may change each loop that was weighed, before the owner's decisions apply.
	Amend func(Case)
}

// Read makes one mailbox of the inputs.
func (j *Job) Read(ctx context.Context) (*mailbox.Mailbox, error) {
	if j.Stored != nil {
		return j.Stored(ctx, j)
	}
	collector := mailbox.NewCollector(j.AsOf)
	inventory, err := parser.Read(ctx, j.Inputs, j.Reading, func(m *parser.Message) {
		r := record.Of(m, record.PlaceOf(m.Location, j.Inputs), model.Learned())
		collector.Add(&r)
	})
	if err != nil {
		return nil, err
	}
	return collector.Finish(j.Inputs, inventory, j.Settings.Identities), nil
}

// Scan is a job that has been read, and is ready to be decided.
type Scan struct {
	*Job
	Box       *mailbox.Mailbox
	Decisions *state.State
}

// Prepare reads the state file, so that a slip in it is reported before a long
// read, then the inputs, and then what has been decided meanwhile.
func (j *Job) Prepare(ctx context.Context, statePath string) (*Scan, error) {
	decisions, err := state.Load(statePath)
	if err != nil {
		return nil, err
	}
	box, err := j.Read(ctx)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(statePath); err == nil && info.Mode().IsRegular() { // a pipe can be read only once
		if decisions, err = decisions.Reload(statePath); err != nil {
			return nil, err
		}
	}
	return &Scan{j, box, decisions}, Obstacle(box)
}

// Obstacle returns what keeps a mailbox from being scanned, or nil.
func Obstacle(box *mailbox.Mailbox) error {
	accounts := box.Accounts
	if accounts.MessagesFound == accounts.SkippedCount {
		cause := "none of the mail could be read"
		if found := problems(box); len(found) > 0 {
			cause += ": " + found[0].Text
		}
		return fault.New("%s", cause).Try("export the mail again; `openloops doctor` lists each problem")
	}
	for _, identity := range box.Owner.Identities {
		if !box.Owner.Inferred && mailaddr.IsOdd(identity) && !box.Owner.Uses(identity) {
			return mailaddr.NotAnAddress(identity)
		}
	}
	if len(box.Owner.Identities) > 0 {
		return nil
	}
	if accounts.TotalMessages == 0 && accounts.AfterAsOfCount > 0 {
		return fault.New("all the mail is dated after the as-of time").Try("a later --as-of")
	}
	if identity, name := box.MissingFromChat(); identity != "" && len(box.Mail()) == 0 {
		return fault.New("cannot tell which messages are yours: a Slack export does not say").
			Try("--identity %s if you are %s; your own ID is under Copy member ID in your Slack profile, and your address there will do too", shell.Quote(identity), name)
	}
	unknown := fault.New("cannot tell which messages are yours: no mail in a Sent label or folder")
	address, received, sent := box.LikeliestOwner()
	if address == "" {
		return unknown.Try("--identity YOUR@ADDRESS")
	}
	return unknown.Try("--identity %s   (To: on %d and From: on %d of %d messages)", shell.Quote(address), received, sent, accounts.TotalMessages)
}

func place(box *mailbox.Mailbox, at record.Place) string { return ledger.Whereabouts(box.Locate(at)) }

func sources(box *mailbox.Mailbox) []ledger.Source {
	return each.Of(box.Sources, func(s parser.Source) ledger.Source {
		return ledger.Source{Name: s.Name, Kind: s.Kind, Size: s.Size, SHA256: s.SHA256}
	})
}
