package state

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
)

const (
	lockPatience = time.Minute
	lockRetry    = 5 * time.Millisecond
	maxLinks     = 40
)

// writeFile is replaced by tests, to fill the disk.
var writeFile = atomicfile.Write

// Update changes the state file under a lock that other processes honour, and
// returns the state that results. The file is either replaced whole or left as
// it was, and is not written when it is damaged or the edit changes nothing.
// s is the state as last read, if any: it saves parsing an unchanged file again.
func (s *State) Update(ctx context.Context, path string, now time.Time, edit func(*Edit) error) (*State, Change, error) {
	target, err := realPath(path)
	if err != nil {
		return nil, Change{}, unwritable(path, err)
	}
	guard, err := lock(ctx, target)
	if err != nil {
		return nil, Change{}, unwritable(path, err)
	}
	defer func() { _ = guard.Close() }()

	before, err := s.Reload(path)
	if err != nil {
		return nil, Change{}, err
	}
	e := &Edit{before: before, now: now, removed: map[*entry]bool{}}
	if err := edit(e); err != nil || e.err != nil {
		return nil, Change{}, cmp.Or(err, e.err)
	}
	after, change := e.result()
	if change.Empty() {
		return before, change, nil
	}
	after.source = after.render()
	atomicfile.Sweep(filepath.Dir(target), filepath.Base(target))
	if err := writeFile(target, after.source); err != nil {
		return nil, Change{}, unwritable(path, err)
	}
	return after, change, nil
}

func unwritable(path string, err error) error {
	return fault.New("cannot write the state file %s: %w; it has not been changed", path, fault.Bare(err)).
		Try("making room on the disk, or --state in a folder that you can write to")
}

// realPath follows symlinks, also one to a file that does not exist yet: a
// rename onto the link would cut it off from the owner's synced copy.
func realPath(path string) (string, error) {
	for range maxLinks {
		dir, name := filepath.Split(path)
		if dir != "" {
			err := os.MkdirAll(dir, 0o700)
			if err == nil {
				dir, err = filepath.EvalSymlinks(dir)
			}
			if err != nil {
				return "", err
			}
		}
		path = filepath.Join(dir, name)
		info, err := os.Lstat(path)
		if err != nil || info.Mode().IsRegular() {
			return path, nil
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", errors.New("not a regular file") // a rename would replace a device or a pipe
		}
		if path = link; !filepath.IsAbs(link) {
			path = filepath.Join(dir, link)
		}
	}
	return "", errors.New("too many links")
}

// lock takes a file beside the state, as the state itself is replaced. The
// system lets go of it when the process dies.
func lock(ctx context.Context, path string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	guard := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	_, err := guard.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another process keeps it locked")
	}
	return guard, err
}

// render writes one entry a line, which suits both an editor and a diff.
func (s *State) render() []byte {
	out := fmt.Appendf(nil, "{\n  \"version\": %d", version)
	for _, sec := range sections {
		if sec.optional && !slices.ContainsFunc(s.entries, func(e *entry) bool { return e.key == sec.key }) {
			continue
		}
		out = fmt.Appendf(out, ",\n  %q: %c", sec.key, sec.brackets[0])
		separator, closing := "\n    ", ""
		for _, e := range s.entries {
			if e.key == sec.key {
				out = append(append(out, separator...), e.line()...)
				separator, closing = ",\n    ", "\n  "
			}
		}
		out = append(append(out, closing...), sec.brackets[1])
	}
	for _, m := range s.unknown {
		out = append(append(out, ",\n  "...), m.named(m.raw)...)
	}
	return append(out, "\n}\n"...)
}

func (e *entry) line() []byte {
	var line bytes.Buffer
	_ = json.Compact(&line, e.raw) // raw was parsed, so it is valid
	if e.key == keySnoozed {
		return e.named(line.Bytes())
	}
	return line.Bytes()
}

// identity is equal for an entry and its copy in a later reading of the file.
func (e *entry) identity() string { return e.key + string(e.line()) }

func (m member) named(value []byte) []byte {
	name, _ := encode(m.name) // any string can be encoded
	return slices.Concat(name, []byte(": "), value)
}

// encode leaves the <> of Message-IDs as people would type them.
func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
