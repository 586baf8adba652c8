package games

import (
	"context"

	"rpsbot/engine"
)

// Quit leaves the match that the caller means. It refuses with ErrNoMatch or ErrSeveral.
func (g *Games) Quit(ctx context.Context, c Caller) (View, error) {
	v, _, err := g.command(ctx, c, func(t *turn, seat engine.Seat) error {
		t.leave(seat)
		return nil
	})
	return v, err
}

// Decline turns down a challenge. It refuses with ErrNotAsked.
func (g *Games) Decline(ctx context.Context, c Caller, match string) (View, error) {
	return g.change(ctx, c.Place.Channel, match, func(t *turn) error {
		if seat, _ := seatOf(t.match.Game, c.ID); seat != engine.Second {
			return ErrNotAsked
		}
		if t.match.Challenge {
			t.leave(engine.Second)
		}
		return nil
	})
}

// leave takes seat out of the match. Nobody forfeits a mere challenge.
func (t *turn) leave(seat engine.Seat) {
	switch m := t.match; {
	case m.Over():
	case !m.Challenge:
		t.play(m.Quit(seat))
	case seat == engine.First:
		t.play(m.CallOff(engine.Abandoned))
	default:
		t.play(m.CallOff(engine.Declined))
	}
}
