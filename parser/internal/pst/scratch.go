package pst

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const scratchPrefix = "openloops-pst-"

// scratch is a private temporary folder. It is locked while in use, so one with
// mail in it and no lock was left by a run that was killed.
type scratch struct {
	dir  string
	lock *flock.Flock
}

func scratchAt(dir string) scratch { return scratch{dir, flock.New(filepath.Join(dir, "lock"))} }

func (s scratch) mail() string { return filepath.Join(s.dir, "mail") }

func newScratch() (scratch, error) {
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return scratch{}, err
	}
	s := scratchAt(dir)
	_, _ = s.lock.TryLock() // where nothing can be locked, nothing is swept either
	if err := os.Mkdir(s.mail(), 0o700); err != nil {
		return scratch{}, errors.Join(err, s.remove())
	}
	return s, nil
}

// remove unlocks first, since Windows keeps a file that is open.
func (s scratch) remove() error { return errors.Join(s.lock.Close(), os.RemoveAll(s.dir)) }

// Sweep removes the mail that killed runs left in the temporary folder, as far as it can.
func Sweep() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		s := scratchAt(filepath.Join(os.TempDir(), entry.Name()))
		if _, err := os.Lstat(s.mail()); err != nil {
			continue
		}
		if abandoned, _ := s.lock.TryLock(); abandoned {
			_ = s.remove()
		}
	}
}
