package store

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var (
	// ErrConflict means that someone else got there first: reload and retry.
	ErrConflict = errors.New("changed by someone else")
	// ErrUnavailable wraps a failure of the database. Nothing was changed.
	ErrUnavailable = errors.New("database unavailable")
	// ErrUncertain wraps a commit that may or may not have happened: reload.
	ErrUncertain = errors.New("the database did not confirm a commit")
)

// PostgreSQL's codes for the ways to lose a race.
const (
	uniqueViolation      = "23505"
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
)

// classify wraps a driver's error in ErrConflict or ErrUnavailable.
func classify(err error) error {
	if isConflict(err) {
		return fmt.Errorf("%w: %w", ErrConflict, err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func isConflict(err error) bool {
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pg.Code == uniqueViolation || pg.Code == serializationFailure || pg.Code == deadlockDetected
	}
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_CONSTRAINT_UNIQUE || code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
}

// classifyCommit is classify for the outcome of a COMMIT, which is known to
// have failed only if the database says that it refused.
func classifyCommit(err error) error {
	if err == nil {
		return nil
	}
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok && pg.SeverityUnlocalized == "ERROR" {
		return classify(err)
	}
	switch sqliteCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE:
		return classify(err)
	}
	return fmt.Errorf("%w: %w", ErrUncertain, err)
}

func isDamage(err error) bool {
	const primary = 0xff // the rest of a code gives detail
	code := sqliteCode(err) & primary
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
}

// sqliteCode returns SQLite's extended result code, or 0 for other errors.
func sqliteCode(err error) int {
	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		return lite.Code()
	}
	return 0
}
