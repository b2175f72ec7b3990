package parser

import (
	"cmp"
	"context"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"openloops/internal/fault"
)

// Read finds the mail in inputs, which are files, folders, archives, or "-" for
// Options.Stdin, and calls visit with each message. Formats are told by content.
//
// visit is called from several goroutines at once, in any order, and may keep
// the Message. It is not called after Read returns. The Inventory depends on
// the inputs alone.
//
// Damage does not stop Read: it delivers what it can and lists the rest under
// Problems. It fails when an input is missing, unreadable or holds no mail, and
// when ctx ends. An archive without mail is only a Problem if another input has
// some, as the parts of a Google Takeout do.
func Read(ctx context.Context, inputs []string, opts Options, visit func(*Message)) (Inventory, error) {
	checked, total, err := checkInputs(inputs, opts)
	if err != nil {
		return Inventory{}, err
	}
	s := &session{ctx: ctx, stdin: opts.Stdin, meter: meter{report: opts.Progress}}
	s.meter.total.Store(total)
	stop := s.startDecoders(visit)
	inventory, err := s.readInputs(checked)
	stop()
	if ctx.Err() != nil {
		return Inventory{}, fault.New("stopped reading: %w", ctx.Err())
	}
	if err != nil {
		return Inventory{}, err
	}
	s.meter.finish()
	s.checkLabels()
	inventory.Problems = s.problems
	slices.SortFunc(inventory.Problems, func(a, b Problem) int {
		return cmp.Or(compareLocations(a.Location, b.Location), cmp.Compare(a.Reason, b.Reason))
	})
	return inventory, nil
}

func compareLocations(a, b Location) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Offset, b.Offset))
}

// session is what the goroutines of one Read share.
type session struct {
	ctx     context.Context
	stdin   io.Reader
	meter   meter
	batches chan *batch

	mu       sync.Mutex
	problems []Problem
	labels   labelTally
}

func (s *session) report(at Location, loss Loss, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems = append(s.problems, Problem{at, loss, reason})
}

// input is an argument of Read that is known to exist.
type input struct {
	index int
	// given is the path as the user wrote it.
	given string
	// absolute is "" for standard input.
	absolute string
	mode     fs.FileMode
}

func (in input) name() string {
	if in.absolute == "" {
		return "stdin"
	}
	return displayName(filepath.Base(in.absolute))
}

func (in input) String() string {
	if in.absolute == "" {
		return "standard input"
	}
	return in.given
}

// checkInputs finds a mistyped path before the long read of its neighbours. It
// also adds up the sizes of the files, or returns unknownTotal.
func checkInputs(paths []string, opts Options) (inputs []input, total int64, err error) {
	if len(paths) == 0 {
		return nil, 0, fault.New("no input was given").Try(hintFormats)
	}
	piped := false
	for i, path := range paths {
		in := input{index: i, given: path, mode: fs.ModeNamedPipe}
		switch {
		case path != "-":
			info, err := os.Stat(path)
			if err == nil {
				in.absolute, err = filepath.Abs(path)
			}
			if err != nil {
				return nil, 0, cannotRead(in.given, err)
			}
			if in.mode = info.Mode(); in.mode.IsRegular() {
				total += info.Size()
			}
		case opts.Stdin == nil:
			return nil, 0, fault.New("there is no standard input to read").Try("give the path of the export in place of -")
		case slices.Index(paths, "-") < i:
			return nil, 0, fault.New("standard input can be read only once").Try("give - once")
		}
		piped = piped || in.isPipe()
		inputs = append(inputs, in)
	}
	if piped {
		total = unknownTotal
	}
	return inputs, total, nil
}

func (in input) isPipe() bool { return in.mode&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0 }

func (s *session) readInputs(inputs []input) (Inventory, error) {
	var inventory Inventory
	var vacant []*fault.Error
	r := s.newReader()
	defer r.flush()
	for _, in := range inputs {
		var found finding
		if in.mode.IsDir() {
			found = r.readFolder(in.absolute, in.folderPlace())
		} else {
			found = r.readInputFile(in)
		}
		if s.ctx.Err() != nil {
			return Inventory{}, s.ctx.Err()
		}
		if found.messages == 0 {
			if !found.mayBePart() {
				return Inventory{}, in.noMail(found)
			}
			vacant = append(vacant, in.noMail(found))
		}
		inventory.OtherFiles += found.otherFiles
		inventory.Sources = append(inventory.Sources, Source{
			Name: in.name(), Kind: found.kind, Size: found.size,
			SHA256: hex.EncodeToString(found.sum[:]), Messages: found.messages,
		})
	}
	if len(vacant) == len(inputs) {
		return Inventory{}, vacant[0]
	}
	return inventory, nil
}

func (r *reader) readInputFile(in input) finding {
	at := in.filePlace()
	switch {
	case in.absolute == "":
		return r.readPipe(func() (io.ReadCloser, error) { return io.NopCloser(r.stdin), nil }, at)
	case in.isPipe():
		return r.readPipe(func() (io.ReadCloser, error) { return os.Open(in.absolute) }, at)
	}
	at.file = in.absolute
	return r.readFile(at)
}

// readPipe leaves opening and reading to a goroutine that it can abandon, since
// either may block for ever and neither can be interrupted.
func (r *reader) readPipe(open func() (io.ReadCloser, error), at place) finding {
	out, in := io.Pipe()
	defer context.AfterFunc(r.ctx, func() { in.CloseWithError(r.ctx.Err()) })()
	defer out.CloseWithError(io.ErrClosedPipe)
	go func() {
		src, err := open()
		if err == nil {
			_, err = io.CopyBuffer(in, struct{ io.Reader }{src}, make([]byte, 256<<10))
			err = cmp.Or(err, src.Close())
		}
		in.CloseWithError(err)
	}()
	return r.readRaw(out, at)
}
