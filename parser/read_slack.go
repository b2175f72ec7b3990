package parser

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"time"

	"openloops/parser/internal/layout"
	"openloops/parser/internal/limit"
	"openloops/parser/internal/slack"
	"openloops/parser/internal/sniff"
	"openloops/parser/internal/tree"
	"openloops/parser/internal/window"
)

const kindSlack = "slack"

// workspace is the Slack export that a folder or an archive may hold.
type workspace struct {
	slack.Directory
	// folders are those that hold days, by their paths as in Location.
	folders map[string]bool
	// listed changes with a folder's lists.
	listed int64

	// An archive's members pass in any order, and Slack packs users.json last. So its
	// days wait for the end, as does damage, which is none if there is no export.
	packed bool
	// zip is the path on disk of one whose lists can be fetched ahead, and isComplete set once they have been read.
	zip, prefix string
	isComplete  bool
	days        []day
	room        int
	lists       int
	faults      []chatFault
	// strays are named as days, and hold no messages.
	strays []place
}

// day is the messages of one file.
type day struct {
	at    place
	lines []slack.Line
}

type chatFault struct {
	at place
	*failure
}

// isChat reports a file that may be part of a Slack export. Within one its name is
// enough, so that a file which has turned to garbage is reported.
func (p place) isChat(head []byte) bool {
	if p.workspace == nil {
		return (p.isInput() || layout.Ext(p.name) == ".json") && slack.HoldsMessages(head)
	}
	return slack.IsDay(p.name) || slack.IsList(p.name)
}

// readWhole returns a JSON file, or as much of it as its limit allows.
func readWhole(w *window.Window, most int) (data []byte, tooLarge *failure) {
	if data = w.Peek(maxHeld + 1); len(data) <= maxHeld {
		w.Discard(len(data))
		return data, nil
	}
	if data, _ = io.ReadAll(io.LimitReader(w, int64(most)+1)); len(data) > most { // the error is w.Err
		tooLarge = &failure{what: fmt.Sprintf("is more than %d MiB of JSON, and was read only that far", most>>20), hint: "export fewer channels or people"}
	}
	return data, tooLarge
}

func (r *reader) readChat(w *window.Window, at place) finding {
	if at.workspace != nil && slack.IsList(at.name) {
		if !at.workspace.isComplete {
			at.workspace.readList(w, at)
		}
		return finding{}
	}
	if ws := at.workspace; ws != nil && !ws.isChannel(at) && !slack.HoldsMessages(w.Peek(sniff.HeadSize)) {
		if slack.IsEmpty(w.Peek(sniff.HeadSize)) {
			return finding{}
		} else if ws.packed {
			ws.strays = append(ws.strays, at)
		}
		return finding{otherFiles: 1}
	}
	found := finding{kind: kindSlack}
	data, trouble := readWhole(w, limit.Day)
	lines, err := slack.ReadDay(data, func(offset int, why error) {
		found.messages++
		r.report(at.location(int64(offset)), MessageSkipped, why.Error())
	})
	if err != nil && trouble == nil && w.Err() == nil {
		trouble = damaged(err, len(lines) > 0)
	}
	if ws := at.workspace; ws == nil {
		r.noteMissingUsers(at)
		r.deliverDay(day{at, lines}, new(workspace))
	} else if r.fetchLists(ws, at); ws.isComplete {
		r.deliverDay(day{at, lines}, ws)
	} else if !ws.hold(day{at, lines}) {
		lines, trouble = nil, &failure{what: fmt.Sprintf("comes after %d MiB of chat in one archive, and was not read", limit.PackedChat>>20), hint: hintUnpack}
	}
	if found.messages += len(lines); trouble != nil {
		found.failure = r.fail(at, trouble)
	}
	return found
}

func (ws *workspace) isChannel(day place) bool {
	_, isListed := ws.Channel(path.Dir(day.path), "")
	return isListed
}

func (ws *workspace) readList(w *window.Window, at place) {
	data, trouble := readWhole(w, limit.List)
	if err := ws.Add(at.path, data); err != nil && trouble == nil {
		trouble = damaged(cmp.Or(w.Err(), err), false)
	}
	if ws.lists++; trouble != nil {
		ws.faults = append(ws.faults, chatFault{at, trouble})
	}
}

// fetchLists notes a day in an archive. At the first in a zip on disk it reads the
// lists by the zip's index, so that no day need wait.
func (r *reader) fetchLists(ws *workspace, day place) {
	if !ws.packed {
		return
	}
	if ws.folders[path.Dir(day.path)] = true; ws.zip == "" {
		return
	}
	archive, err := zip.OpenReader(ws.zip)
	if ws.zip = ""; err != nil {
		return // it is cut off, and reading it in order will say so
	}
	defer func() { _ = archive.Close() }() // it was only read
	ws.faults, ws.isComplete = nil, true
	var w window.Window
	for _, member := range archive.File {
		name := memberPath(member.Name)
		if !slack.IsList(path.Base(name)) || slack.IsUpload(name, func(string) bool { return true }) {
			continue
		}
		at := place{source: day.source, path: path.Join(ws.prefix, name)}
		if content, err := member.Open(); err != nil {
			ws.faults = append(ws.faults, chatFault{at, damaged(err, false)})
		} else {
			w.Reset(&unpacker{r, content}, nil)
			ws.readList(&w, at)
		}
	}
}

func (ws *workspace) hold(d day) (fits bool) {
	const perLine = 256 // bytes, beside its text
	for i := range d.lines {
		ws.room -= perLine + len(d.lines[i].Markup)
	}
	if ws.room >= 0 {
		ws.days = append(ws.days, d)
	}
	return ws.room >= 0
}

// openWorkspace reads a folder's lists if it holds days, and returns the files that are left to read.
func (r *reader) openWorkspace(root string, inside *contents, names []string, found *finding) []string {
	ws := &workspace{folders: map[string]bool{}, isComplete: true}
	for _, name := range names {
		if slack.IsDay(path.Base(name)) {
			ws.folders[path.Dir(name)] = true
		}
	}
	if len(ws.folders) == 0 {
		return names
	}
	inside.workspace = ws
	return slices.DeleteFunc(names, func(name string) bool {
		if slack.IsUpload(name, func(dir string) bool { return ws.folders[dir] }) {
			found.otherFiles++
			return true
		}
		if !slack.IsList(path.Base(name)) {
			return false
		}
		at := inside.placeOf(displayName(name))
		f, err := tree.Open(filepath.Join(root, filepath.FromSlash(name)))
		if err != nil {
			ws.faults = append(ws.faults, chatFault{at, unreadable(err)})
			return true
		}
		defer func() { _ = f.Close() }() // it was only read
		w := r.window(0)
		w.Reset(f, nil)
		ws.readList(w, at)
		ws.listed += f.Stamp().Modified + f.Stamp().Size
		return true
	})
}

// closeWorkspace delivers what has waited, and reports what is wrong with the export, if there was one.
func (r *reader) closeWorkspace(ws *workspace, whole place, held bool, found *finding) {
	if !held {
		found.otherFiles += ws.lists
		return
	}
	for i := range ws.days {
		r.deliverDay(ws.days[i], ws)
		ws.days[i] = day{}
	}
	for _, at := range ws.strays {
		if ws.isChannel(at) {
			found.add(finding{otherFiles: -1, failure: r.fail(at, damaged(slack.ErrNoArray, false))})
		}
	}
	for _, f := range ws.faults {
		found.add(finding{failure: r.fail(f.at, f.failure)})
	}
	if !ws.HasUsers() {
		r.noteMissingUsers(whole)
	}
}

func (r *reader) noteMissingUsers(at place) {
	r.report(at.location(-1), NoLoss, "this Slack chat comes without users.json, so its people have no addresses; give the whole export")
}

// dayInfo makes a day seem changed when its lists are, as they decide who wrote it and to whom.
type dayInfo struct {
	fs.FileInfo
	listed int64
}

func (d dayInfo) ModTime() time.Time {
	return time.Unix(0, d.FileInfo.ModTime().UnixNano()^d.listed)
}
