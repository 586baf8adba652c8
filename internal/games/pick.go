package games

import (
	"context"
	"errors"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// Press is a press of a move button.
type Press struct {
	Match   string
	Round   int
	Move    engine.Move
	Message string // the card that was pressed
}

// Press plays a pressed move. A press that comes twice or late plays nothing,
// and returns the match as it stands.
func (g *Games) Press(ctx context.Context, c Caller, p Press) (View, error) {
	v, err := g.change(ctx, c.Place.Channel, p.Match, func(t *turn) error {
		seat, seated := seatOf(t.match.Game, c.ID)
		if t.match.Over() {
			// An invitation that lapsed was for everyone.
			lapsed := t.match.Challenge && t.match.Open || t.match.Mode == engine.Party && len(t.match.Rounds) == 0
			if seated || lapsed {
				return nil
			}
		}
		seat, err := g.sitDown(ctx, t, c, seat, seated)
		if err != nil {
			return err
		}
		switch next, err := t.match.Pick(seat, p.Round, p.Move); {
		case errors.Is(err, engine.ErrAlreadyPicked) && t.match.Picks[seat] != p.Move:
			return ErrPickStands
		case errors.Is(err, engine.ErrAlreadyPicked), errors.Is(err, engine.ErrWrongRound):
			return nil
		case err != nil:
			return err
		default:
			t.play(next)
			g.cardShown(t, p.Message)
			return nil
		}
	})
	g.uptime.excuse(err)
	return v, err
}

// sitDown gives the caller their seat. That may join a party or accept a challenge.
func (g *Games) sitDown(ctx context.Context, t *turn, c Caller, seat engine.Seat, seated bool) (_ engine.Seat, err error) {
	m := &t.match
	switch {
	case seated:
	case m.Mode == engine.Party && !m.Over():
		if m.Match, seat, err = m.Join(); err != nil {
			return 0, err
		}
		m.Players = append(m.Players, store.Person{})
	case m.Open && m.Challenge:
		seat = engine.Second
	case m.Open:
		return 0, ErrSeatTaken
	default:
		return 0, ErrNotPlaying
	}
	if m.Challenge && seat == engine.Second {
		if err := g.freeToDuel(ctx, c, m.ID); err != nil {
			return 0, err
		}
		m.Challenge = false
		g.startClock(t)
	}
	m.Players[seat] = c.Person
	return seat, nil
}

// Picked is what came of a typed move. After a second delivery it has no Move
// and no Typo.
type Picked struct {
	View
	engine.Typed
	// Warned says that the next typo in this round plays a random move.
	Warned bool
}

// Pick plays a typed move in the match that the caller means. It refuses with
// ErrNoMatch, ErrSeveral, or as engine.Match.Type does.
func (g *Games) Pick(ctx context.Context, c Caller, text string) (Picked, error) {
	var typed engine.Typed
	v, repeated, err := g.command(ctx, c, func(t *turn, seat engine.Seat) (err error) {
		var next engine.Match
		next, typed, err = t.match.Type(seat, text, g.rng)
		if err == nil && (typed.Move != engine.NoMove || t.match.Typos == engine.OneChance) {
			t.play(next)
		}
		return err
	})
	g.uptime.excuse(err)
	if repeated {
		typed = engine.Typed{Move: engine.NoMove}
	}
	return Picked{v, typed, typed.Typo != nil && v.Typos == engine.OneChance}, err
}

// Moves returns the variant of the match that Pick would play in.
func (g *Games) Moves(ctx context.Context, c Caller) (*engine.Variant, error) {
	id, err := g.meant(ctx, c)
	if err != nil {
		return nil, err
	}
	m, err := g.load(ctx, c.Place.Channel, id)
	return m.Variant, err
}
