package games

import (
	"context"
	"errors"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// solos returns the caller's solo games in the channel. There is at most one,
// unless two processes each started one in the same instant.
func (g *Games) solos(ctx context.Context, c Caller) ([]store.Match, error) {
	return g.db.RunningSolo(ctx, c.Place.Channel, c.ID)
}

func (g *Games) sharedMatches(ctx context.Context, c Caller) ([]store.Match, error) {
	return g.db.RunningShared(ctx, c.Place.Channel, c.ID)
}

// playing reports whether user is in m by choice, and has not left it.
func playing(m store.Match, user string) bool {
	seat, seated := seatOf(m.Game, user)
	merelyChallenged := m.Challenge && seat == engine.Second
	return seated && !merelyChallenged && !slices.Contains(m.Left, seat)
}

func inDuel(running []store.Match, user string) error {
	for _, m := range running {
		switch {
		case m.Mode != engine.Duel || !playing(m, user):
		case m.Challenge:
			return &BlockedError{ErrChallenging, m.Game}
		default:
			return &BlockedError{ErrInDuel, m.Game}
		}
	}
	return nil
}

// freeToDuel refuses a caller who is in a duel other than that one, which
// another process may have just seated them in.
func (g *Games) freeToDuel(ctx context.Context, c Caller, duel string) error {
	running, err := g.sharedMatches(ctx, c)
	if err != nil {
		return err
	}
	return inDuel(slices.DeleteFunc(running, func(m store.Match) bool { return m.ID == duel }), c.ID)
}

// meant returns the id of the match that a command without one is about: the
// caller's match against people, or else their solo game.
func (g *Games) meant(ctx context.Context, c Caller) (string, error) {
	matches, err := g.sharedMatches(ctx, c)
	matches = slices.DeleteFunc(matches, func(m store.Match) bool { return !playing(m, c.ID) })
	if err == nil && len(matches) == 0 {
		matches, err = g.solos(ctx, c)
		matches = matches[:min(1, len(matches))]
	}
	if err != nil {
		return "", err
	}
	// The receipt is read last. Read first, it could miss a twin of this
	// command that then ends its match, and this one would go on to the next.
	switch done, err := g.db.Receipt(ctx, c.Interaction); {
	case err != nil || done != "":
		return done, err
	case len(matches) == 0:
		return "", ErrNoMatch
	case len(matches) > 1:
		return "", ErrSeveral
	}
	return matches[0].ID, nil
}

// command runs step on the match that the caller means, once however often
// the command is delivered. repeated says that it had been carried out before.
func (g *Games) command(ctx context.Context, c Caller, step func(*turn, engine.Seat) error) (_ View, repeated bool, _ error) {
	id, err := g.meant(ctx, c)
	if err != nil {
		return View{}, false, err
	}
	v, err := g.change(ctx, c.Place.Channel, id, func(t *turn) error {
		done, err := g.db.Receipt(ctx, c.Interaction)
		if repeated = done != ""; err != nil || repeated {
			return err
		}
		seat, seated := seatOf(t.match.Game, c.ID)
		if !seated {
			return ErrNoMatch
		}
		t.receipt = c.Interaction
		t.match.Players[seat] = c.Person
		return step(t, seat)
	})
	if repeated && err == nil {
		// The twin may have been saved after the match was read.
		v, err = g.View(ctx, c, id)
	}
	if errors.Is(err, engine.ErrAlreadyPicked) {
		// Delivered again once the round has closed, it would play in the next.
		// It is refused whether or not this note can be saved.
		_ = g.db.Write(ctx, func(tx *store.Tx) error { return tx.SaveReceipt(ctx, c.Interaction, id, time.Now().Add(receiptTime)) })
	}
	return v, repeated, err
}

// Running returns the number of unfinished matches.
func (g *Games) Running(ctx context.Context) (int, error) { return g.db.CountRunning(ctx) }
