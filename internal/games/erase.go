package games

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"rpsbot/internal/store"
)

// Forget forfeits the caller's matches everywhere, then erases them from the
// database. It returns the shared matches whose cards that changes, even
// beside an error.
func (g *Games) Forget(ctx context.Context, c Caller) ([]View, error) {
	touched, err := g.leaveAll(ctx, c.ID)
	if err == nil {
		err = g.bitByBit(ctx, func(tx *store.Tx) (bool, error) { return tx.ForgetSome(ctx, c.ID, time.Now()) })
	}
	if err == nil {
		g.db.EmptyLog(ctx)
	} else if len(touched) > 0 {
		err = errors.Join(ErrPartlyDone, err)
	}
	var views []View
	for _, id := range slices.Sorted(maps.Keys(touched)) {
		m, loadErr := g.db.Match(ctx, id)
		if loadErr != nil {
			return views, errors.Join(err, loadErr)
		}
		// After a fault the seat may still be stored, and no second try would
		// come back to this card.
		if seat, seated := seatOf(m.Game, c.ID); seated {
			m.Players[seat] = store.Person{}
		}
		if m.Host.ID == c.ID {
			m.Host = store.Person{}
		}
		views = append(views, view(m))
	}
	return views, err
}

// leaveAll takes user out of every match between people, and returns their
// ids. Leaving a bout that is already won opens the next, hence the loop.
func (g *Games) leaveAll(ctx context.Context, user string) (map[string]bool, error) {
	left := map[string]bool{}
	for {
		running, err := g.db.RunningWith(ctx, user)
		running = slices.DeleteFunc(running, func(m store.Match) bool { return left[m.ID] })
		if err != nil || len(running) == 0 {
			return left, err
		}
		for _, m := range running {
			_, err := g.change(ctx, m.Place.Channel, m.ID, func(t *turn) error {
				if seat, seated := seatOf(t.match.Game, user); seated {
					t.leave(seat)
				}
				return nil
			})
			if err != nil {
				return left, err
			}
			left[m.ID] = true
		}
	}
}

// Reset clears one member's records in the caller's server, or for "", everyone's.
func (g *Games) Reset(ctx context.Context, c Caller, user string) error {
	if user != "" {
		return g.write(ctx, func(tx *store.Tx) error { return tx.ResetPlayer(ctx, c.Place.Home, user) })
	}
	return g.bitByBit(ctx, func(tx *store.Tx) (bool, error) { return tx.ResetSome(ctx, c.Place.Home) })
}

// ErrPartlyDone comes with a fault that stopped an erasure after it had begun.
// Asking again goes on from there.
var ErrPartlyDone = errors.New("only partly done")

// bitByBit repeats a small deletion until it is done, so that presses get
// their turn in between.
func (g *Games) bitByBit(ctx context.Context, some func(*store.Tx) (done bool, err error)) error {
	for step, done := 0, false; !done; step++ {
		err := g.write(ctx, func(tx *store.Tx) (err error) {
			done, err = some(tx)
			return err
		})
		if err != nil && step > 0 {
			return errors.Join(ErrPartlyDone, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
