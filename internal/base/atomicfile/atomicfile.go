// Package atomicfile replaces private files so that a crash or a full disk
// leaves either the old content or the new.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Staged is new content, synced beside its place and not yet in it.
type Staged struct{ temp, path string }

// Stage writes a file of mode 0600 beside path.
func Stage(path string, write func(io.Writer) error) (*Staged, error) {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return nil, err
	}
	staged := &Staged{temp: file.Name(), path: path}
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err = write(buffer); err == nil {
		err = errors.Join(buffer.Flush(), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		staged.Discard()
		return nil, err
	}
	return staged, nil
}

// Commit puts the content in its place.
func (s *Staged) Commit() error {
	err := os.Rename(s.temp, s.path)
	// Windows refuses to replace a file while a reader or virus scanner has it open.
	for wait := 5 * time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < 2*time.Second; wait *= 2 {
		time.Sleep(wait)
		err = os.Rename(s.temp, s.path)
	}
	if err != nil {
		return err
	}
	// Syncing the folder makes the rename durable; not every system allows it.
	if dir, err := os.Open(filepath.Dir(s.path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// Discard removes the content unless it has been committed.
func (s *Staged) Discard() { _ = os.Remove(s.temp) }

// Write replaces the file at path with data, and sweeps up after earlier writers that were killed.
func Write(path string, data []byte) error {
	sweep(filepath.Dir(path), abandonedAfter, []string{filepath.Base(path)})
	staged, err := Stage(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	defer staged.Discard()
	return staged.Commit()
}
