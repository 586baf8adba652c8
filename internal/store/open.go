package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
)

// A database is a place where a Store is or could be kept.
type database interface {
	open(ctx context.Context) (*Store, error)
	check(ctx context.Context) error
	fmt.Stringer // never with a password
}

// Open opens the database at a SQLite path or a postgres:// URL, creating or
// migrating its tables as needed. One that is damaged, another program's or
// from a newer release is refused and left untouched.
func Open(ctx context.Context, url string) (*Store, error) {
	db, err := locate(url)
	if err != nil {
		return nil, err
	}
	s, err := db.open(ctx)
	return s, about(db, err)
}

// Check reports what would keep Open from working, and looks through the whole
// of a SQLite file for damage. It creates and migrates nothing.
func Check(ctx context.Context, url string) error {
	db, err := locate(url)
	if err != nil {
		return err
	}
	return about(db, db.check(ctx))
}

// CheckURL reports whether url has the form that Open needs. Its error does
// not quote url, which may hold a password.
func CheckURL(url string) error {
	_, err := locate(url)
	return err
}

var (
	postgresURL = regexp.MustCompile(`(?i)^postgres(ql)?://`)
	// otherURL matches what was meant as a connection string, and would be a
	// surprise as a file's name. One letter and a colon is a Windows drive.
	otherURL = regexp.MustCompile(`(?i)^$|^:memory:|^[a-z][a-z0-9+.-]+:|://|\b(host|password)=`)
)

func locate(url string) (database, error) {
	switch {
	case postgresURL.MatchString(url):
		return parsePostgres(url)
	case otherURL.MatchString(url):
		return nil, errors.New("a database must be a SQLite file's path, such as rpsbot.db, or a URL that starts with postgres://")
	default:
		return locateFile(url)
	}
}

// about names the database in an error meant for its host.
func about(db database, err error) error {
	if err == nil {
		return nil
	}
	if isDamage(err) {
		err = damaged(err.Error())
	}
	return fmt.Errorf("database %s: %w", db, err)
}
