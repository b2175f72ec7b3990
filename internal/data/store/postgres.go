package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"openloops/internal/base/fault"
)

// postgres is a server's URL without its passwords.
type postgres string

// WithoutPassword returns a server's URL as it may be written down.
func WithoutPassword(target string) (string, error) {
	u, err := url.Parse(target)
	// A password with a bare "/", "?" or "#" in it can pass for a port and a path.
	if err != nil || u.Fragment != "" || strings.Contains(u.Path+u.RawQuery, "@") && u.User == nil {
		return "", errBadURL
	}
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	query := u.Query()
	query.Del("password")
	query.Del("sslpassword")
	u.RawQuery = query.Encode()
	return u.String(), nil
}

// errBadURL does not quote the URL, as the parsers' own errors do.
var errBadURL = fault.New("the --store URL cannot be read").Try("postgres://USER@HOST:5432/DATABASE, with the password in PGPASSWORD or ~/.pgpass")

func connectPostgres(target string) (engine, *sql.DB, error) {
	name, err := WithoutPassword(target)
	if err != nil {
		return nil, nil, err
	}
	config, err := pgx.ParseConfig(target)
	if err != nil {
		return nil, nil, errBadURL
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 20*time.Second) // the driver would wait for minutes
	return postgres(name), stdlib.OpenDB(*config), nil
}

func (p postgres) String() string { return string(p) }

func (postgres) hasTables() string { return `SELECT to_regclass('openloops') IS NOT NULL` }

func (postgres) prepare(context.Context, *sql.DB) error { return nil }

// An advisory lock lasts as long as its connection, so a killed run leaves none.
func (postgres) lock(ctx context.Context, db *sql.DB, waiting func()) (func(), error) {
	const key = `(hashtext('openloops'), hashtext(current_schema()))`
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var locked bool
	if err = conn.QueryRowContext(ctx, `SELECT pg_try_advisory_lock`+key).Scan(&locked); err == nil && !locked {
		waiting()
		_, err = conn.ExecContext(ctx, `SELECT pg_advisory_lock`+key)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return func() {
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), `SELECT pg_advisory_unlock`+key)
		_ = conn.Close()
	}, nil
}

func (postgres) scrub() []string { return []string{`VACUUM FULL sources, batches, notes`} }

func (postgres) isDamage(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (e.Code == "XX001" || e.Code == "42P01") // corrupt data, or a table that has gone
}

func (postgres) howToEmpty() string { return "drop its tables openloops, sources, batches and notes" }

func (postgres) usualCause() string {
	return "check that the server runs and has space, and that PGPASSWORD or ~/.pgpass has the password"
}
