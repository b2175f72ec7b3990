package parser

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"openloops/parser/internal/pst"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/window"
)

// readPST reads the folder that readpst makes of an Outlook data file.
func (r *reader) readPST(w *window.Window, at place, head []byte) finding {
	var found finding
	declared := pst.DeclaredSize(head)
	lost, err := pst.Unpack(r.ctx, at.file, w, func(dir string) {
		inside := at
		inside.depth++
		found = r.readFolder(dir, inside)
	})
	found.kind, found.archive = string(sniff.PST), false
	if err == nil {
		_, err = w.WriteTo(io.Discard)
	}
	lost.Skipped = slices.DeleteFunc(lost.Skipped, func(skip pst.Skip) bool {
		deleted := folderFiling(skip.Folder) == Trash
		if deleted {
			r.report(at.location(-1), NoLoss, fmt.Sprintf("readpst skipped %d of the items in %q, which may be deleted tasks or notes", skip.Items, skip.Folder))
		}
		return deleted
	})
	switch {
	case errors.Is(err, pst.ErrNoReadpst):
		found.failure = r.fail(at, needsReadpst())
	case err != nil:
		found.failure = r.fail(at, brokenPST(err))
	case w.Offset() < declared: // of which readpst says nothing
		found.failure = r.fail(at, damaged(io.ErrUnexpectedEOF, true))
	case lost.Unwritten > 0:
		found.failure = r.fail(at, unwrittenItems(lost.Unwritten))
	case len(lost.Skipped) > 0:
		found.failure = r.fail(at, skippedItems(lost.Skipped))
	case found.messages == 0:
		found.otherFiles = 1
	}
	return found
}
