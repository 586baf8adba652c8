package games

import (
	"context"
	"errors"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// lobbyTime is how long a tournament waits to be started.
const lobbyTime = 30 * time.Minute

// OpenLobby announces a tournament. It refuses with ErrTournamentOn.
func (g *Games) OpenLobby(ctx context.Context, c Caller, variant *engine.Variant, firstTo int) (store.Tournament, error) {
	id, now := tournamentPrefix+c.Interaction, time.Now()
	lobby := store.Tournament{
		Game:    store.Game{ID: id, Place: c.Place, Host: c.Person},
		Variant: variant, FirstTo: firstTo, Phase: store.Lobby,
		Expires: now.Add(lobbyTime), Due: now.Add(lobbyTime),
	}
	var t store.Tournament
	err := retry(func() (err error) {
		if t, err = g.db.Tournament(ctx, id); !errors.Is(err, store.ErrNotFound) {
			return err // a second delivery
		}
		switch other, err := g.db.RunningTournament(ctx, c.Place.Channel); {
		case err == nil && other.ID != id:
			return &BlockedError{ErrTournamentOn, other.Game}
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return err
		}
		return g.db.Write(ctx, func(tx *store.Tx) (err error) {
			t, err = tx.SaveTournament(ctx, store.Tournament{}, lobby, now)
			return err
		})
	})
	return t, err
}

// Join enters the caller. It refuses with ErrLobbyClosed or ErrLobbyFull.
func (g *Games) Join(ctx context.Context, c Caller, tournament, message string) (Standing, error) {
	return g.inLobby(ctx, c, tournament, message, func(t *store.Tournament) error {
		_, entered := seatOf(t.Game, c.ID)
		switch {
		case entered:
		case t.Phase != store.Lobby:
			return ErrLobbyClosed
		case len(t.Players) == engine.MaxEntrants:
			return ErrLobbyFull
		default:
			t.Players = append(t.Players, c.Person)
		}
		return nil
	})
}

// Leave withdraws the caller. It refuses with ErrLobbyClosed.
func (g *Games) Leave(ctx context.Context, c Caller, tournament, message string) (Standing, error) {
	return g.inLobby(ctx, c, tournament, message, func(t *store.Tournament) error {
		if t.Phase != store.Lobby {
			return ErrLobbyClosed
		}
		t.Players = slices.DeleteFunc(t.Players, func(p store.Person) bool { return p.ID == c.ID })
		return nil
	})
}

// Begin seeds the entrants and draws the bracket. It refuses with ErrNotHost or ErrTooFew.
func (g *Games) Begin(ctx context.Context, c Caller, tournament, message string) (Standing, error) {
	return g.inLobby(ctx, c, tournament, message, func(t *store.Tournament) error {
		switch {
		case !c.Runs(t.Game):
			return ErrNotHost
		case t.Phase != store.Lobby:
			return nil
		case len(t.Players) < engine.MinEntrants:
			return ErrTooFew
		}
		t.Phase, t.Bracket = store.Underway, engine.NewBracket(len(t.Players))
		return g.seed(ctx, t)
	})
}

// Cancel calls a tournament off, with its bouts. It refuses with ErrNotHost.
func (g *Games) Cancel(ctx context.Context, c Caller, tournament, message string) (Standing, error) {
	return g.inLobby(ctx, c, tournament, message, func(t *store.Tournament) error {
		if !c.Runs(t.Game) {
			return ErrNotHost
		}
		t.Phase = store.Cancelled
		return nil
	})
}

// Runs reports whether the caller may start and cancel a tournament.
func (c Caller) Runs(tournament store.Game) bool { return c.Admin || tournament.Host.ID == c.ID }

// inLobby answers a press on a tournament's card. Once the tournament is
// over, a press only shows that.
func (g *Games) inLobby(ctx context.Context, c Caller, id, message string, step func(*store.Tournament) error) (Standing, error) {
	return g.changeTournament(ctx, c.Place.Channel, id, func(t *store.Tournament) error {
		if t.Over() {
			return nil
		}
		if t.Message == "" {
			t.Message = message
		}
		return step(t)
	})
}

// seed orders the players by rating, with ties drawn at random.
func (g *Games) seed(ctx context.Context, t *store.Tournament) (err error) {
	ratings := map[string]int{}
	for _, p := range t.Players {
		if ratings[p.ID], err = g.db.Rating(ctx, t.Place.Home, p.ID); err != nil {
			return err
		}
	}
	g.rng.Shuffle(len(t.Players), func(i, j int) { t.Players[i], t.Players[j] = t.Players[j], t.Players[i] })
	slices.SortStableFunc(t.Players, func(a, b store.Person) int { return ratings[b.ID] - ratings[a.ID] })
	return nil
}
