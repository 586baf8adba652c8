package games_test

import (
	"bytes"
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
