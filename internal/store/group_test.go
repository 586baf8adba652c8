package store_test

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"rpsbot/internal/store"
)

const slowCommit = 2 * time.Millisecond

// openSlow returns a store on a slow disk, and the count of its commits.
func openSlow(t testing.TB, prepared func(query string)) (*store.Store, *atomic.Int64) {
	t.Helper()
	var commits atomic.Int64
	s, err := store.OpenWatched(t.Context(), closedFile(t), store.Watcher{Prepared: prepared, Commit: func() {
		commits.Add(1)
		time.Sleep(slowCommit)
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s, &commits
}

func TestWritesShareCommitsAndStatements(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var prepared []string
		s, commits := openSlow(t, func(query string) { prepared = append(prepared, query) })
		var writers sync.WaitGroup
		for n := range 200 {
			writers.Go(func() { wantError(t, s.Write(t.Context(), mark(n)), nil) })
		}
		writers.Wait()
		if commits.Load() > 2 {
			t.Errorf("200 writes took %d commits, want at most 2", commits.Load())
		}
		if len(prepared) != 3 {
			t.Errorf("prepared %q, want the begin, the insert and the commit once each", prepared)
		}
	})
}

func TestManyFailuresDoNotMultiplyTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := openSlow(t, nil)
		runs := make([]int, 100)
		var writers sync.WaitGroup
		for n := range runs {
			writers.Go(func() {
				err := s.Write(t.Context(), func(tx *store.Tx) error {
					runs[n]++
					return mark(n / 2)(tx)
				})
				if err != nil && !errors.Is(err, store.ErrConflict) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if most := slices.Max(runs); most > 3 {
			t.Errorf("a change ran %d times", most)
		}
		if got, err := s.Column(t.Context(), listMarks); len(got) != len(runs)/2 {
			t.Errorf("%d of 50 contested rows were written (%v)", len(got), err)
		}
	})
}

// BenchmarkSlowDisk has 2,000 players write without pause while every commit
// takes 2 ms longer than the disk needs.
func BenchmarkSlowDisk(b *testing.B) {
	const players = 2000
	s, commits := openSlow(b, nil)
	waits := make([]time.Duration, b.N)
	var next atomic.Int64
	var writers sync.WaitGroup
	b.ResetTimer()
	for player := range players {
		writers.Go(func() {
			for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
				start := time.Now()
				err := s.Write(b.Context(), func(tx *store.Tx) error {
					return tx.Exec(`INSERT INTO identifies (bucket, free_at) VALUES ($1, $2)
						ON CONFLICT (bucket) DO UPDATE SET free_at = excluded.free_at`, player, n)
				})
				if err != nil {
					b.Error(err)
					return
				}
				waits[n-1] = time.Since(start)
			}
		})
	}
	writers.Wait()
	slices.Sort(waits)
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "writes/s")
	b.ReportMetric(float64(b.N)/float64(commits.Load()), "writes/commit")
	b.ReportMetric(waits[b.N*99/100].Seconds()*1000, "p99-ms")
}
