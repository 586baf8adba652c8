package store

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
)

type scanner = func(dest ...any) error

// all returns a T for each row, scanned into the fields that columns lists.
// Write a limit as CAST($n AS BIGINT): SQLite plans a bare one anew each time.
func all[T any](ctx context.Context, r Reader, columns func(*T) []any, sql string, args ...any) ([]T, error) {
	var rows []T
	err := r.query(ctx, sql, args, func(scan scanner) error {
		var row T
		err := scan(columns(&row)...)
		rows = append(rows, row)
		return err
	})
	return rows, err
}

// one is all for a single row. It returns ErrNotFound if there is none.
func one[T any](ctx context.Context, r Reader, columns func(*T) []any, sql string, args ...any) (T, error) {
	rows, err := all(ctx, r, columns, sql, args...)
	if err == nil && len(rows) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		var zero T
		return zero, err
	}
	return rows[0], nil
}

// oneOrZero is one where a missing row means that nothing has happened yet.
func oneOrZero[T any](ctx context.Context, r Reader, columns func(*T) []any, sql string, args ...any) (T, error) {
	row, err := one(ctx, r, columns, sql, args...)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return row, err
}

// only is the columns of a row that has just one.
func only[T any](v *T) []any { return []any{v} }

// onlyJSON is only for a column of JSON.
func onlyJSON[T any](v *T) []any { return []any{asJSON(v)} }

// change runs a statement that must touch a row, or else report ErrConflict.
func (tx *Tx) change(ctx context.Context, sql string, args ...any) error {
	changed, err := tx.exec(ctx, sql, args...)
	if err == nil && changed == 0 {
		return ErrConflict
	}
	return err
}

// execAll runs statements that take the same arguments, in order.
func (tx *Tx) execAll(ctx context.Context, statements []string, args ...any) error {
	for _, sql := range statements {
		if _, err := tx.exec(ctx, sql, args...); err != nil {
			return err
		}
	}
	return nil
}

// jsonColumn reads and writes a value as JSON text.
type jsonColumn[T any] struct{ value *T }

func asJSON[T any](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c jsonColumn[T]) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", src)
	}
	return json.Unmarshal([]byte(text), c.value)
}

// ErrNotFound reports that nothing is stored under an id or name.
var ErrNotFound = errors.New("not found")
