package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"slices"
	"strings"
	"time"

	"openloops/parser"
)

// Source is an export that was added, and how fresh what is known of it is.
type Source struct {
	ID int64
	// Path is absolute.
	Path string
	// ReadAt is when it was last read to its end, and zero if it never was.
	ReadAt time.Time
	// Newest is the date of its latest message that was not in the future.
	Newest time.Time
	// Error and Hint are about the last try at reading it, if that failed.
	Error, Hint string
	// Pass numbers the last reading that was finished. Batches of the next one are pending.
	Pass int64
	// Found is what the last reading of it as a whole found.
	Found      parser.Source
	Problems   []parser.Problem
	OtherFiles int
}

func encode[T any](value T) []byte {
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(value); err != nil {
		panic(err) // only a type can be at fault, so any test finds it
	}
	return out.Bytes()
}

func decode[T any](t *tx, data []byte) (value T) {
	t.check(damaged(gob.NewDecoder(bytes.NewReader(data)).Decode(&value)))
	return value
}

// Sources returns them all, in order of path.
func (s *Store) Sources(ctx context.Context) (sources []*Source, err error) {
	err = s.read(ctx, func(t *tx) { sources = t.sources() })
	return sources, err
}

func (t *tx) sources() (sources []*Source) {
	var facts []byte
	t.each(`SELECT facts FROM sources`, nil, []any{&facts}, func() { sources = append(sources, new(decode[Source](t, facts))) })
	slices.SortFunc(sources, func(a, b *Source) int { return strings.Compare(a.Path, b.Path) })
	return sources
}

func (t *tx) files(source *Source) (files fileSet) {
	var data []byte
	t.each(`SELECT files FROM sources WHERE id = $1`, []any{source.ID}, []any{&data}, func() { files = decode[fileSet](t, data) })
	return files
}

func (t *tx) save(source *Source) {
	t.exec(`UPDATE sources SET facts = $1 WHERE id = $2`, encode(source), source.ID)
}

func (t *tx) saveFiles(source *Source, files fileSet) {
	t.exec(`UPDATE sources SET files = $1 WHERE id = $2`, encode(files), source.ID)
}

// Add notes an export, which the next Refresh reads. Of one that is known, the files
// that had problems are read again, in case those have been mended.
func (s *Store) Add(ctx context.Context, path string) (source *Source, err error) {
	err = s.write(ctx, func(t *tx) {
		known := t.sources()
		at := slices.IndexFunc(known, func(other *Source) bool { return other.Path == path })
		if at < 0 {
			source = &Source{ID: t.serial(), Path: path}
			t.exec(`INSERT INTO sources VALUES ($1, $2, $3)`, source.ID, encode(source), encode(fileSet{}))
			return
		}
		source = known[at]
		files := t.files(source)
		for _, problem := range source.Problems {
			name, _ := files.holder(problem.Location.Path)
			delete(files, name)
		}
		t.saveFiles(source, files)
	})
	return source, err
}

// Remove deletes a source with its mail and the notes that rest on it.
func (s *Store) Remove(ctx context.Context, source *Source) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`DELETE FROM sources WHERE id = $1`, source.ID)
		t.serial()
	})
}

// Scrub leaves nothing of what has been removed in the database's files. It needs room for a copy of the rest.
func (s *Store) Scrub(ctx context.Context) (err error) {
	for _, statement := range s.scrub() {
		_, failure := s.db.ExecContext(ctx, statement)
		err = cmp.Or(err, failure)
	}
	return s.explain(err)
}
