package report

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/base/shell"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/rank"
	"openloops/internal/ui/words"
)

// The five files of a bundle.
const (
	HTMLFile     = "index.html"
	JSONFile     = "report.json"
	CSVFile      = "report.csv"
	ICSFile      = "follow-ups.ics"
	ManifestFile = "manifest.json"
)

const bufferSize = 64 << 10

// lockFile exists only on Windows, which cannot lock a folder.
const lockFile = ".openloops.lock"

// Options adjust Write. The zero value is ready to use.
type Options struct {
	// Lang is the language of the page and the calendar: "en" (the default) or "zh".
	Lang string
	// Extra holds further files by name, which the manifest lists too.
	Extra map[string][]byte
	// DoneFlags follow the ID in the "openloops done" commands of the page and the
	// calendar, for a bundle or state file that is not in its default place:
	// {"--state", "work.json"}. They become part of the bundle, so leave local
	// paths out.
	DoneFlags []string
	// Tasks makes the calendar hold VTODO in place of VEVENT. Google Calendar and Outlook ignore those.
	Tasks bool
}

// part is one file of a bundle on its way to the disk.
type part struct {
	name   string
	write  func(io.Writer) error
	staged *atomicfile.Staged
	digest digest
	err    error
}

// Write puts the bundle of r in dir, which it creates if need be. Every file is
// synced beside its place before any is renamed into it, so a failure until then
// leaves the previous bundle whole. Other files in dir are left alone: if one has
// the name of a bundle's file, Write fails. r is not changed.
func Write(dir string, r *Report, opts Options) error {
	r = ledger.Canonical(r)
	rank.Fold(r, r.GeneratedAt)
	parts, err := partsOf(r, opts)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return unwritable(dir, err)
	}
	locked, unlock := lock(dir)
	defer unlock()
	if err := guard(dir, parts); err != nil {
		return err
	}
	if locked {
		atomicfile.Sweep(dir, append(each.Of(parts, func(p *part) string { return p.name }), ManifestFile)...)
	}
	return publish(dir, r, parts)
}

// partsOf lists the files in the order of their renames. The CSV is first: a
// spreadsheet that holds it open on Windows then stops the scan with nothing replaced.
func partsOf(r *Report, opts Options) ([]*part, error) {
	book, doneFlags := words.For(opts.Lang).In(ledger.Zone(r.Configuration.Timezone)), ""
	for _, word := range opts.DoneFlags {
		doneFlags += " " + shell.Quote(word)
	}
	parts := []*part{
		{name: CSVFile, write: func(w io.Writer) error { return writeCSV(w, r) }},
		{name: ICSFile, write: func(w io.Writer) error { return writeICS(w, r, book, doneFlags, opts.Tasks) }},
		{name: HTMLFile, write: func(w io.Writer) error { return writeHTML(w, r, book, doneFlags) }},
		{name: JSONFile, write: func(w io.Writer) error { return writeJSON(w, r) }},
	}
	for _, name := range slices.Sorted(maps.Keys(opts.Extra)) {
		if !isPlainName(name) || name == ManifestFile || slices.Contains(requiredFiles, name) {
			return nil, fmt.Errorf("%q cannot be an extra file of a bundle", name)
		}
		parts = append(parts, &part{name: name, write: func(w io.Writer) error {
			_, err := w.Write(opts.Extra[name])
			return err
		}})
	}
	return parts, nil
}

func publish(dir string, r *Report, parts []*part) error {
	defer func() {
		for _, p := range parts {
			if p.staged != nil {
				p.staged.Discard()
			}
		}
	}()
	var group sync.WaitGroup
	for _, p := range parts {
		group.Go(func() { p.stage(dir) })
	}
	group.Wait()

	last := &part{name: ManifestFile, write: manifestOf(r, parts).write}
	last.stage(dir)
	parts = append(parts, last)
	for _, p := range parts {
		if p.err != nil {
			return unwritable(filepath.Join(dir, p.name), p.err)
		}
	}

	for _, p := range parts {
		if err := p.staged.Commit(); err != nil {
			return fault.New("cannot replace %s: %w", filepath.Join(dir, p.name), fault.Bare(err)).
				Try("close the program that has it open, and scan again")
		}
	}
	return nil
}

func (p *part) stage(dir string) {
	path := filepath.Join(dir, p.name)
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		p.err = errors.New("a folder has that name") // its rename would fail after others had gone through
		return
	}
	p.staged, p.err = atomicfile.Stage(path, func(w io.Writer) (err error) {
		p.digest, err = digestOf(w, p.write)
		return err
	})
}

// lock keeps two scans apart. A file system without locks is still written to.
func lock(dir string) (locked bool, unlock func()) {
	handle := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		handle = flock.New(filepath.Join(dir, lockFile))
	}
	return handle.Lock() == nil, func() { _ = handle.Close() }
}

func unwritable(path string, err error) error {
	return fault.New("cannot write %s: %w", path, fault.Bare(err)).
		Try("--output with a folder that you can write to, on a disk with room")
}

// digestOf runs write on w, and measures what it wrote.
func digestOf(w io.Writer, write func(io.Writer) error) (digest, error) {
	hash, size := sha256.New(), new(counter)
	err := write(io.MultiWriter(w, hash, size))
	return digest{Bytes: int64(*size), SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}

type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}
