package games

import (
	"context"
	"errors"
	"slices"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// View is what a card is drawn from. It has no field that could hold an
// unrevealed pick or its salt.
type View struct {
	store.Details
	engine.Board
	// Picked and Awaited say, by seat, who has a move in the open round and
	// whom it waits for.
	Picked, Awaited []bool
	// Seal is the hash of the computer's move in the open round.
	Seal string
}

func view(m store.Match) View {
	v := View{Details: m.Details, Board: m.Board, Picked: make([]bool, m.Seats()), Awaited: make([]bool, m.Seats())}
	for seat := range engine.Seat(m.Seats()) {
		v.Picked[seat], v.Awaited[seat] = m.Picked(seat), m.Awaited(seat)
	}
	if m.Mode == engine.Solo && !m.Over() {
		v.Seal = commitment(m, m.Round(), m.Picks, m.Salt).Hash()
	}
	return v
}

func seatOf(game store.Game, user string) (engine.Seat, bool) {
	seat := slices.IndexFunc(game.Players, func(p store.Person) bool { return p.ID == user })
	return engine.Seat(seat), seat >= 0
}

// View returns a match in the caller's channel, or ErrGone.
func (g *Games) View(ctx context.Context, c Caller, match string) (View, error) {
	m, err := g.load(ctx, c.Place.Channel, match)
	if err != nil {
		return View{}, err
	}
	return view(m), nil
}

func (g *Games) load(ctx context.Context, channel, id string) (store.Match, error) {
	m, err := g.db.Match(ctx, id)
	return m, here(m.Game, channel, err)
}

// here turns a game that was not found, or belongs to another channel, into ErrGone.
func here(game store.Game, channel string, err error) error {
	if errors.Is(err, store.ErrNotFound) || err == nil && game.Place.Channel != channel {
		return ErrGone
	}
	return err
}
