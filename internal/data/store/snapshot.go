package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// Snapshot is the stored mail as the last finished update left it, with the way to
// each message's text. It takes no lock and writes nothing.
type Snapshot struct {
	*mailbox.Mailbox
	store *Store
	marks map[uint64]shelfMark
}

// ErrChanged says that an update has moved the text since the Snapshot was taken.
var ErrChanged = errors.New("the store has just been updated")

// A place can hold another message once its file has been rewritten.
func markOf(f *record.Facts) uint64 {
	return hash(struct {
		record.Place
		unix   int64
		digest uint64
	}{f.Place, f.Unix, f.Digest})
}

// Snapshot loads every message but its text.
func (s *Store) Snapshot(ctx context.Context, asOf time.Time, identities []string) (*Snapshot, error) {
	snap, collector := &Snapshot{store: s, marks: map[uint64]shelfMark{}}, mailbox.NewCollector(asOf)
	l := loading{superseded: map[batch][]int{}, renew: func(batch, []byte) {}, visit: func(r *record.Record, at shelfMark) {
		snap.marks[markOf(&r.Facts)] = at
		collector.Add(r)
	}}
	return snap, s.read(ctx, func(t *tx) {
		l.tx = t
		snap.Mailbox = l.mailbox(collector, identities)
	})
}

// SourceOf returns the source that a message is from.
func (snap *Snapshot) SourceOf(m *mailbox.Message) *Source {
	return snap.marks[markOf(&m.Facts)].source
}

// Texts visits each of the messages with what was parsed of it, in the order of the store.
func (snap *Snapshot) Texts(ctx context.Context, messages []*mailbox.Message, visit func(*mailbox.Message, *parser.Message)) error {
	var batches []batch
	wanted := map[batch][]*mailbox.Message{}
	for _, m := range messages {
		b := snap.marks[markOf(&m.Facts)].batch
		if wanted[b] = append(wanted[b], m); len(wanted[b]) == 1 {
			batches = append(batches, b)
		}
	}
	slices.SortFunc(batches, func(a, b batch) int { return int(a.id - b.id) })
	return snap.store.read(ctx, func(t *tx) {
		for _, b := range batches {
			mail := t.mail(b)
			if mail == nil {
				t.check(fault.New("%w", ErrChanged).Try("again"))
				return
			}
			for _, m := range wanted[b] {
				visit(m, mail[snap.marks[markOf(&m.Facts)].index])
			}
		}
	})
}
