package store

import (
	"context"
	"database/sql"
)

// A runner runs SQL: a pool, a connection or a transaction.
type runner interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Reader has the queries that change nothing. That of a [Store] sees what is
// committed, and that of a [Tx] sees the transaction's changes too.
type Reader struct {
	db runner
	tx *Tx // nil outside a transaction
}

// Tx is a transaction, valid until the function that was handed it returns.
// Once a statement has failed, so do those after it, and so does the Write.
type Tx struct {
	Reader
	// ctx stands in for the caller's, which could otherwise abort a
	// transaction that others share.
	ctx    context.Context
	failed error
}

// apply runs change on db, which is inside a transaction.
func apply(ctx context.Context, db runner, change func(*Tx) error) error {
	tx := &Tx{ctx: ctx}
	tx.Reader = Reader{db: db, tx: tx}
	if err := change(tx); err != nil {
		return err
	}
	return tx.failed
}

// query calls row for each row of the result. Row must not start another
// statement, since the connection is still in use.
func (r Reader) query(ctx context.Context, query string, args []any, row func(scan func(dest ...any) error) error) error {
	if r.tx == nil {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return r.each(ctx, query, args, row)
	}
	if r.tx.failed != nil {
		return r.tx.failed
	}
	return r.each(r.tx.ctx, query, args, row)
}

// each is query with no time limit of its own.
func (r Reader) each(ctx context.Context, query string, args []any, row func(scan func(dest ...any) error) error) error {
	rows, err := r.db.QueryContext(ctx, query, args...)
	if err != nil {
		return r.fail(err)
	}
	defer rows.Close()
	scan := func(dest ...any) error { return r.fail(rows.Scan(dest...)) }
	for rows.Next() {
		if err := row(scan); err != nil {
			return err
		}
	}
	return r.fail(rows.Err())
}

// exec runs a statement and returns how many rows it changed.
func (tx *Tx) exec(_ context.Context, query string, args ...any) (int64, error) {
	if tx.failed != nil {
		return 0, tx.failed
	}
	result, err := tx.db.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return 0, tx.fail(err)
	}
	changed, err := result.RowsAffected()
	return changed, tx.fail(err)
}

// fail classifies a driver's error and stops the transaction, if any. SQLite
// may have rolled it back already, and would commit each later statement alone.
func (r Reader) fail(err error) error {
	if err == nil {
		return nil
	}
	err = classify(err)
	if r.tx != nil {
		r.tx.failed = err
	}
	return err
}

// scalars returns the values of a query with one column, however long it takes.
func scalars[T any](ctx context.Context, r Reader, query string) ([]T, error) {
	var values []T
	err := r.each(ctx, query, nil, func(scan func(...any) error) error {
		var value T
		err := scan(&value)
		values = append(values, value)
		return err
	})
	return values, err
}
