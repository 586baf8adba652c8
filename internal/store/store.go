// Package store keeps games and records in SQLite or PostgreSQL. One set of
// SQL serves both.
package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// patience bounds a read, and a write to PostgreSQL, the wait for a connection
// included, so that a database that has gone silent fails like one that is down.
const patience = 5 * time.Second

// Store is an open database. It is safe for concurrent use.
type Store struct {
	Reader
	pool   *sql.DB
	writer writer
}

// A writer runs transactions in the way that suits its engine.
type writer interface {
	write(ctx context.Context, change func(*Tx) error) error
	close() error
}

// Write runs change in a transaction, which is durable once Write returns nil.
// An error from change undoes it and is returned as it is. Other errors are
// [ErrConflict], [ErrUnavailable] and [ErrUncertain].
//
// ctx bounds only the wait for a turn. Change may run more than once and on
// another goroutine, though never after Write has returned, so it must be
// quick and do nothing but use its Tx and set its results afresh.
func (s *Store) Write(ctx context.Context, change func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return classify(err)
	}
	return s.writer.write(ctx, change)
}

// Ping reports whether the database answers a query.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.version(ctx)
	return err
}

// Close finishes the writes that have begun and closes the database.
func (s *Store) Close() error {
	return errors.Join(s.pool.Close(), s.writer.close())
}
