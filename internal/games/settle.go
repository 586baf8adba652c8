package games

import (
	"context"
	"maps"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// A pair has this many rated matches in a window, so that nobody farms a friend.
const (
	RatedPerDay = 3
	ratedWindow = 24 * time.Hour
)

// settle is where every ending passes. It brings records, totals, ratings and
// the bracket up to date, and returns the match with what its last card shows.
func settle(ctx context.Context, tx *store.Tx, m store.Match, now time.Time) (store.Match, error) {
	m.Salt = ""
	if err := settleRecords(ctx, tx, m); err != nil {
		return m, err
	}
	if m.Mode == engine.Solo || m.Mode == engine.Party {
		return m, nil
	}
	var err error
	switch first, second := m.Players[engine.First], m.Players[engine.Second]; {
	case first.Nobody() || second.Nobody():
	case m.Challenge && m.Ending != engine.Abandoned:
		err = tx.HoldPings(ctx, first.ID, second.ID, now.Add(snubbedPingGap))
	case m.Outcome(engine.First) != engine.NoResult:
		if m.HeadToHead, err = settleRivalry(ctx, tx, m); err == nil {
			m.Ratings, err = settleRatings(ctx, tx, m, now)
		}
	}
	if err == nil && m.Mode == engine.Bout {
		err = settleBracket(ctx, tx, m, now)
	}
	return m, err
}

func settleRecords(ctx context.Context, tx *store.Tx, m store.Match) error {
	if len(m.Rounds) == 0 {
		return nil
	}
	seats := map[string]engine.Seat{}
	for seat, p := range m.Players {
		if !p.Nobody() {
			seats[p.ID] = engine.Seat(seat)
		}
	}
	// Players are locked in order of id, so that two endings cannot deadlock.
	for _, user := range slices.Sorted(maps.Keys(seats)) {
		seat := seats[user]
		err := tx.UpdateRecord(ctx, m.Place.Home, m.Players[seat], func(r engine.Record) engine.Record {
			return r.After(m.Board, seat)
		})
		if outcome := m.Outcome(seat); err == nil && outcome != engine.NoResult {
			err = tx.AddTotal(ctx, m.Place, user, outcome)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func settleRivalry(ctx context.Context, tx *store.Tx, m store.Match) (engine.Tally, error) {
	first, second := m.Players[engine.First].ID, m.Players[engine.Second].ID
	if _, err := tx.AddRivalry(ctx, m.Place.Home, second, first, m.Outcome(engine.Second)); err != nil {
		return engine.Tally{}, err
	}
	return tx.AddRivalry(ctx, m.Place.Home, first, second, m.Outcome(engine.First))
}

func settleRatings(ctx context.Context, tx *store.Tx, m store.Match, now time.Time) ([]store.RatingChange, error) {
	if m.Place.Venue != store.Server || !m.Variant.IsBuiltin() {
		return nil, nil
	}
	var ratings [2]int
	for seat := range engine.Seat(2) {
		user, rival := m.Players[seat].ID, m.Players[seat.Other()].ID
		// Both sides are counted, since one's records may have been reset.
		rated, err := tx.RatedLately(ctx, m.Place.Home, user, rival, now)
		if err != nil || rated >= RatedPerDay {
			return nil, err
		}
		if ratings[seat], err = tx.Rating(ctx, m.Place.Home, user); err != nil {
			return nil, err
		}
	}
	change := engine.RatingChange(ratings[engine.First], ratings[engine.Second], m.Outcome(engine.First))
	m.Ratings = []store.RatingChange{
		{Rating: ratings[engine.First] + change, Change: change},
		{Rating: ratings[engine.Second] - change, Change: -change},
	}
	for seat := range engine.Seat(2) {
		if err := tx.SaveRating(ctx, m, seat, now, now.Add(ratedWindow)); err != nil {
			return nil, err
		}
	}
	return m.Ratings, nil
}
