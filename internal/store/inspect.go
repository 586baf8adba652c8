package store

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"strings"
)

// smallFile is the size up to which reading every page does not hold up a start.
const smallFile = 4 << 20

// inspect refuses a file that is damaged, another program's or a newer
// release's. Unless thorough, it takes no longer for a larger database, and so
// can miss damage deep inside one.
func (f file) inspect(ctx context.Context, thorough bool) (schema, error) {
	info, err := os.Stat(string(f))
	if err != nil {
		return schema{}, err
	}
	db, err := f.peek()
	if err != nil {
		return schema{}, err
	}
	defer db.Close()
	r := Reader{db: db}
	found, err := readSchema(ctx, r, sqliteTables)
	if err != nil {
		return schema{}, err
	}
	if thorough || info.Size() <= smallFile {
		return found, checkPages(ctx, r)
	}
	for _, table := range found.tables {
		if _, err := scalars[int](ctx, r, `SELECT 1 FROM `+quoted(table)+` NOT INDEXED LIMIT 1`); err != nil {
			return schema{}, err
		}
	}
	return found, nil
}

func checkPages(ctx context.Context, r Reader) error {
	verdict, err := scalars[string](ctx, r, `PRAGMA integrity_check(1)`)
	if err == nil && verdict[0] != "ok" {
		return damaged(strings.ReplaceAll(verdict[0], "\n", " "))
	}
	return err
}

func damaged(detail string) error {
	return fmt.Errorf("it is damaged, or not a database, and was left untouched: put a backup in its place, or move it away to start afresh (%s)", detail)
}

// peek opens the file so that reading it leaves it and its folder as they are.
func (f file) peek() (*sql.DB, error) {
	mode := "mode=rw" // removes the log that it makes, which mode=ro cannot
	switch {
	case f.hasStaleLog():
		mode = "immutable=1" // ignores the log
	case exists(f.log()):
		mode = "mode=ro" // does not fold the log into the file on closing
	}
	return sql.Open("sqlite", f.uri(mode))
}

// hasStaleLog reports whether a backup has replaced a database whose log a kill
// left behind. SQLite would replay that log into the backup and ruin it. The
// header tells: a backup is not in WAL mode until the bot first opens it.
func (f file) hasStaleLog() bool {
	const (
		modeOffset   = 18 // https://sqlite.org/fileformat.html#file_format_version_numbers
		rollbackMode = 1
	)
	if log, err := os.Stat(f.log()); err != nil || log.Size() == 0 {
		return false
	}
	db, err := os.Open(string(f))
	if err != nil {
		return false
	}
	defer db.Close()
	var mode [1]byte
	_, err = db.ReadAt(mode[:], modeOffset)
	return err == nil && mode[0] == rollbackMode
}
