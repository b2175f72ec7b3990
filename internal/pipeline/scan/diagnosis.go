package scan

import (
	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"time"
)

// Diagnosis says what an export holds and whether a scan of it will work.
// Its lists are never null in JSON.
type Diagnosis struct {
	Sources            []ledger.Source  `json:"sources"`
	Summary            ledger.Accounts  `json:"summary"`
	Identities         []string         `json:"identities"`
	IdentitiesInferred bool             `json:"identities_inferred"`
	SentCount          int              `json:"sent_count"`
	Freshness          ledger.Freshness `json:"freshness"`
	Warnings           []string         `json:"warnings"`
	// Ready is true when a scan will work. If not, Obstacle says why and Try what to do.
	Ready    bool   `json:"ready"`
	Obstacle string `json:"obstacle,omitempty"`
	Try      string `json:"try,omitempty"`
	// Zone is the owner's, for the days that are printed.
	Zone *time.Location `json:"-"`
}

// Diagnose describes a mailbox without deciding its threads.
func (j *Job) Diagnose(box *mailbox.Mailbox) Diagnosis {
	zone := zoneOf(box, j.Settings)
	d := Diagnosis{
		Zone:               zone,
		Sources:            sources(box),
		Summary:            box.Accounts,
		Identities:         append([]string{}, box.Owner.Identities...),
		IdentitiesInferred: box.Owner.Inferred,
		Freshness:          box.Freshness(j.AsOf, j.Settings, zone),
		Warnings:           append([]string{}, texts(problems(box))...),
		Ready:              true,
	}
	d.Freshness.Gaps = append([]ledger.Gap{}, d.Freshness.Gaps...)
	for i, gap := range d.Freshness.Gaps {
		if gap.From != nil { // times are given in UTC, as in a report
			d.Freshness.Gaps[i].From, d.Freshness.Gaps[i].To = new(gap.From.UTC()), new(gap.To.UTC())
		}
	}
	for _, m := range box.Messages {
		if m.From.Mine {
			d.SentCount++
		}
	}
	if err := Obstacle(box); err != nil {
		d.Ready, d.Obstacle, d.Try = false, err.Error(), fault.Hint(err)
	}
	return d
}
