package games

import (
	"context"
	"errors"
	"time"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/store"
)

// How long a member waits to ping the same person again.
const (
	pingGap        = time.Minute
	snubbedPingGap = time.Hour // after a declined or expired challenge
)

// Setup is what a player chooses about a match.
type Setup struct {
	Variant    *engine.Variant
	Format     engine.Format
	Typos      engine.Typos
	Difficulty opponent.Difficulty // solo games only
}

// Started is the match that a player asked for.
type Started struct {
	View
	// Ended is the solo game that made way for it, if any.
	Ended *View
	// Resumed says that the player is shown a game they already had.
	Resumed bool
}

// StartSolo starts a game against the computer, and ends the caller's last.
func (g *Games) StartSolo(ctx context.Context, c Caller, s Setup) (Started, error) {
	return g.start(ctx, c, c.ID, func() (Started, error) {
		running, err := g.solos(ctx, c)
		if err != nil {
			return Started{}, err
		}
		return g.openSolo(ctx, c, s, running)
	})
}

// Challenge starts a duel against rival, or for nobody, against whoever takes
// the seat. It refuses with ErrInDuel or ErrChallenging.
func (g *Games) Challenge(ctx context.Context, c Caller, s Setup, rival store.Person) (Started, error) {
	return g.start(ctx, c, shared, func() (Started, error) {
		if err := g.freeToDuel(ctx, c, c.Interaction); err != nil {
			return Started{}, err
		}
		return g.open(ctx, challenging(c, s, rival))
	})
}

// StartParty starts a party. It refuses with ErrPartyOn.
func (g *Games) StartParty(ctx context.Context, c Caller, s Setup) (Started, error) {
	return g.start(ctx, c, shared, func() (Started, error) {
		parties, err := g.db.RunningParties(ctx, c.Place.Channel)
		if err != nil {
			return Started{}, err
		}
		for _, m := range parties {
			if m.Gathering() {
				return Started{}, &BlockedError{ErrPartyOn, m.Game}
			}
		}
		t := opening(c.Interaction, c.Place, engine.Party, s)
		t.match.Host = c.Person
		return g.open(ctx, t)
	})
}

// PlayAgain starts a match like one that the caller played.
func (g *Games) PlayAgain(ctx context.Context, c Caller, match string) (Started, error) {
	old, err := g.load(ctx, c.Place.Channel, match)
	if err != nil {
		return Started{}, err
	}
	seat, played := seatOf(old.Game, c.ID)
	if !played && old.Host.ID != c.ID {
		return Started{}, ErrNotPlaying
	}
	// House rules may have been edited or removed since.
	variant, err := g.Variant(ctx, c.Place, old.Variant.Name)
	if err != nil {
		return Started{}, err
	}
	s := Setup{variant, old.Format, old.Typos, old.Difficulty}
	switch {
	case old.Mode == engine.Solo:
		return g.soloAgain(ctx, c, s)
	case old.Mode == engine.Party:
		return g.StartParty(ctx, c, s)
	case old.Challenge && old.Open:
		return g.Challenge(ctx, c, s, store.Person{})
	}
	return g.duelAgain(ctx, c, s, old, old.Players[seat.Other()])
}

func (g *Games) soloAgain(ctx context.Context, c Caller, s Setup) (Started, error) {
	return g.start(ctx, c, c.ID, func() (Started, error) {
		running, err := g.solos(ctx, c)
		if err != nil {
			return Started{}, err
		}
		if len(running) > 0 {
			return Started{View: view(running[0]), Resumed: running[0].ID != c.Interaction}, nil
		}
		return g.openSolo(ctx, c, s, nil)
	})
}

func (g *Games) duelAgain(ctx context.Context, c Caller, s Setup, old store.Match, rival store.Person) (Started, error) {
	if rival.Nobody() {
		return Started{}, ErrRivalGone
	}
	return g.start(ctx, c, shared, func() (Started, error) {
		running, err := g.sharedMatches(ctx, c)
		if err != nil {
			return Started{}, err
		}
		for _, m := range running {
			if _, together := seatOf(m.Game, rival.ID); together && m.Mode == engine.Duel {
				return Started{}, &BlockedError{ErrRematched, m.Game}
			}
		}
		if err := inDuel(running, c.ID); err != nil {
			return Started{}, err
		}
		t := challenging(c, s, rival)
		t.rematchOf = &old
		return g.open(ctx, t)
	})
}

// start runs try under a lock. A match takes its interaction's id, so if try
// fails because of a second delivery, the first one's match is the answer.
func (g *Games) start(ctx context.Context, c Caller, lock string, try func() (Started, error)) (Started, error) {
	unlock, err := g.channels.lock(ctx, c.Place.Channel, lock)
	if err != nil {
		return Started{}, err
	}
	defer unlock()

	var started Started
	err = retry(func() (err error) {
		if started, err = try(); err == nil || isFault(err) {
			return err
		}
		if m, lookup := g.db.Match(ctx, c.Interaction); !errors.Is(lookup, store.ErrNotFound) {
			started, err = Started{View: view(m)}, lookup
		}
		return err
	})
	return started, err
}

// opening is the turn that creates a match.
func opening(id string, place store.Place, mode engine.Mode, s Setup, players ...store.Person) *turn {
	t := newTurn(store.Match{})
	t.match.Game = store.Game{ID: id, Place: place, Players: players}
	t.play(engine.NewMatch(s.Variant, mode, s.Format, s.Typos))
	return t
}

func (g *Games) openSolo(ctx context.Context, c Caller, s Setup, running []store.Match) (Started, error) {
	var endings []*turn
	for _, m := range running {
		ending := newTurn(m)
		ending.play(m.Quit(engine.First))
		endings = append(endings, ending)
	}
	t := opening(c.Interaction, c.Place, engine.Solo, s, c.Person, store.Person{})
	t.match.Difficulty = s.Difficulty
	if err := g.computerPlays(ctx, t); err != nil {
		return Started{}, err
	}
	started, err := g.open(ctx, t, endings...)
	if len(endings) > 0 {
		started.Ended = new(view(endings[0].match))
	}
	return started, err
}

// challenging is the turn that creates a duel.
func challenging(c Caller, s Setup, rival store.Person) *turn {
	t := opening(c.Interaction, c.Place, engine.Duel, s, c.Person, rival)
	t.match.Challenge, t.match.Open = true, rival.Nobody()
	return t
}

// open saves a new match, together with the endings that make way for it.
func (g *Games) open(ctx context.Context, t *turn, endings ...*turn) (Started, error) {
	g.startClock(t)
	err := g.commit(ctx, append(endings, t)...)
	return Started{View: view(t.match)}, err
}
