// Package dbtest runs a test against each database that the store can use.
package dbtest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver
)

// Each calls test with a function that names a new, empty store. PostgreSQL is the
// server in $OPENLOOPS_TEST_POSTGRES, which .ci/run starts.
func Each(t *testing.T, test func(t *testing.T, fresh func() string)) {
	t.Run("sqlite", func(t *testing.T) {
		test(t, func() string { return filepath.Join(t.TempDir(), "store.db") })
	})
	t.Run("postgres", func(t *testing.T) {
		test(t, func() string { return Postgres(t) })
	})
}

// Postgres returns the URL of a new schema, or skips the test if there is no server.
func Postgres(t testing.TB) string {
	t.Helper()
	server, err := url.Parse(os.Getenv("OPENLOOPS_TEST_POSTGRES"))
	if err != nil || server.Host == "" {
		t.Skip("OPENLOOPS_TEST_POSTGRES names no server")
	}
	admin, schema := server.String(), "test_"+strings.ToLower(rand.Text())
	Exec(t, admin, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, admin, "DROP SCHEMA "+schema+" CASCADE") })
	query := server.Query()
	query.Set("search_path", schema)
	server.RawQuery = query.Encode()
	return server.String()
}

// Exec runs a statement behind the store's back.
func Exec(t testing.TB, target, statement string) {
	t.Helper()
	driver := "sqlite"
	if strings.HasPrefix(target, "postgres") {
		driver = "pgx"
	}
	db, err := sql.Open(driver, target)
	if err == nil {
		_, err = db.Exec(statement)
		_ = db.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
}
