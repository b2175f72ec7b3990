package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// engine is all that differs between the two databases.
type engine interface {
	// String names the store, and holds no password.
	fmt.Stringer
	// hasTables is a query for whether the store has been made.
	hasTables() string
	// prepare readies a new database.
	prepare(ctx context.Context, db *sql.DB) error
	lock(ctx context.Context, db *sql.DB, waiting func()) (unlock func(), err error)
	// scrub is the statements that leave no trace of deleted rows in the files.
	scrub() []string
	isDamage(err error) bool
	howToEmpty() string
	usualCause() string
}

// IsServer reports whether a target is a database server's URL, and not a file.
func IsServer(target string) bool {
	return strings.HasPrefix(target, "postgres://") || strings.HasPrefix(target, "postgresql://")
}

func connect(target string) (engine, *sql.DB, error) {
	if IsServer(target) {
		return connectPostgres(target)
	}
	return connectSQLite(target)
}
