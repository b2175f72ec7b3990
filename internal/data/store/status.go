package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync/atomic"

	"openloops/parser"
)

// Status is how much of a source is stored, and how much is waiting to be.
type Status struct {
	Messages int
	// Unfinished counts the messages that a reading has stored and not yet made visible.
	Unfinished int
	// ChangedFiles counts the files that are new or different since the last reading.
	ChangedFiles int
}

// Status looks at a source's files, and reads none.
func (s *Store) Status(ctx context.Context, source *Source) (status Status, err error) {
	var files fileSet
	err = s.read(ctx, func(t *tx) {
		files = t.files(source)
		var pass int64
		var copies int
		t.each(`SELECT pass, copies FROM batches WHERE source = $1`, []any{source.ID}, []any{&pass, &copies}, func() {
			if pass > source.Pass {
				status.Unfinished += copies
			} else {
				status.Messages += copies
			}
		})
	})
	var changed atomic.Int64
	_, _ = parser.Read(ctx, []string{source.Path}, parser.Options{Resume: func(name string, info fs.FileInfo) int64 {
		if files[name].Stamp != stampOf(info) {
			changed.Add(1)
		}
		return info.Size()
	}}, func(*parser.Message) {}) // what is wrong with it is for Refresh to say
	status.ChangedFiles = int(changed.Load())
	return status, err
}

// Count returns how many copies of messages are stored.
func (s *Store) Count(ctx context.Context) (count int, err error) {
	err = s.read(ctx, func(t *tx) { t.each(`SELECT coalesce(sum(copies), 0) FROM batches`, nil, []any{&count}, func() {}) })
	return count, err
}

// IsMissing reports whether the export is no longer where it was added from.
func (source *Source) IsMissing() bool {
	_, err := os.Stat(source.Path)
	return errors.Is(err, fs.ErrNotExist)
}
