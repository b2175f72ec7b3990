// Package history keeps the runs of a scheduled check, judges each, and
// compares it with the one before.
package history

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"openloops/internal/base/fault"
	"openloops/internal/ledger"
	"openloops/report"
)

// comparisonFile is the file that a run holds beside those of a bundle.
const comparisonFile = "comparison.json"

const (
	lockFile   = ".openloops.lock"
	stagingDir = ".openloops-staging"
	lockRetry  = 20 * time.Millisecond
)

// Run is the content of comparison.json.
type Run struct {
	SchemaVersion int `json:"schema_version"`
	// Name is that of the run's folder.
	Name  string    `json:"run"`
	RanAt time.Time `json:"ran_at"`
	Finding
	// Anchor names the run compared with. It and Counts are nil when there is none.
	Anchor *string      `json:"anchor"`
	Counts *Counts      `json:"counts"`
	Loops  []LoopChange `json:"loops"`
	// Folders are the export's, and Emptied those of earlier runs whose mail has left it.
	Folders []ledger.Folder `json:"folders,omitempty"`
	Emptied []ledger.Folder `json:"emptied_folders,omitempty"`
	// Notes name earlier runs that could not be read or pruned.
	Notes []string `json:"-"`

	// previous is the anchor's verdict.
	previous Verdict
}

// Store is a folder of runs.
type Store struct {
	Dir string
	// Keep is how many runs are kept, the new one included.
	Keep int
	// Bundle says how each run's bundle is written.
	Bundle report.Options
	// Promises makes them count in the verdict and the comparison.
	Promises bool
	// Mail is that of the report to record.
	Mail Mail
	// AcceptMissing gives up on the loops and folders that have left the export.
	AcceptMissing bool
}

// judged yields the loops that count.
func (s Store) judged(r *ledger.Report) iter.Seq[*ledger.Loop] {
	if s.Promises {
		return ledger.Pending(r)
	}
	return r.Listed()
}

// folder is a run as its folder's name describes it. Runs are ordered by number,
// as two can share a second and a clock can be set back.
type folder struct {
	name, settings string
	number         int
}

var folderName = regexp.MustCompile(`^(\d{6,15})-\d{8}T\d{6}Z-([0-9a-f]{8})$`)

// Record keeps a scan as a run, compared with the latest run that had the same
// identities and settings, and prunes the oldest. Runs at once take turns.
// It adds to r what has left the export, and then calls publish: if that fails, no
// run is kept, so that the next still has the news.
func (s Store) Record(ctx context.Context, r *ledger.Report, now time.Time, publish func() error) (*Run, error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, s.unwritable(err)
	}
	guard := flock.New(filepath.Join(s.Dir, lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if _, err := guard.TryLockContext(ctx, lockRetry); err != nil {
		return nil, s.unwritable(err)
	}
	defer func() { _ = guard.Close() }()

	earlier, err := s.folders()
	if err != nil {
		return nil, s.unwritable(err)
	}
	settings, number := s.settingsOf(r.Configuration), 1
	if len(earlier) > 0 {
		number = earlier[0].number + 1
	}
	run := &Run{
		SchemaVersion: 1, RanAt: now, Loops: []LoopChange{}, Folders: s.Mail.Folders(),
		Name: fmt.Sprintf("%06d-%s-%s", number, now.UTC().Format("20060102T150405Z"), settings),
	}
	if p := s.anchor(run, r, earlier); p != nil {
		s.recall(run, r, p)
	} else if p = s.forerunner(r, earlier); p != nil {
		_, missing := s.compare(p.report, r)
		s.carry(run, r, p, slices.DeleteFunc(missing, func(loop ledger.Loop) bool { return !r.Configuration.Direction.Includes(loop.Direction) }))
	}
	run.Finding = s.judge(r)
	if err := publish(); err != nil {
		return nil, err
	}
	if err := s.write(run, r); err != nil {
		return nil, s.unwritable(err)
	}
	s.prune(run, earlier)
	return run, nil
}

func (s Store) unwritable(err error) error {
	return fault.New("cannot keep the run in %s: %w", s.Dir, fault.Bare(err)).
		Try("--history with a folder that you can write to, on a disk with room")
}

// folders lists the folders that are named as runs are, the newest first.
func (s Store) folders() ([]folder, error) {
	entries, err := os.ReadDir(s.Dir)
	var folders []folder
	for _, entry := range entries {
		if parts := folderName.FindStringSubmatch(entry.Name()); parts != nil && entry.IsDir() {
			number, _ := strconv.Atoi(parts[1])
			folders = append(folders, folder{entry.Name(), parts[2], number})
		}
	}
	slices.SortFunc(folders, func(a, b folder) int { return b.number - a.number })
	return folders, err
}

// settingsOf is a digest of what two runs must share to be compared. The text is
// the one that 1.0.0 hashed, and a later setting adds to it only when it is in use.
func (s Store) settingsOf(c ledger.Configuration) string {
	text := fmt.Appendf(nil, "{Identities:%v IdentitiesInferred:false MinAgeSeconds:%d OverdueAfterSeconds:%d RequestThreshold:%d "+
		"IncludeAllOutbound:%t AsOfGiven:false Direction:%s OwedMinAgeSeconds:%d OwedOverdueAfterSeconds:%d MaxAgeSeconds:%d "+
		"AnyReplySettles:%t IgnoreStatedDeadlines:%t StaleAfterSeconds:%d}",
		slices.Sorted(slices.Values(c.Identities)), c.MinAgeSeconds, c.OverdueAfterSeconds, c.RequestThreshold,
		c.IncludeAllOutbound, c.Direction, c.OwedMinAgeSeconds, c.OwedOverdueAfterSeconds, c.MaxAgeSeconds,
		c.AnyReplySettles, c.IgnoreStatedDeadlines, c.StaleAfterSeconds)
	if c.OnlyLikely {
		text = append(text, " only likely"...)
	}
	if c.BusinessDays {
		text = append(text, " business days "+c.Holidays...)
	}
	if s.Promises {
		text = fmt.Appendf(text, " promises %d %t", c.PromiseOverdueAfterSeconds, c.AutoFulfil)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:4])
}

// write gives the folder its name last, so that a run is never seen half written.
func (s Store) write(run *Run, r *ledger.Report) error {
	comparison, err := json.MarshalIndent(run, "", "  ")
	if err != nil {
		return err
	}
	staging := filepath.Join(s.Dir, stagingDir)
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	s.Bundle.Extra = map[string][]byte{comparisonFile: append(comparison, '\n')}
	if err := report.Write(staging, r, s.Bundle); err != nil {
		return err
	}
	return os.Rename(staging, filepath.Join(s.Dir, run.Name))
}

// prune removes the oldest runs. A failure costs only disk, so it is a note.
func (s Store) prune(run *Run, earlier []folder) {
	kept := 1
	for _, f := range earlier {
		dir := filepath.Join(s.Dir, f.name)
		if !isOwn(dir) {
			continue
		}
		if kept++; kept <= s.Keep {
			continue
		}
		if err := remove(dir); err != nil {
			run.Notes = append(run.Notes, fmt.Sprintf("cannot prune all of %s: %v", dir, fault.Bare(err)))
		}
	}
}

// isOwn reports whether the folder holds a comparison that was written for it.
// The name comes early in the file, so the rest is not read.
func isOwn(dir string) bool {
	file, err := os.Open(filepath.Join(dir, comparisonFile))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, 256)
	n, _ := file.Read(head)
	return bytes.Contains(head[:n], fmt.Appendf(nil, `"run": %q`, filepath.Base(dir)))
}

// remove deletes a run's files by name, so that anything the owner put among them stays.
func remove(dir string) error {
	for _, name := range []string{report.ManifestFile, report.JSONFile, report.HTMLFile, report.CSVFile, report.ICSFile, lockFile, comparisonFile} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.Remove(dir)
}
