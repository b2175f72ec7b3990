// Package desk is the one set of queries and actions under the command line,
// the web page and MCP. It joins the last bundle, the live state file and the
// clock. The only mail that it reads is what a home has stored.
package desk

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/report"
)

// The kinds of failure that a caller may want to tell apart, with errors.Is.
// Each comes in a fault.Error, whose hint says what to try.
var (
	ErrNotFound  = errors.New("not found")
	ErrAmbiguous = errors.New("ambiguous")
	ErrStale     = errors.New("the export is stale")
	ErrInvalid   = errors.New("invalid")
	ErrConflict  = errors.New("cannot undo")
)

// Config says where a Desk looks.
type Config struct {
	ReportDir, StatePath string
	// Now is the clock; nil is the system's.
	Now func() time.Time
	// StaleAfter, if set, replaces the scan's limit. Zero is never.
	StaleAfter *time.Duration
	// AllowStale lets every query rank a stale export.
	AllowStale bool
	// Home is nil for a scan's report.
	Home *Home
}

// Desk is safe for concurrent use. The loops in its results share memory with
// its cache, so they must not be changed.
type Desk struct {
	config Config

	mu      sync.Mutex
	state   *state.State
	current *view
	// revision counts the changes seen in the bundle and the state.
	revision int
	undo     []undoStep

	// reading guards archive.
	reading sync.Mutex
	archive *archive
	updater updater
}

// New returns a Desk. Files are read by the first query, and again once they have changed.
func New(config Config) *Desk {
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Desk{config: config}
}

func (d *Desk) now() time.Time { return d.config.Now().UTC().Truncate(time.Second) }

// look returns the loops as they stand now.
func (d *Desk) look() (*view, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.reloadBundle(); err != nil {
		return nil, err
	}
	s, err := d.state.Reload(d.config.StatePath)
	if err != nil {
		return nil, err
	}
	d.adopt(s)
	now := d.now()
	if d.current.Configuration.AsOfGiven {
		now = d.current.GeneratedAt
	}
	if d.current.revision != d.revision || !d.current.now.Equal(now) {
		d.current = d.current.under(d.state, now, d.revision)
	}
	return d.current, nil
}

func (d *Desk) adopt(s *state.State) {
	if s != d.state {
		d.state = s
		d.revision++
	}
}

// reloadBundle goes by the manifest's content, which is small and, unlike a
// file's time, changes with every different report.
func (d *Desk) reloadBundle() error {
	dir := d.config.ReportDir
	if info, err := os.Stat(dir); err == nil && !info.IsDir() { // people name report.json or index.html
		dir = filepath.Dir(dir)
	}
	manifest, err := os.ReadFile(filepath.Join(dir, report.ManifestFile))
	if err == nil && d.current != nil && bytes.Equal(manifest, d.current.manifest) {
		return nil
	}
	d.current = nil // so that two are not held at once
	r, err := report.Load(dir)
	if err != nil && d.HasHome() {
		return fault.New("%w", err).Try("%s, which writes it; your decisions are kept", d.config.Home.Command("update"))
	} else if err != nil {
		return err
	}
	if limit := d.config.StaleAfter; limit != nil {
		r.Configuration.StaleAfterSeconds = int64(limit.Seconds())
	}
	d.current = firstView(r, dir, manifest, d.config.Home)
	d.revision++
	return nil
}

// lookFresh is look for a query that ranks loops, which an old export would get confidently wrong.
func (d *Desk) lookFresh(allowStale bool) (*view, error) {
	v, err := d.look()
	if err == nil && v.Freshness.Stale && !allowStale && !d.config.AllowStale {
		return nil, v.freshness().refusal()
	}
	return v, err
}
