package store

import (
	"cmp"
	"context"
	"database/sql"
	"hash/maphash"
	"path/filepath"
	"slices"
	"time"

	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

var seed = maphash.MakeSeed()

func hash[T comparable](value T) uint64 { return maphash.Comparable(seed, value) }

// identityOf is equal for the copies of one message.
func identityOf(r *record.Record) uint64 {
	type identity struct {
		id     string
		from   parser.Address
		unix   int64
		digest uint64
	}
	if r.Chat != 0 { // its writer may have been renamed
		return hash(identity{id: r.ID})
	}
	if r.ID != "" { // a copy that was cut short has it too
		return hash(identity{id: r.ID, from: r.From, unix: r.Unix})
	}
	return hash(identity{from: r.From, unix: r.Unix, digest: r.Digest})
}

// batches lists a source's batches whose pass meets a condition on its last finished one, the latest first.
func (t *tx) batches(source *Source, condition string) (all []batch) {
	b := batch{source: source}
	t.each(`SELECT id, pass, copies FROM batches WHERE source = $1 AND `+condition+` ORDER BY pass DESC, id`,
		[]any{source.ID, source.Pass}, []any{&b.id, &b.pass, &b.copies}, func() { all = append(all, b) })
	return all
}

// shelfMark is where a message's text is.
type shelfMark struct {
	batch
	index int
}

// loading takes the records of finished passes, and notes how the batches could be tidied.
type loading struct {
	*tx
	// visit takes each copy that counts.
	visit func(*record.Record, shelfMark)
	// superseded holds the places in each batch of copies that no longer count.
	superseded map[batch][]int
	// renew is given records that had to be made anew.
	renew func(b batch, records []byte)
}

// load visits a source's copies. One that has left the export still counts, unless
// the message has been seen since: so mail that moved to Trash is only there.
func (l *loading) load(source *Source) (count int) {
	type departed struct {
		record.Record
		shelfMark
	}
	files, seenIn := l.files(source), map[uint64]int64{}
	var gone []departed
	batches, copies := l.batches(source, `pass <= $2`), 0
	for _, b := range batches {
		copies += b.copies
	}
	// Mostly nothing has gone, so what is held is indexed only once it is asked for.
	held := make([]uint64, 0, copies)
	index := func() {
		for _, identity := range held {
			seenIn[identity] = source.Pass + 1
		}
		held = held[:0]
	}
	for n, b := range batches {
		if n > 0 && b.pass != batches[n-1].pass {
			index()
		}
		l.records(b, func(i int, r *record.Record) {
			if files.hold(r.Place.Path, r.Place.Offset, b.pass) {
				held, count = append(held, identityOf(r)), count+1
				l.visit(r, shelfMark{b, i})
			} else if seenIn[identityOf(r)] > b.pass {
				l.superseded[b] = append(l.superseded[b], i)
			} else {
				gone = append(gone, departed{r.Clone(), shelfMark{b, i}})
			}
		})
	}
	if len(gone) > 0 {
		index()
	}
	for i := range gone {
		d := &gone[i]
		if identity := identityOf(&d.Record); seenIn[identity] > d.pass {
			l.superseded[d.batch] = append(l.superseded[d.batch], d.index)
		} else {
			seenIn[identity], count = d.pass, count+1
			l.visit(&d.Record, d.shelfMark)
		}
	}
	return count
}

func (l *loading) records(b batch, visit func(int, *record.Record)) {
	unpack := func(records []byte) {
		for i, r := range record.Unpack(records, b.source.Path) {
			visit(i, r)
		}
	}
	var cached sql.RawBytes
	current := false
	l.each(`SELECT records FROM batches WHERE id = $1`, []any{b.id}, []any{&cached}, func() {
		if current = isSealed(cached); current {
			unpack(cached)
		}
	})
	if !current {
		if records := reread(l.mail(b), b.source); l.err == nil {
			l.renew(b, records)
			unpack(records)
		}
	}
}

// mailbox loads every source that has been read, as scan would read them together.
func (l *loading) mailbox(collector *mailbox.Collector, identities []string) *mailbox.Mailbox {
	var paths []string
	var inventory parser.Inventory
	for _, source := range l.sources() {
		found := source.Found
		found.Name, found.Messages = cmp.Or(found.Name, filepath.Base(source.Path)), l.load(source)
		for _, problem := range source.problems() {
			if problem.Location.Source = len(paths); problem.Loss == parser.MessageSkipped {
				found.Messages++
			}
			inventory.Problems = append(inventory.Problems, problem)
		}
		paths, inventory.Sources = append(paths, source.Path), append(inventory.Sources, found)
		inventory.OtherFiles += source.OtherFiles
	}
	if l.err != nil {
		return nil
	}
	return collector.Finish(paths, inventory, identities)
}

// problems include a failure to read it, unless it has only been taken away after it was read.
func (source *Source) problems() []parser.Problem {
	reason := "not read, so newer mail may be missing: " + source.Error
	switch {
	case source.ReadAt.IsZero():
		reason = "never read: " + cmp.Or(source.Error, "run `openloops update`")
	case source.Error == "" || source.IsMissing():
		return source.Problems
	}
	return append(slices.Clip(source.Problems), parser.Problem{Location: parser.Location{Offset: -1}, Loss: parser.FileDamaged, Reason: reason})
}

// Mailbox returns all the stored mail, and tidies the store on the way. The caller holds the lock.
func (s *Store) Mailbox(ctx context.Context, asOf time.Time, identities []string) (box *mailbox.Mailbox, err error) {
	collector := mailbox.NewCollector(asOf)
	l := loading{superseded: map[batch][]int{}, visit: func(r *record.Record, _ shelfMark) { collector.Add(r) }}
	l.renew = func(b batch, records []byte) {
		l.check(s.write(ctx, func(t *tx) { t.exec(`UPDATE batches SET records = $1 WHERE id = $2`, records, b.id) }))
	}
	err = s.read(ctx, func(t *tx) {
		l.tx = t
		box = l.mailbox(collector, identities)
	})
	for b, places := range l.superseded {
		if err == nil {
			err = s.write(ctx, func(t *tx) { t.prune(b, places) })
		}
	}
	return box, err
}

// prune replaces a batch with one that lacks the copies at these places.
func (t *tx) prune(b batch, places []int) {
	mail := t.mail(b)
	if t.err != nil {
		return
	}
	for _, i := range places {
		mail[i] = nil
	}
	var records []record.Record
	l := loading{tx: t, renew: func(batch, []byte) {}}
	l.records(b, func(i int, r *record.Record) {
		if mail[i] != nil {
			records = append(records, r.Clone())
		}
	})
	t.exec(`DELETE FROM batches WHERE id = $1`, b.id)
	if mail = slices.DeleteFunc(mail, func(m *parser.Message) bool { return m == nil }); len(mail) > 0 {
		t.insert(b.source, b.pass, len(mail), packRecords(records), packMail(mail))
	}
	t.serial()
}
