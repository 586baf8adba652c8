package store_test

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

const gap = 5 * time.Second

func reserve(t *testing.T, s *store.Store, bucket int, gap time.Duration) time.Time {
	t.Helper()
	at, err := s.ReserveIdentify(t.Context(), bucket, gap)
	if err != nil {
		t.Error(err)
	}
	return at
}

func TestIdentifyWaitsOnlyForItsOwnBucket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t)
		want := func(bucket int, wait time.Duration) {
			t.Helper()
			if got := time.Until(reserve(t, s, bucket, gap)); got != wait {
				t.Errorf("bucket %d waits %v, want %v", bucket, got, wait)
			}
		}
		want(0, 0)
		want(0, gap)
		want(1, 0)
		time.Sleep(time.Minute)
		want(0, 0)
	})
}

func TestProcessesStartingTogetherMigrateOnceAndTakeTurns(t *testing.T) {
	url := storetest.URL(t)
	moments := make([]time.Time, 6)
	var starting sync.WaitGroup
	for i := range moments {
		starting.Go(func() {
			s, err := store.Open(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			defer s.Close()
			moments[i] = reserve(t, s, 0, time.Hour)
		})
	}
	starting.Wait()
	slices.SortFunc(moments, time.Time.Compare)
	for i := 1; i < len(moments); i++ {
		if apart := moments[i].Sub(moments[i-1]); apart != time.Hour {
			t.Errorf("identify %d comes %v after the one before, want an hour", i, apart)
		}
	}
}
