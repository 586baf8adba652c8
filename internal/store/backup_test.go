package store_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"sync"
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

func TestBackupIsConsistentWhileWritesGoOn(t *testing.T) {
	path := storetest.File(t)
	s := storetest.OpenURL(t, path)
	pair := func(n int) func(*store.Tx) error {
		return func(tx *store.Tx) error {
			_ = mark(n)(tx)
			return mark(-n)(tx)
		}
	}
	mustWrite(t, s, pair(1))
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for n := 2; ctx.Err() == nil; n++ {
			wantError(t, s.Write(t.Context(), pair(n)), nil)
		}
	})
	for n := range 3 {
		backup := fmt.Sprintf("%s copy #%d", path, n)
		must(t, store.Backup(t.Context(), path, backup))
		wantPrivate(t, backup)
		sum, err := storetest.OpenURL(t, backup).Column(t.Context(), `SELECT SUM(bucket) FROM identifies`)
		if err != nil || sum[0] != "0" {
			t.Errorf("the backup's pairs add up to %v (%v)", sum, err)
		}
	}
}

func TestARefusedBackupChangesNoFile(t *testing.T) {
	path := closedFile(t)
	must(t, os.WriteFile(path+".empty", nil, 0o600))
	before := folder(t, path)
	for _, c := range []struct{ from, to, want string }{
		{path, path, "already exists"},
		{path, path + ".empty", "already exists"},
		{path, path + ".absent/copy", "cannot create"},
		{path + ".absent", path + ".copy", "no such file"},
		{"postgres://ann@127.0.0.1/rps", path + ".copy", "pg_dump"},
	} {
		wantMessage(t, store.Backup(t.Context(), c.from, c.to), c.want)
	}
	if !maps.Equal(before, folder(t, path)) {
		t.Error("the folder changed")
	}
}

// killed returns a copy of an open database's files, as a kill would leave them.
func killed(t *testing.T, path string) string {
	t.Helper()
	remains := storetest.File(t)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		data, err := os.ReadFile(path + suffix)
		must(t, err)
		must(t, os.WriteFile(remains+suffix, data, 0o600))
	}
	return remains
}

func TestALogIsReplayedOnlyIntoItsOwnDatabase(t *testing.T) {
	path, backup := storetest.File(t), storetest.File(t)
	s := storetest.OpenURL(t, path)
	mustWrite(t, s, mark(1))
	must(t, store.Backup(t.Context(), path, backup))
	mustWrite(t, s, mark(2))

	restarted, restored := killed(t, path), killed(t, path)
	must(t, os.Rename(backup, restored))

	must(t, store.Check(t.Context(), restarted))
	wantMarks(t, storetest.OpenURL(t, restarted), "1", "2")
	must(t, store.Check(t.Context(), restored))
	wantMarks(t, storetest.OpenURL(t, restored), "1")
}
