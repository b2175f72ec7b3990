package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"openloops/internal/base/fault"
)

// sqliteFile is the path of a store.
type sqliteFile string

func connectSQLite(path string) (engine, *sql.DB, error) {
	// SQLite would make it readable to all, and gives its logs the same mode. Closing
	// a file drops this process's locks on it, so one that exists is left alone.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, nil, fault.New("cannot make the store %s: %w", path, fault.Bare(err)).Try("another --home")
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"_pragma": {"busy_timeout(30000)", "foreign_keys(1)", "synchronous(normal)", "secure_delete(1)"}, "_txlock": {"immediate"},
	}.Encode()}
	db, err := sql.Open("sqlite", name.String())
	return sqliteFile(path), db, err
}

func (f sqliteFile) String() string { return string(f) }

func (sqliteFile) hasTables() string {
	return `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'openloops'`
}

// Large pages suit large rows, and a write-ahead log never blocks a reader.
func (sqliteFile) prepare(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, `PRAGMA page_size = 65536; PRAGMA journal_mode = wal`)
	return err
}

func (f sqliteFile) lock(ctx context.Context, _ *sql.DB, waiting func()) (func(), error) {
	lock := flock.New(string(f) + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	return func() { _ = lock.Close() }, err // ending the process unlocks it too
}

func (sqliteFile) scrub() []string { return []string{`VACUUM`, `PRAGMA wal_checkpoint(truncate)`} }

func (sqliteFile) isDamage(err error) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	// The statements are sound, so an error of logic means a table that has gone, or a garbled header.
	return ok && slices.Contains([]int{codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB, codes.SQLITE_ERROR}, e.Code()&0xff)
}

func (f sqliteFile) howToEmpty() string {
	return "move the files " + filepath.Base(string(f)) + "* out of that folder"
}

func (sqliteFile) usualCause() string { return "free some disk space, and run it again" }
