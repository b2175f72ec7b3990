package parser

import (
	"errors"
	"io"

	"openloops/parser/internal/pst"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/window"
)

// readPST reads the folder that readpst makes of an Outlook data file.
func (r *reader) readPST(w *window.Window, at place, head []byte) finding {
	var found finding
	declared := pst.DeclaredSize(head)
	err := pst.Unpack(r.ctx, at.file, w, func(dir string) {
		inside := at
		inside.depth++
		found = r.readFolder(dir, inside)
	})
	found.kind, found.archive = string(sniff.PST), false
	if err == nil {
		_, err = w.WriteTo(io.Discard)
	}
	switch {
	case errors.Is(err, pst.ErrNoReadpst):
		found.failure = r.fail(at, needsReadpst())
	case err != nil:
		found.failure = r.fail(at, brokenPST(err))
	case w.Offset() < declared: // of which readpst says nothing
		found.failure = r.fail(at, damaged(io.ErrUnexpectedEOF, true))
	case found.messages == 0:
		found.otherFiles = 1
	}
	return found
}
