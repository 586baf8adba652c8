package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// postgresConnections lets six processes share a server with the default
	// limit of 100.
	postgresConnections = 16
	postgresTables      = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1`
)

// errPostgresURL stands in for the parsers' errors, which quote their input.
var errPostgresURL = errors.New("a PostgreSQL URL must look like postgres://user:password@host:5432/name, " +
	"with valid options and any / ? # or % in the password written as %2F %3F %23 or %25")

// postgres is a database on a PostgreSQL server.
type postgres struct{ config *pgx.ConnConfig }

func parsePostgres(text string) (postgres, error) {
	u, err := url.Parse(text)
	// An @ past the host means that part of a password was taken for the host
	// or the name, both of which errors show.
	if err != nil || strings.Contains(u.Path+u.Fragment, "@") || u.Path == "" && strings.Contains(u.RawQuery, "@") {
		return postgres{}, errPostgresURL
	}
	config, err := pgx.ParseConfig(u.String())
	if err != nil {
		return postgres{}, errPostgresURL
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = patience
	}
	// A process that vanishes in a transaction must not keep its locks.
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		return conn.Exec(ctx, `SET idle_in_transaction_session_timeout = '30s'`).Close()
	}
	return postgres{config}, nil
}

func (p postgres) String() string {
	return fmt.Sprintf("%q on %s", p.config.Database, net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))))
}

// connect returns a pool. Its connections prepare and cache statements
// themselves.
func (p postgres) connect() *sql.DB {
	db := stdlib.OpenDB(*p.config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return db
}

func (p postgres) open(ctx context.Context) (*Store, error) {
	db := p.connect()
	found, err := inspectPostgres(ctx, db)
	if err == nil && !found.current {
		err = migrate(ctx, goose.DialectPostgres, db)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{Reader: Reader{db: db}, pool: db, writer: poolWriter{db}}, nil
}

func (p postgres) check(ctx context.Context) error {
	db := p.connect()
	defer db.Close()
	_, err := inspectPostgres(ctx, db)
	return err
}

func inspectPostgres(ctx context.Context, db *sql.DB) (schema, error) {
	if err := db.PingContext(ctx); err != nil {
		return schema{}, fmt.Errorf("cannot connect: check that the server is running and that the URL is right: %w", err)
	}
	found, err := readSchema(ctx, Reader{db: db}, postgresTables)
	if err != nil || found.current {
		return found, err
	}
	var allowed bool
	err = db.QueryRowContext(ctx, `SELECT COALESCE(has_schema_privilege(current_schema(), 'CREATE'), false)`).Scan(&allowed)
	if err == nil && !allowed {
		err = errors.New("the URL's user may not create tables: make that user the database's owner")
	}
	return found, err
}

// poolWriter gives each write a transaction of its own. PostgreSQL groups
// their commits itself.
type poolWriter struct{ db *sql.DB }

func (w poolWriter) write(ctx context.Context, change func(*Tx) error) error {
	limit, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	detach := context.AfterFunc(ctx, cancel)
	tx, err := w.db.BeginTx(limit, nil)
	detach()
	if err != nil {
		return classify(err)
	}
	defer func() { _ = tx.Rollback() }() // fails after a commit
	if err := apply(limit, tx, change); err != nil {
		return err
	}
	if err := limit.Err(); err != nil {
		return classify(err)
	}
	return classifyCommit(tx.Commit())
}

func (poolWriter) close() error { return nil }
