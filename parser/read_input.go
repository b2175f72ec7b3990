package parser

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"openloops/internal/base/fault"
)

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

func (r *reader) readInputFile(in input) finding {
	at := in.filePlace()
	switch {
	case in.absolute == "":
		return r.readPipe(func() (io.ReadCloser, error) { return io.NopCloser(r.stdin), nil }, at)
	case in.isPipe():
		return r.readPipe(func() (io.ReadCloser, error) { return os.Open(in.absolute) }, at)
	}
	at.file = in.absolute
	return r.readNew(at)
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
