package parser

import (
	"cmp"
	"context"
	"encoding/hex"
	"io"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"openloops/internal/base/fault"
	"openloops/parser/internal/pst"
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
	pst.Sweep()
	s := &session{ctx: ctx, stdin: opts.Stdin, resume: opts.Resume, meter: meter{report: opts.Progress}}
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
	resume  func(path string, info fs.FileInfo) int64
	// resumed is set once bytes have been passed over, which may hold all the mail.
	resumed atomic.Bool

	mu       sync.Mutex
	problems []Problem
	labels   labelTally
}

func (s *session) report(at Location, loss Loss, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems = append(s.problems, Problem{at, loss, reason})
}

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
		if found.messages == 0 && !s.resumed.Load() {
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
