package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// receiptTime outlasts any replay of events by Discord.
const receiptTime = time.Hour

// turn is one change to one match, made in memory and then saved whole.
type turn struct {
	now    time.Time
	before store.Match // zero for a new match
	match  store.Match
	// changed says that there is something to save.
	changed bool
	// receipt is the id of the command behind the change. Presses need none,
	// since a button names its round.
	receipt string
	// memory is what the learning computer now knows.
	memory []byte
	// rematchOf is the match that a new one's rival was read from.
	rematchOf *store.Match
}

func newTurn(m store.Match) *turn {
	t := &turn{now: time.Now(), before: m, match: m}
	t.match.Players = slices.Clone(m.Players)
	return t
}

// play puts the next state of the rules in place.
func (t *turn) play(next engine.Match) {
	t.match.Match, t.changed = next, true
}

// change locks a match, looks at its clock, lets step act on it and saves the
// result. If step returns an error, nothing is saved.
func (g *Games) change(ctx context.Context, channel, id string, step func(*turn) error) (View, error) {
	m, known := g.channels.recall(channel, id)
	if !known {
		var err error
		if m, err = g.load(ctx, channel, id); err != nil {
			return View{}, err
		}
	}
	unlock, err := g.channels.lock(ctx, channel, m.SoloID())
	if err != nil {
		return View{}, err
	}
	defer unlock()

	if guess, ok := g.channels.recall(channel, id); ok {
		t, err := g.take(ctx, guess, step)
		if err == nil && t.changed {
			return view(t.match), nil
		}
		// Only a write proves that the guess was current.
		g.channels.drop(channel, id)
		if isFault(err) {
			return View{}, err
		}
	}
	var t *turn
	err = retry(func() error {
		m, err := g.load(ctx, channel, id)
		if err == nil {
			t, err = g.take(ctx, m, step)
		}
		return err
	})
	if err != nil {
		return View{}, err
	}
	return view(t.match), nil
}

// take plays one turn on m and saves it.
func (g *Games) take(ctx context.Context, m store.Match, step func(*turn) error) (*turn, error) {
	t := newTurn(m)
	g.checkClock(t)
	if err := step(t); err != nil || !t.changed {
		return t, err
	}
	if len(t.match.Rounds) > len(m.Rounds) {
		g.startClock(t)
		if m.Mode == engine.Solo {
			if err := g.computerPlays(ctx, t); err != nil {
				return t, err
			}
		}
	}
	return t, g.commit(ctx, t)
}

// commit saves turns in one transaction, and leaves in each its match as stored.
func (g *Games) commit(ctx context.Context, turns ...*turn) error {
	saved := make([]store.Match, len(turns))
	err := g.db.Write(ctx, func(tx *store.Tx) (err error) {
		for i, t := range turns {
			if saved[i], err = t.save(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		g.uptime.excuse(err)
		return err
	}
	for i, t := range turns {
		t.match = saved[i]
		g.channels.remember(t.match, t.now)
	}
	return nil
}

// save writes the turn. It leaves t unchanged, as a transaction may be run again.
func (t *turn) save(ctx context.Context, tx *store.Tx) (m store.Match, err error) {
	m = t.match
	if t.rematchOf != nil {
		// A finished match changes only when one of its players is forgotten.
		if same, err := tx.HoldMatch(ctx, *t.rematchOf); err != nil || !same {
			return m, cmp.Or(err, ErrRivalGone)
		}
	}
	switch {
	case m.Over():
		m, err = settle(ctx, tx, m, t.now)
	case t.before.Version == 0 && m.Challenge && !m.Open:
		m.Ping, err = tx.TryPing(ctx, m.Players[engine.First].ID, m.Players[engine.Second].ID, t.now, t.now.Add(pingGap))
	}
	if err == nil && t.receipt != "" {
		err = tx.SaveReceipt(ctx, t.receipt, m.ID, t.now.Add(receiptTime))
	}
	if err == nil && t.memory != nil {
		err = tx.SaveMemory(ctx, m.Place.Home, m.SoloID(), m.Variant, t.memory)
	}
	if err != nil {
		return m, err
	}
	return tx.SaveMatch(ctx, t.before, m, t.now)
}

// isFault reports whether err is the bot's failure rather than a refusal or a race.
func isFault(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrUncertain) ||
		errors.Is(err, context.DeadlineExceeded)
}
