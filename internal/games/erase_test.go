package games_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

func TestForgottenPlayerLeavesTheFiles(t *testing.T) {
	path := storetest.File(t)
	r := openRoom(t, path)
	onDisk := func(name string) bool {
		files, err := filepath.Glob(path + "*")
		r.check(err)
		for _, file := range files {
			data, err := os.ReadFile(file)
			r.check(err)
			if bytes.Contains(data, []byte(name)) {
				return true
			}
		}
		return false
	}
	r.beat("Zelda", "Yorick")
	r.press("Zelda", r.solo("Zelda", 1), rock)
	_, err := r.Forget(r.ctx, r.by("Zelda"))
	r.check(err)
	if onDisk("Zelda") || !onDisk("Yorick") {
		t.Errorf("on disk: Zelda %v, Yorick %v", onDisk("Zelda"), onDisk("Yorick"))
	}
}

func TestALongHistoryIsForgottenWhole(t *testing.T) {
	inRoom(t, func(r *room) {
		var games []string
		for range 501 { // more than are erased in one step
			games = append(games, r.solo("Ann", 1).ID)
		}
		duel := r.beat("Ann", "Ben")
		_, err := r.Forget(r.ctx, r.by("Ann"))
		r.check(err)
		for _, id := range games {
			if _, err := r.db.Match(r.ctx, id); !errors.Is(err, store.ErrNotFound) {
				r.t.Fatalf("solo game %s is still stored: %v", id, err)
			}
		}
		if players := r.now(duel).Players; !slices.Equal(players, []store.Person{{}, person("Ben")}) {
			r.t.Errorf("the duel seats %v", players)
		}
	})
}

func TestResetLeavesNothingOfAMatchThatEndsMeanwhile(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t) // SQLite has one writer, and so no such race
	r := openRoom(t, url)
	db, err := sql.Open("pgx", url)
	r.check(err)
	defer db.Close()
	r.beat("Yan", "Zoe")
	duel := r.press("Ann", r.challenge("Ann", "Ben", 1), rock)

	// The reset is held up at memories, with the other records already deleted.
	hold, err := db.BeginTx(r.ctx, nil)
	r.check(err)
	_, err = hold.ExecContext(r.ctx, `LOCK TABLE memories`)
	r.check(err)
	admin, done := r.by("Admin"), make(chan error, 1)
	go func() { done <- r.Reset(r.ctx, admin, "") }()
	for waiting := false; !waiting; {
		r.check(db.QueryRowContext(r.ctx,
			`SELECT EXISTS (SELECT FROM pg_locks WHERE relation = 'memories'::regclass AND NOT granted)`).Scan(&waiting))
	}
	r.press("Ben", duel, scissors)
	r.check(hold.Rollback())
	r.check(<-done)

	var left int
	r.check(db.QueryRowContext(r.ctx, `SELECT (SELECT count(*) FROM ratings) + (SELECT count(*) FROM totals)`).Scan(&left))
	if left > 0 {
		t.Errorf("%d ratings and totals are left", left)
	}
}
