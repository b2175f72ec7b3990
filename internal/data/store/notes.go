package store

import (
	"context"
	"encoding/json"
)

// Shelf keeps small values by name, as JSON. Each rests on one source, and is removed with it.
type Shelf[T any] string

// Note is a value on a Shelf.
type Note[T any] struct {
	Name   string
	Source *Source
	Value  T
}

// All returns the values by name.
func (shelf Shelf[T]) All(ctx context.Context, s *Store) (map[string]T, error) {
	found := map[string]T{}
	return found, s.read(ctx, func(t *tx) { shelf.collect(t, found, ``) })
}

// Get returns those of these names that it holds.
func (shelf Shelf[T]) Get(ctx context.Context, s *Store, names ...string) (map[string]T, error) {
	found := map[string]T{}
	return found, s.read(ctx, func(t *tx) {
		for _, name := range names {
			shelf.collect(t, found, ` AND name = $2`, name)
		}
	})
}

func (shelf Shelf[T]) collect(t *tx, found map[string]T, condition string, args ...any) {
	var name string
	var body []byte
	t.each(`SELECT name, body FROM notes WHERE shelf = $1`+condition, append([]any{string(shelf)}, args...), []any{&name, &body}, func() {
		var value T
		t.check(damaged(json.Unmarshal(body, &value)))
		found[name] = value
	})
}

// Drop removes the notes of these names.
func (shelf Shelf[T]) Drop(ctx context.Context, s *Store, names ...string) error {
	return s.write(ctx, func(t *tx) {
		for _, name := range names {
			t.exec(`DELETE FROM notes WHERE shelf = $1 AND name = $2`, string(shelf), name)
		}
	})
}

// Put adds or replaces all of the notes, or none.
func (shelf Shelf[T]) Put(ctx context.Context, s *Store, notes ...Note[T]) error {
	return s.write(ctx, func(t *tx) {
		for _, note := range notes {
			body, err := json.Marshal(note.Value)
			t.check(err)
			t.exec(`INSERT INTO notes VALUES ($1, $2, $3, $4) ON CONFLICT (shelf, name) DO UPDATE SET source = $3, body = $4`,
				string(shelf), note.Name, note.Source.ID, body)
		}
	})
}

// Clear removes every note.
func (shelf Shelf[T]) Clear(ctx context.Context, s *Store) error {
	return s.write(ctx, func(t *tx) { t.exec(`DELETE FROM notes WHERE shelf = $1`, string(shelf)) })
}
