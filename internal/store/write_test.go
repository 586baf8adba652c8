package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

// mark is a change that leaves a row behind, and conflicts with its own repeat.
func mark(n int) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO identifies (bucket, free_at) VALUES ($1, 0)`, n)
	}
}

const listMarks = `SELECT bucket FROM identifies ORDER BY bucket`

func mustWrite(t testing.TB, s *store.Store, change func(*store.Tx) error) {
	t.Helper()
	if err := s.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func wantMarks(t *testing.T, s *store.Store, want ...string) {
	t.Helper()
	got, err := s.Column(t.Context(), listMarks)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the database holds %v (%v), want %v", got, err, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}

func wantMessage(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestOnlyTheTransactionSeesItsChanges(t *testing.T) {
	s := storetest.Open(t)
	var inside, outside []string
	mustWrite(t, s, func(tx *store.Tx) error {
		err := mark(1)(tx)
		inside, _ = tx.Column(t.Context(), listMarks)
		outside, _ = s.Column(t.Context(), listMarks)
		return err
	})
	if len(inside) != 1 || len(outside) != 0 {
		t.Errorf("before the commit, the transaction saw %v and others %v", inside, outside)
	}
	wantMarks(t, s, "1")
}

func TestFailuresAndPanicsStayWithTheirOwnWrite(t *testing.T) {
	s := storetest.Open(t)
	mustWrite(t, s, mark(-1))
	refused := errors.New("refused")
	want := []string{"-1"}
	var writers sync.WaitGroup
	for n := range 120 {
		write := func(then func(*store.Tx) error) error {
			return s.Write(t.Context(), func(tx *store.Tx) error {
				if err := mark(n)(tx); err != nil {
					return err
				}
				return then(tx)
			})
		}
		switch n % 6 {
		case 0:
			writers.Go(func() { wantError(t, write(func(*store.Tx) error { return refused }), refused) })
		case 1:
			writers.Go(func() { wantError(t, write(mark(-1)), store.ErrConflict) })
		case 2:
			writers.Go(func() {
				defer func() {
					if got := fmt.Sprint(recover()); !strings.Contains(got, "boom") {
						t.Errorf("recovered %s, want the change's panic", got)
					}
				}()
				_ = write(func(*store.Tx) error { panic("boom") })
			})
		default:
			want = append(want, fmt.Sprint(n))
			writers.Go(func() { wantError(t, s.Write(t.Context(), mark(n)), nil) })
		}
	}
	writers.Wait()
	wantMarks(t, s, want...)
}

func TestAnIgnoredErrorStillFailsTheWrite(t *testing.T) {
	s := storetest.Open(t)
	err := s.Write(t.Context(), func(tx *store.Tx) error {
		_ = mark(1)(tx)
		_ = mark(1)(tx)
		_ = mark(2)(tx)
		return nil
	})
	wantError(t, err, store.ErrConflict)
	wantMarks(t, s)
}

func TestContextStopsOnlyAWriteThatHasNotBegun(t *testing.T) {
	s := storetest.Open(t)
	ctx, cancel := context.WithCancel(t.Context())
	wantError(t, s.Write(ctx, func(tx *store.Tx) error {
		cancel()
		if _, err := tx.Column(ctx, listMarks); err != nil {
			return err
		}
		return mark(1)(tx)
	}), nil)

	err := s.Write(ctx, mark(2))
	wantError(t, err, store.ErrUnavailable)
	wantError(t, err, context.Canceled)
	wantMarks(t, s, "1")
}

func TestAClosedStoreIsUnavailable(t *testing.T) {
	s := storetest.Open(t)
	wantError(t, s.Ping(t.Context()), nil)
	wantError(t, s.Close(), nil)
	wantError(t, s.Ping(t.Context()), store.ErrUnavailable)
	wantError(t, s.Write(t.Context(), mark(1)), store.ErrUnavailable)
}
