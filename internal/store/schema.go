package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
)

// migrations are numbered from 1, with no gaps.
//
//go:embed migrations/*.sql
var migrations embed.FS

// versionTable lists the migrations applied, and marks a database as ours.
const versionTable = "rpsbot_migrations"

var errForeign = errors.New("it holds another program's tables and was left untouched: set DATABASE_URL to a new file or an empty database")

// schema is what a database holds.
type schema struct {
	tables  []string // without versionTable
	current bool     // no migration is due
}

// readSchema refuses a database that is another program's or a newer
// release's. listTables is the engine's query for the names of the tables.
func readSchema(ctx context.Context, r Reader, listTables string) (schema, error) {
	tables, err := scalars[string](ctx, r, listTables)
	if err != nil || len(tables) == 0 {
		return schema{}, err
	}
	at := slices.Index(tables, versionTable)
	if at < 0 {
		return schema{}, errForeign
	}
	version, err := r.version(ctx)
	if err != nil {
		return schema{}, err
	}
	known, err := migrations.ReadDir("migrations")
	if err != nil {
		return schema{}, err
	}
	if version > len(known) {
		return schema{}, fmt.Errorf("it is from a newer release of rpsbot (schema %d, and this one knows %d) and was left untouched: "+
			"upgrade rpsbot, or restore a backup made with this release", version, len(known))
	}
	return schema{tables: slices.Delete(tables, at, at+1), current: version == len(known)}, nil
}

func (r Reader) version(ctx context.Context) (int, error) {
	return one(ctx, r, only[int], `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable)
}

// migrate brings the schema up to date. Processes that start together race to
// do so: a loser's transaction is undone, and it then finds nothing left to do.
func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) (err error) {
	const attempts = 5
	for attempt := range attempts {
		time.Sleep(time.Duration(attempt) * 100 * time.Millisecond)
		if err = migrateOnce(ctx, dialect, db); err == nil {
			return nil
		}
	}
	return fmt.Errorf("cannot set up its tables: %w", err)
}

func migrateOnce(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	// Asking creates the version table.
	if due, err := provider.HasPending(ctx); err != nil || !due {
		return err
	}
	// A migration and its row share a transaction, so this lets it commit once.
	if _, err := db.ExecContext(ctx, `CREATE UNIQUE INDEX IF NOT EXISTS migrated_once ON `+versionTable+` (version_id)`); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// quoted returns a table's or column's name as SQL.
func quoted(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}
