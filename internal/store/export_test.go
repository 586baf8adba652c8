package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// Exec and Column let tests of the plumbing use SQL of their own.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.exec(context.Background(), query, args...)
	return err
}

func (r Reader) Column(ctx context.Context, query string, args ...any) (values []string, err error) {
	err = r.query(ctx, query, args, func(scan func(...any) error) error {
		values = append(values, "")
		return scan(&values[len(values)-1])
	})
	return values, err
}

// Watcher hears of what the writer asks of SQLite's driver.
type Watcher struct {
	Prepared func(query string)
	Commit   func()
}

// OpenWatched opens a migrated SQLite file with the driver wrapped.
func OpenWatched(ctx context.Context, path string, w Watcher) (*Store, error) {
	f := file(path)
	return f.serve(ctx, sql.OpenDB(watchedConnector{f.uri(writerOptions), w}))
}

type watchedConnector struct {
	uri string
	Watcher
}

func (c watchedConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c watchedConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.uri)
	return watchedConn{conn, c.Watcher}, err
}

type watchedConn struct {
	driver.Conn
	Watcher
}

func (c watchedConn) Prepare(query string) (driver.Stmt, error) {
	if c.Prepared != nil {
		c.Prepared(query)
	}
	statement, err := c.Conn.Prepare(query)
	if err == nil && query == "COMMIT" {
		statement = watchedCommit{statement, c.Commit}
	}
	return statement, err
}

type watchedCommit struct {
	driver.Stmt
	before func()
}

func (c watchedCommit) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	c.before()
	return c.Stmt.(driver.StmtExecContext).ExecContext(ctx, args)
}
