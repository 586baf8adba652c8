// Package storetest gives each test a database of its own: a PostgreSQL schema
// when TEST_DATABASE_URL is set, and otherwise a SQLite file.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"rpsbot/internal/store"
)

const serverVariable = "TEST_DATABASE_URL"

// Open returns a new store, closed when the test ends. Under testing/synctest,
// call it inside the bubble.
func Open(t testing.TB) *store.Store {
	t.Helper()
	return OpenURL(t, URL(t))
}

// OpenURL opens a database until the test ends.
func OpenURL(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// URL returns the place of an empty database, removed when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	if os.Getenv(serverVariable) == "" {
		return File(t)
	}
	return Postgres(t)
}

// File is URL for a test that needs SQLite.
func File(t testing.TB) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "rpsbot.db")
}

// Postgres is URL for a test that needs PostgreSQL, and skips it without one.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		t.Skip("needs PostgreSQL: set " + serverVariable)
	}
	u, err := url.Parse(server)
	if err != nil {
		t.Fatal(serverVariable + " is not a URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	exec(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { exec(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	options := u.Query()
	options.Set("search_path", schema)
	u.RawQuery = options.Encode()
	return u.String()
}

func exec(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.Background() // the test's own has ended by clean-up
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}
