package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"math"
	"slices"
	"sync"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// pass is one reading of what is new in a source.
type pass struct {
	*Store
	ctx    context.Context
	stop   context.CancelCauseFunc
	source *Source
	now    time.Time
	before fileSet
	// stored holds what a killed run of this pass has committed.
	stored map[sighting]shelfMark

	// writing spares SQLite's writers from polling for their turn.
	writing sync.Mutex
	mu      sync.Mutex
	// files are those that have been met, and last has the offset of the last message in each.
	files   fileSet
	last    map[string]int64
	partial bool
	newest  time.Time
	pending []parsed
	size    int
	// met and metAs hold what this run has found, if there was a killed one.
	met   map[sighting]bool
	metAs map[uint64]bool
}

// parsed is a message on its way into a batch.
type parsed struct {
	*parser.Message
	record *record.Record
}

// sighting is a copy of a message as a pass found it.
type sighting struct {
	at     parser.Location
	filing parser.Filing
	// message is the same for every copy, and text is not for one that was cut short.
	message, text uint64
}

func sightingOf(m *parser.Message) sighting {
	type message struct {
		name string
		unix int64
	}
	return sighting{m.Location, m.Filing, hash(message{cmp.Or(m.ID, m.Text), m.Date.Unix()}), hash(m.Text)}
}

// Refresh stores what is new in a source, and returns how many messages it read. A
// source that cannot be read gets an Error, and keeps its mail. The caller holds the lock.
func (s *Store) Refresh(ctx context.Context, source *Source, now time.Time, progress func(done, total int64)) (read int, err error) {
	p := &pass{
		Store: s, source: source, now: now, files: fileSet{}, last: map[string]int64{}, newest: source.Newest,
		stored: map[sighting]shelfMark{}, met: map[sighting]bool{}, metAs: map[uint64]bool{},
	}
	if err := s.read(ctx, p.recall); err != nil {
		return 0, err
	}
	p.ctx, p.stop = context.WithCancelCause(ctx)
	defer p.stop(nil)
	inventory, readErr := parser.Read(p.ctx, []string{source.Path}, parser.Options{Progress: progress, Resume: p.resume}, p.take)
	if err := context.Cause(p.ctx); err != nil {
		return 0, err
	}
	if readErr != nil {
		source.Error, source.Hint = readErr.Error(), fault.Hint(readErr)
		return 0, s.write(ctx, func(t *tx) { t.save(source) })
	}
	if err := p.commit(p.pending); err != nil {
		return 0, err
	}
	p.conclude(inventory)
	return inventory.Sources[0].Messages, s.write(ctx, func(t *tx) {
		p.dropOutdated(t)
		t.save(source)
		t.saveFiles(source, p.files)
		t.serial()
	})
}

func (p *pass) number() int64 { return p.source.Pass + 1 }

func (p *pass) recall(t *tx) {
	p.before = t.files(p.source)
	for _, b := range t.batches(p.source, `pass > $2`) {
		for i, m := range t.mail(b) {
			p.stored[sightingOf(m)] = shelfMark{b, i}
		}
	}
}

// dropOutdated deletes the copies that a killed run stored, of messages that have since moved or changed.
func (p *pass) dropOutdated(t *tx) {
	outdated := map[batch][]int{}
	for seen, mark := range p.stored {
		if !p.met[seen] && p.metAs[seen.message] {
			outdated[mark.batch] = append(outdated[mark.batch], mark.index)
		}
	}
	for b, places := range outdated {
		t.prune(b, places)
	}
}

// resume tells the parser where to start in a file.
func (p *pass) resume(name string, info fs.FileInfo) int64 {
	f, known := p.before[name]
	start := info.Size()
	if now := stampOf(info); !known || f.Stamp != now {
		if start = f.resumeAt(p.source.diskPath(name)); start == 0 {
			f = file{}
		}
		f.Stamp, f.Readings = now, append(f.Readings, reading{p.number(), start})
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.files[name], p.partial = f, p.partial || start > 0
	return start
}

func (p *pass) take(m *parser.Message) {
	seen := sightingOf(m)
	isNew := p.stored[seen] == shelfMark{}
	var r *record.Record
	if isNew {
		r = new(recordOf(m, p.source))
	}
	p.mu.Lock()
	if len(p.stored) > 0 {
		p.met[seen], p.metAs[seen.message] = true, true
	}
	if at := m.Location; at.Offset > p.last[at.Path] {
		p.last[at.Path] = at.Offset
	}
	if m.Date.After(p.newest) && !m.Date.After(p.now) {
		p.newest = m.Date.UTC()
	}
	if isNew {
		p.pending, p.size = append(p.pending, parsed{m, r}), p.size+len(m.Text)
	}
	if len(p.pending) < batchMessages && p.size < batchBytes {
		p.mu.Unlock()
		return
	}
	full := p.pending
	p.pending, p.size = nil, 0
	p.mu.Unlock()
	if err := p.commit(full); err != nil {
		p.stop(err)
	}
}

func (p *pass) commit(mail []parsed) error {
	if len(mail) == 0 {
		return nil
	}
	// A mailbox is gone through by date many times, which is faster if it lies so in memory.
	slices.SortFunc(mail, func(a, b parsed) int { return a.Date.Compare(b.Date) })
	packedRecords := packRecords(each.Of(mail, func(m parsed) record.Record { return *m.record }))
	packedMail := packMail(each.Of(mail, func(m parsed) *parser.Message { return m.Message }))
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.write(p.ctx, func(t *tx) { t.insert(p.source, p.number(), len(mail), packedRecords, packedMail) })
}

// conclude brings the source up to date with a pass that has read to the end.
func (p *pass) conclude(inventory parser.Inventory) {
	source, found, size := p.source, inventory.Sources[0], int64(0)
	for name, f := range p.files {
		if size += f.Stamp.Size; f.latest().Pass == p.number() {
			f.markTail(source.diskPath(name), p.last[name])
			p.files[name] = f
		}
	}
	if p.partial {
		// Bytes that are passed over are not hashed again, so the digest is a chain over the readings.
		chain := sha256.Sum256([]byte(source.Found.SHA256 + found.SHA256))
		if inventory.OtherFiles = source.OtherFiles; found.Messages > 0 {
			source.Found.SHA256, source.Found.Size = hex.EncodeToString(chain[:]), size
		}
	} else {
		source.Found = found
	}
	isNew := map[parser.Problem]bool{}
	for _, problem := range inventory.Problems {
		isNew[problem] = true
	}
	source.Problems = append(slices.DeleteFunc(source.Problems, func(old parser.Problem) bool {
		at := old.Location
		if at.Offset < 0 { // it is about the whole file
			at.Offset = math.MaxInt64
		}
		return !p.files.hold(at.Path, at.Offset, source.Pass) || isNew[old]
	}), inventory.Problems...)
	source.Pass, source.ReadAt, source.Newest, source.OtherFiles, source.Error, source.Hint = p.number(), p.now, p.newest, inventory.OtherFiles, "", ""
}
