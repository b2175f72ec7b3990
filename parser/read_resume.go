package parser

import (
	"os"

	"openloops/parser/internal/slack"
)

// readNew reads as much of a file on disk as Options.Resume asks for.
func (r *reader) readNew(at place) finding {
	if r.resume == nil {
		return r.readFile(at)
	}
	info, err := os.Stat(at.file)
	if err == nil {
		if ws := at.workspace; ws != nil && slack.IsDay(at.name) {
			info = dayInfo{info, ws.listed}
		}
		at.start = r.resume(at.path, info)
	}
	if at.start == 0 {
		return r.readFile(at)
	}
	r.resumed.Store(true)
	if r.meter.add(at.start); at.start >= info.Size() {
		return finding{}
	}
	return r.readFile(at)
}
