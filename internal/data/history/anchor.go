package history

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"openloops/internal/ledger"
	"openloops/report"
)

// past is an earlier run, read back.
type past struct {
	folder
	report *ledger.Report
	run    Run
}

func (s Store) load(f folder) (*past, error) {
	dir := filepath.Join(s.Dir, f.name)
	r, err := report.Load(dir)
	if err != nil {
		return nil, err
	}
	p := &past{folder: f, report: r}
	// Without its comparison a run still has its loops, which matter most.
	if text, err := os.ReadFile(filepath.Join(dir, comparisonFile)); err == nil {
		_ = json.Unmarshal(text, &p.run)
	}
	return p, nil
}

// anchor returns the newest run with the same settings that is still whole, or nil.
func (s Store) anchor(run *Run, r *ledger.Report, earlier []folder) *past {
	settings := s.settingsOf(r.Configuration)
	for i, f := range earlier {
		// Identities that are inferred change when an account's mail is lost, which must not cost the comparison.
		if f.settings != settings && (i > 0 || !r.Configuration.IdentitiesInferred) {
			continue
		}
		p, err := s.load(f)
		if err != nil {
			run.Notes = append(run.Notes, fmt.Sprintf("not compared with an earlier run: %v", err))
			continue
		}
		then, now := p.report.Configuration, r.Configuration
		if now.Identities = then.Identities; f.settings == settings ||
			then.IdentitiesInferred && shareAnIdentity(then, r.Configuration) && f.settings == s.settingsOf(now) {
			return p
		}
	}
	return nil
}

// forerunner returns the last run if it was of the same accounts, or of some of them. With
// other settings it cannot be compared, but a change of flags must not make lost mail forgotten.
func (s Store) forerunner(r *ledger.Report, earlier []folder) *past {
	if len(earlier) == 0 {
		return nil
	}
	isDropped := func(identity string) bool { return !slices.Contains(r.Configuration.Identities, identity) }
	if p, err := s.load(earlier[0]); err == nil && !slices.ContainsFunc(p.report.Configuration.Identities, isDropped) {
		return p
	}
	return nil
}

// recall compares a report with an earlier run.
func (s Store) recall(run *Run, r *ledger.Report, p *past) {
	changes, missing := s.compare(p.report, r)
	run.Anchor, run.Loops, run.Counts, run.previous = &p.name, changes, count(changes), p.run.Verdict
	s.carry(run, r, p, missing)
}

// carry adds to a report what has left the export since an earlier run. That goes
// on from run to run until it is back or given up.
func (s Store) carry(run *Run, r *ledger.Report, p *past, missing []ledger.Loop) {
	if s.AcceptMissing {
		return
	}
	r.MissingLoops, run.Emptied = missing, emptied(append(p.run.Emptied, p.run.Folders...), run.Folders, s.Mail, r)
	zone := ledger.Zone(r.Configuration.Timezone)
	r.Freshness.Gaps = slices.Concat(loopGaps(missing, zone), folderGaps(run.Emptied, zone), r.Freshness.Gaps)
}

// HasNews reports whether a run says anything that the one before did not. An
// Unknown always does, as silence would pass for good news.
func (run *Run) HasNews() bool {
	return run.Verdict == Unknown || run.Verdict != run.previous || *run.Counts != Counts{} ||
		slices.ContainsFunc(run.Loops, func(c LoopChange) bool { return c.Change == Reopened })
}
