// Package store keeps mail between runs, in SQLite or PostgreSQL, so that it outlives
// its export and only what is new is read. The owner's decisions are never in it.
//
// Mail lies in batches of about a thousand messages: a row for each would take longer
// to load than the export takes to scan. A batch holds the parsed messages, which are
// kept for good, and their records, which are a cache.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"openloops/internal/base/fault"
)

// migrations bring a store from each format to the next, in SQL that both databases
// take. The number of them is the format. Never edit one that has been released.
var migrations = []string{`
	CREATE TABLE sources (id BIGINT PRIMARY KEY, facts BYTEA NOT NULL, files BYTEA NOT NULL);
	CREATE TABLE batches (
		id BIGINT PRIMARY KEY, source BIGINT NOT NULL REFERENCES sources ON DELETE CASCADE, pass BIGINT NOT NULL,
		copies BIGINT NOT NULL, records BYTEA NOT NULL, mail BYTEA NOT NULL);
	CREATE TABLE notes (
		shelf TEXT NOT NULL, name TEXT NOT NULL, source BIGINT NOT NULL REFERENCES sources ON DELETE CASCADE,
		body BYTEA NOT NULL, PRIMARY KEY (shelf, name))`,
}

// Store is safe for concurrent use. Whoever changes its mail holds its Lock; those
// who only read need not, and see the last update that was finished.
type Store struct {
	db *sql.DB
	engine
}

// Open opens a SQLite file or a postgres:// URL, and makes or migrates its tables.
func Open(ctx context.Context, target string) (*Store, error) {
	engine, db, err := connect(target)
	if err != nil {
		return nil, err
	}
	s := &Store{db, engine}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(s.explain(err), db.Close())
	}
	return s, nil
}

// Close ends the connections.
func (s *Store) Close() error { return s.db.Close() }

// Lock waits until nobody else is changing the mail, on any machine, and calls
// waiting first if somebody is.
func (s *Store) Lock(ctx context.Context, waiting func()) (unlock func(), err error) {
	unlock, err = s.lock(ctx, s.db, waiting)
	return unlock, s.explain(err)
}

func (s *Store) format(ctx context.Context) (format int, err error) {
	var made bool
	if err = s.db.QueryRowContext(ctx, s.hasTables()).Scan(&made); err == nil && made {
		err = s.db.QueryRowContext(ctx, `SELECT format FROM openloops`).Scan(&format)
	}
	if format > len(migrations) {
		return 0, fault.New("the store %s has format %d, from a newer openloops; this one reads up to %d, and has left it as it is", s, format, len(migrations)).
			Try("install the newer release")
	}
	return format, err
}

func (s *Store) migrate(ctx context.Context) error {
	if format, err := s.format(ctx); err != nil || format == len(migrations) {
		return err
	}
	unlock, err := s.lock(ctx, s.db, func() {})
	if err != nil {
		return err
	}
	defer unlock()
	format, err := s.format(ctx)
	if err != nil {
		return err
	}
	steps := migrations[format:]
	if format == 0 {
		if err := s.prepare(ctx, s.db); err != nil {
			return err
		}
		steps = append([]string{`CREATE TABLE openloops (format BIGINT NOT NULL, serial BIGINT NOT NULL); INSERT INTO openloops VALUES (0, 0)`}, steps...)
	}
	return s.write(ctx, func(t *tx) {
		for _, step := range steps {
			t.exec(step)
		}
		t.exec(`UPDATE openloops SET format = $1`, len(migrations))
	})
}

var errDamaged = errors.New("its contents are not as they were written")

// explain names the store in an error of the database's, with what to try.
func (s *Store) explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained || errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, errDamaged) || s.isDamage(err) {
		return fault.New("the store %s is damaged: %w", s, err).
			Try("%s, and `openloops add` your exports again; your decisions are in the state file, and are safe", s.howToEmpty())
	}
	return fault.New("cannot use the store %s: %w", s, err).Try("%s; what was stored before is whole", s.usualCause())
}

// tx is a transaction that keeps its first error, and then does nothing.
type tx struct {
	ctx context.Context
	sql *sql.Tx
	err error
}

func (s *Store) write(ctx context.Context, do func(*tx)) error { return s.transact(ctx, nil, do) }

// read sees the store as it was at one instant.
func (s *Store) read(ctx context.Context, do func(*tx)) error {
	return s.transact(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}, do)
}

func (s *Store) transact(ctx context.Context, options *sql.TxOptions, do func(*tx)) error {
	begun, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return s.explain(err)
	}
	t := &tx{ctx: ctx, sql: begun}
	if do(t); t.err != nil {
		_ = begun.Rollback() // the first error says more
		return s.explain(t.err)
	}
	return s.explain(begun.Commit())
}

func (t *tx) check(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

func (t *tx) exec(query string, args ...any) {
	if t.err == nil {
		_, t.err = t.sql.ExecContext(t.ctx, query, args...)
	}
}

// each scans every row of a query into the columns, and calls visit.
func (t *tx) each(query string, args, columns []any, visit func()) {
	if t.err != nil {
		return
	}
	rows, err := t.sql.QueryContext(t.ctx, query, args...)
	if !t.check(err) {
		return
	}
	for t.err == nil && rows.Next() && t.check(rows.Scan(columns...)) {
		visit()
	}
	t.check(errors.Join(rows.Err(), rows.Close()))
}

// serial returns a number that is higher than any before it.
func (t *tx) serial() (n int64) {
	t.each(`UPDATE openloops SET serial = serial + 1 RETURNING serial`, nil, []any{&n}, func() {})
	return n
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (%w)", errDamaged, err)
}
