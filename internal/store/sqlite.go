package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
)

const (
	sqliteReaders = 2
	sqliteTables  = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY 1`

	// Caches are in KiB, and small because the system caches the file too.
	readerOptions = "mode=rw&_query_only=1&_pragma=cache_size(-512)"
	writerOptions = "mode=rw&_txlock=immediate&_journal_mode=WAL&_synchronous=FULL" +
		"&_pragma=cache_size(-2048)&_pragma=journal_size_limit(8388608)" +
		"&_pragma=secure_delete(1)" // what a person has had forgotten leaves the file too

	ownerOnly = 0o600
)

// file is the absolute path of a SQLite database.
type file string

func locateFile(path string) (file, error) {
	path, err := filepath.Abs(path)
	// SQLite keeps its log beside a link's target.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return file(path), err
}

func (f file) String() string { return string(f) }
func (f file) log() string    { return string(f) + "-wal" }
func (f file) index() string  { return string(f) + "-shm" }

// uri escapes the path, in which ?, # and % would otherwise have a meaning.
// A connection waits two seconds for another program's lock.
func (f file) uri(options string) string {
	path := filepath.ToSlash(string(f))
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // before a Windows drive
	}
	u := url.URL{Scheme: "file", Path: path, RawQuery: "_busy_timeout=2000&" + options}
	return u.String()
}

func (f file) open(ctx context.Context) (*Store, error) {
	if err := f.writable(); err != nil {
		return nil, err
	}
	// SQLite would make a file that all can read. Its log and index get the
	// mode of the database.
	if err := createPrivate(string(f)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	found, err := f.inspect(ctx, false)
	if err != nil {
		return nil, err
	}
	if err := f.adopt(); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", f.uri(writerOptions))
	if err != nil {
		return nil, err
	}
	if !found.current {
		if err := migrate(ctx, goose.DialectSQLite3, db); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return f.serve(ctx, db)
}

// serve returns a Store that writes through db, which it takes over.
func (f file) serve(ctx context.Context, db *sql.DB) (*Store, error) {
	w, err := newGroupWriter(ctx, db)
	if err != nil {
		return nil, err
	}
	pool, err := sql.Open("sqlite", f.uri(readerOptions))
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	pool.SetMaxOpenConns(sqliteReaders)
	pool.SetMaxIdleConns(sqliteReaders)
	return &Store{Reader: Reader{db: &prepared{prepare: pool.PrepareContext}}, pool: pool, writer: w}, nil
}

func (f file) check(ctx context.Context) error {
	if err := f.writable(); err != nil {
		return err
	}
	if !exists(string(f)) {
		return nil
	}
	_, err := f.inspect(ctx, true)
	return err
}

// writable tries what SQLite will need: to make files beside the database, and
// to write to it.
func (f file) writable() error {
	folder := filepath.Dir(string(f))
	probe, err := os.CreateTemp(folder, ".rpsbot-*")
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s (%w): create it and let this user write there, or change DATABASE_URL",
			folder, errors.Unwrap(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return err
	}
	existing, err := os.OpenFile(string(f), os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot write to it (%w): DATABASE_URL must name a file that this user may write", errors.Unwrap(err))
	}
	return existing.Close()
}

// adopt readies a file that the host may have put here, such as a backup.
func (f file) adopt() error {
	if f.hasStaleLog() {
		// Kept, because it is the end of the database that was replaced.
		if err := os.Rename(f.log(), f.log()+".old"); err != nil {
			return err
		}
	}
	for _, path := range []string{string(f), f.log(), f.index()} {
		_ = os.Chmod(path, ownerOnly) // it may be absent, or on a disk without modes
	}
	return nil
}

// createPrivate makes an empty file, and fails if there is one.
func createPrivate(path string) error {
	created, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	return created.Close()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
