package games

import (
	"context"
	"errors"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// PageSize is how many players a list shows.
const PageSize = 10

const matchesListed = 10

// Score is the state of play in a channel.
type Score struct {
	// Solo is the caller's own game, if any.
	Solo *View
	// Running are the other matches, the caller's first and solo games last.
	// More says that some are left out.
	Running    []View
	More       bool
	Tournament *store.Tournament
	// Totals are those with most wins, and always the caller.
	Totals []store.Total
}

// Score returns the state of play in the caller's channel.
func (g *Games) Score(ctx context.Context, c Caller) (s Score, err error) {
	solos, err := g.solos(ctx, c)
	if err != nil {
		return s, err
	}
	if len(solos) > 0 {
		s.Solo = new(view(solos[0]))
	}
	running, err := g.db.RunningIn(ctx, c.Place.Channel, matchesListed+2) // one may be the caller's
	if err != nil {
		return s, err
	}
	own, err := g.sharedMatches(ctx, c)
	if err != nil {
		return s, err
	}
	for _, m := range slices.Concat(own, running) {
		if m.SoloID() != c.ID && !slices.ContainsFunc(s.Running, func(v View) bool { return v.ID == m.ID }) {
			s.Running = append(s.Running, view(m))
		}
	}
	if s.More = len(s.Running) > matchesListed; s.More {
		s.Running = s.Running[:matchesListed]
	}
	if t, err := g.db.RunningTournament(ctx, c.Place.Channel); err == nil {
		s.Tournament = &t
	} else if !errors.Is(err, store.ErrNotFound) {
		return s, err
	}

	s.Totals, err = g.db.TopTotals(ctx, c.Place, PageSize)
	if err != nil || slices.ContainsFunc(s.Totals, func(t store.Total) bool { return t.ID == c.ID }) {
		return s, err
	}
	total, err := g.db.Total(ctx, c.Place, c.ID)
	s.Totals = append(s.Totals, store.Total{Person: c.Person, Tally: total.Tally})
	return s, err
}

// Stats is a player's career in one home.
type Stats struct {
	engine.Record
	// Rung is zero for someone who has no rating yet.
	Rung    store.Rung
	Ratings engine.RatingHistory
	Rival   store.Total
}

// Stats returns a player's career in the caller's home.
func (g *Games) Stats(ctx context.Context, c Caller, user string) (s Stats, err error) {
	home := c.Place.Home
	if s.Record, err = g.db.Record(ctx, home, user); err != nil {
		return s, err
	}
	if s.Rival, err = g.db.ChiefRival(ctx, home, user); err != nil {
		return s, err
	}
	if s.Rung, err = g.db.Rung(ctx, store.Ladder{Home: home}, user); err != nil {
		return s, err
	}
	s.Ratings, err = g.db.RatingHistory(ctx, home, user)
	return s, err
}

// Leaderboard is one page of a server's ladder.
type Leaderboard struct {
	store.Ladder
	Page  int // from 0
	Rungs []store.Rung
	More  bool
	// Own is the caller's place, or zero.
	Own store.Rung
}

// Leaderboard returns a page of the ratings, or of this month's gains. A page
// that has ceased to exist gives the first.
func (g *Games) Leaderboard(ctx context.Context, c Caller, monthly bool, page int) (l Leaderboard, err error) {
	l.Home, l.Page = c.Place.Home, page
	if monthly {
		l.Month = time.Now().UTC()
	}
	if l.Rungs, err = g.db.Rungs(ctx, l.Ladder, page*PageSize, PageSize+1); err != nil {
		return l, err
	}
	if len(l.Rungs) == 0 && page > 0 {
		return g.Leaderboard(ctx, c, monthly, 0)
	}
	if l.More = len(l.Rungs) > PageSize; l.More {
		l.Rungs = l.Rungs[:PageSize]
	}
	l.Own, err = g.db.Rung(ctx, l.Ladder, c.ID)
	return l, err
}
