package store

import (
	"context"
	"database/sql"
	"sync"
)

// prepared is a runner that prepares each statement once. SQLite's driver,
// unlike PostgreSQL's, would otherwise parse and plan it on every use.
type prepared struct {
	prepare    func(ctx context.Context, query string) (*sql.Stmt, error)
	statements sync.Map // of *sql.Stmt, by text
}

func (p *prepared) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, ok := p.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	fresh, err := p.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	if known, lost := p.statements.LoadOrStore(query, fresh); lost {
		return known.(*sql.Stmt), fresh.Close()
	}
	return fresh, nil
}

func (p *prepared) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (p *prepared) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}
