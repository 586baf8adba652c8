package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Copy moves a SQLite database into an empty PostgreSQL one, and returns the
// number of rows. It reads the copy back and commits it only if it is whole.
func Copy(ctx context.Context, from, to string) (rows int64, err error) {
	source, found, err := existingFile(ctx, from)
	if err != nil {
		return 0, err
	}
	if !found.current {
		return 0, about(source, errors.New("it is empty or from an older release: start this release of rpsbot on it once, then copy it"))
	}
	if !postgresURL.MatchString(to) {
		return 0, errors.New("the database to copy into must be a postgres:// URL")
	}
	target, err := parsePostgres(to)
	if err != nil {
		return 0, err
	}
	migrated, err := target.open(ctx)
	if err != nil {
		return 0, about(target, err)
	}
	if err := migrated.Close(); err != nil {
		return 0, about(target, err)
	}
	rows, err = copyTables(ctx, source, target, found.tables)
	if err != nil {
		return 0, fmt.Errorf("cannot copy %s to %s: %w", source, target, err)
	}
	return rows, nil
}

func copyTables(ctx context.Context, source file, target postgres, tables []string) (rows int64, err error) {
	db, err := source.peek()
	if err != nil {
		return 0, err
	}
	defer db.Close()
	snapshot, err := db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = snapshot.Rollback() }()

	conn, err := pgx.ConnectConfig(ctx, target.config)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		for _, table := range tables {
			if err := claim(ctx, tx, table); err != nil {
				return err
			}
		}
		for _, table := range tables {
			copied, err := copyTable(ctx, snapshot, tx, table)
			if err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
			rows += copied
		}
		return nil
	})
	return rows, err
}

// claim keeps other writers from a table, which must be empty.
func claim(ctx context.Context, tx pgx.Tx, table string) error {
	if _, err := tx.Exec(ctx, `LOCK TABLE `+quoted(table)+` IN EXCLUSIVE MODE`); err != nil {
		return err
	}
	var used bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+quoted(table)+`)`).Scan(&used); err != nil {
		return err
	}
	if used {
		return fmt.Errorf("the PostgreSQL database is not empty (its table %s has rows) and was left as it is: copy into a new one", table)
	}
	return nil
}

func copyTable(ctx context.Context, from *sql.Tx, to pgx.Tx, table string) (int64, error) {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+quoted(table))
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	var sent digest
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		sent.add(values)
		return values, nil
	}))
	if err != nil {
		return 0, err
	}
	stored, err := readDigest(ctx, to, table, columns)
	if err == nil && stored != sent {
		err = fmt.Errorf("the copy's %d rows differ from the original's %d, so it was undone", stored.rows, sent.rows)
	}
	return sent.rows, err
}

func readDigest(ctx context.Context, tx pgx.Tx, table string, columns []string) (digest, error) {
	names := make([]string, len(columns))
	for i, name := range columns {
		names[i] = quoted(name)
	}
	rows, err := tx.Query(ctx, `SELECT `+strings.Join(names, ", ")+` FROM `+quoted(table))
	if err != nil {
		return digest{}, err
	}
	defer rows.Close()
	var d digest
	for rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return digest{}, err
		}
		d.add(values)
	}
	return d, rows.Err()
}

// A digest sums up a table's rows, in whatever order they come.
type digest struct {
	rows int64
	sum  uint64
}

func (d *digest) add(row []any) {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%#v", row)
	d.rows++
	d.sum += hash.Sum64()
}
