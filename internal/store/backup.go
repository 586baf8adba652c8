package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Backup writes a consistent copy of a SQLite database to a new file, and
// checks the copy. The database may be in use.
func Backup(ctx context.Context, url, path string) error {
	source, _, err := existingFile(ctx, url)
	if errors.Is(err, errNotSQLite) {
		return errors.New("backup is for SQLite: back up a PostgreSQL database with pg_dump")
	}
	if err != nil {
		return err
	}
	target, err := locateFile(path)
	if err != nil {
		return err
	}
	err = createPrivate(string(target))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists and was left as it is: name a new file", target)
	}
	if err != nil {
		return fmt.Errorf("cannot create the backup: %w", err)
	}
	if err := source.copyInto(ctx, target); err != nil {
		return errors.Join(fmt.Errorf("cannot back up %s to %s: %w", source, target, err), os.Remove(string(target)))
	}
	return nil
}

func (f file) copyInto(ctx context.Context, target file) error {
	db, err := f.peek()
	if err != nil {
		return err
	}
	defer db.Close()
	// Unlike SQLite's backup API, this leaves the copy out of WAL mode, which
	// hasStaleLog relies on.
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, string(target)); err != nil {
		return err
	}
	_, err = target.inspect(ctx, true)
	return err
}

var errNotSQLite = errors.New("it is not a SQLite file")

// existingFile returns the SQLite database at url, to be copied.
func existingFile(ctx context.Context, url string) (file, schema, error) {
	db, err := locate(url)
	if err != nil {
		return "", schema{}, err
	}
	f, ok := db.(file)
	if !ok {
		return "", schema{}, about(db, errNotSQLite)
	}
	if !exists(string(f)) {
		return "", schema{}, about(f, errors.New("there is no such file: run this in the bot's folder, or give the database's full path"))
	}
	found, err := f.inspect(ctx, false)
	return f, found, about(f, err)
}
