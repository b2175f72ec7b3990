package desk

import (
	"context"
	"errors"
	"sync"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/data/home"
	"openloops/internal/data/store"
)

// ErrNoHome is the failure of what needs more of the mail than a scan keeps.
var ErrNoHome = errors.New("this report is a scan's, which keeps no mail")

// Home is the home whose report a Desk reads.
type Home struct {
	// Open opens its store.
	Open func(context.Context) (*store.Store, error)
	// Update writes its report again.
	Update func(context.Context, Renewal) error
	// Command spells a command line that works in it.
	Command func(words ...string) string
}

// Renewal is how a home's report is to be written again.
type Renewal struct {
	// Read is set when what is new in the sources is to be read first.
	Read bool
	// AsOf and Identities are those that the last update was given, if any.
	AsOf       time.Time
	Identities []string
}

// withStore opens the home's store for as long as do runs.
func (d *Desk) withStore(ctx context.Context, do func(*store.Store) error) error {
	s, err := d.openStore(ctx)
	if err != nil {
		return err
	}
	return errors.Join(do(s), s.Close())
}

func (d *Desk) openStore(ctx context.Context) (*store.Store, error) {
	if d.config.Home == nil {
		return nil, errNoHome()
	}
	return d.config.Home.Open(ctx)
}

func errNoHome() error {
	return fault.New("%w", ErrNoHome).Try("openloops open YOUR-EXPORT, which keeps it in your home")
}

// HasHome reports whether the report is a home's, so that all its mail can be read.
func (d *Desk) HasHome() bool { return d.config.Home != nil }

func (d *Desk) renew(ctx context.Context, v *view, read bool) error {
	renewal := Renewal{Read: read, Identities: v.givenIdentities()}
	if v.Configuration.AsOfGiven {
		renewal.AsOf = v.GeneratedAt
	}
	return d.config.Home.Update(ctx, renewal)
}

func (v *view) givenIdentities() []string {
	if v.Configuration.IdentitiesInferred {
		return nil
	}
	return v.Configuration.Identities
}

// Updating is where the updates that a Desk has started stand.
type Updating struct {
	Running bool `json:"running"`
	// Error and Hint are about the last that ended, if it failed.
	Error string `json:"last_error"`
	Hint  string `json:"hint"`
}

// updater runs one update at a time, apart from the request that asked for it.
type updater struct {
	mu      sync.Mutex
	state   Updating
	stop    context.CancelFunc
	running sync.WaitGroup
}

func (u *updater) now() Updating {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.state
}

// StartUpdate reads what is new in the home's sources, unless that is under way, and
// returns at once. Queries go on answering from the last report until the next is whole.
func (d *Desk) StartUpdate() (*Updating, error) {
	if !d.HasHome() {
		return nil, errNoHome()
	}
	v, err := d.look()
	if err != nil {
		return nil, err
	}
	u := &d.updater
	u.mu.Lock()
	defer u.mu.Unlock()
	if !u.state.Running {
		ctx, stop := context.WithCancel(context.Background())
		u.state, u.stop = Updating{Running: true}, stop
		u.running.Go(func() {
			defer stop()
			var ended Updating
			if err := d.renew(ctx, v, true); err != nil {
				ended.Error, ended.Hint = err.Error(), fault.Hint(err)
			}
			u.mu.Lock()
			defer u.mu.Unlock()
			u.state = ended
		})
	}
	return new(u.state), nil
}

// Close stops any update, which the next one resumes, and lets go of the store.
func (d *Desk) Close() {
	d.updater.mu.Lock()
	if stop := d.updater.stop; stop != nil {
		stop()
	}
	d.updater.mu.Unlock()
	d.updater.running.Wait()
	d.reading.Lock()
	defer d.reading.Unlock()
	d.dropArchive()
}

// SourceList says how fresh each of the home's sources is.
type SourceList struct {
	Sources []home.Source `json:"sources"`
}

// Sources looks at the files of each, and reads none.
func (d *Desk) Sources(ctx context.Context) (*SourceList, error) {
	var list SourceList
	return &list, d.withStore(ctx, func(s *store.Store) (err error) {
		list.Sources, err = home.Sources(ctx, s, d.config.Home.Command)
		return err
	})
}
