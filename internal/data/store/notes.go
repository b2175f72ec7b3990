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
	all := map[string]T{}
	var name string
	var body []byte
	return all, s.read(ctx, func(t *tx) {
		t.each(`SELECT name, body FROM notes WHERE shelf = $1`, []any{string(shelf)}, []any{&name, &body}, func() {
			var value T
			t.check(damaged(json.Unmarshal(body, &value)))
			all[name] = value
		})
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
