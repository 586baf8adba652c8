package games_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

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
