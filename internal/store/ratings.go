package store

import (
	"context"
	"errors"
	"time"

	"rpsbot/engine"
)

// Rating returns a member's rating in a server.
func (r Reader) Rating(ctx context.Context, home, user string) (int, error) {
	rating, err := one(ctx, r, only[int], `SELECT rating FROM ratings WHERE user_id = $1 AND home_id = $2`, user, home)
	if errors.Is(err, ErrNotFound) {
		return engine.FirstRating, nil
	}
	return rating, err
}

// RatedLately counts a pair's rated matches that still limit them. A rival
// with no rating may have just been forgotten, so user's matches with
// forgotten players count as theirs.
func (r Reader) RatedLately(ctx context.Context, home, user, rival string, now time.Time) (int, error) {
	return one(ctx, r, only[int], `SELECT count(*) FROM rated_matches
		WHERE user_id = $1 AND home_id = $2 AND expires_at > $3
		AND (rival_id = $4 OR rival_id = '' AND NOT EXISTS (SELECT 1 FROM ratings WHERE user_id = $4 AND home_id = $2))`,
		user, home, now.UnixMilli(), rival)
}

// SaveRating stores the rating that a match gave the player in seat.
// RatedLately counts the match until then.
func (tx *Tx) SaveRating(ctx context.Context, m Match, seat engine.Seat, now, until time.Time) error {
	user, rival, rating := m.Players[seat].ID, m.Players[seat.Other()].ID, m.Ratings[seat]
	history, err := tx.RatingHistory(ctx, m.Place.Home, user)
	if err != nil {
		return err
	}
	history = history.After(rating.Rating)
	err = tx.change(ctx, `INSERT INTO ratings (user_id, home_id, rating, month, gain, history) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (user_id, home_id) DO UPDATE SET rating = excluded.rating, month = excluded.month, history = excluded.history,
		gain = excluded.gain + CASE WHEN ratings.month = excluded.month THEN ratings.gain ELSE 0 END`,
		user, m.Place.Home, rating.Rating, month(now), rating.Change, asJSON(&history))
	if err != nil {
		return err
	}
	return tx.change(ctx, `INSERT INTO rated_matches (user_id, home_id, match_id, rival_id, expires_at)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`, user, m.Place.Home, m.ID, rival, until.UnixMilli())
}

func month(t time.Time) string { return t.UTC().Format("2006-01") }

// RatingHistory returns a member's latest ratings in a server.
func (r Reader) RatingHistory(ctx context.Context, home, user string) (engine.RatingHistory, error) {
	return oneOrZero(ctx, r, onlyJSON[engine.RatingHistory], `SELECT history FROM ratings WHERE user_id = $1 AND home_id = $2`, user, home)
}

// Ladder ranks a server's rated members: by rating, or with Month set, by
// what they gained in that month.
type Ladder struct {
	Home  string
	Month time.Time
}

// Rung is a member's place on a Ladder, from 1.
type Rung struct {
	Person
	Place  int
	Points int
}

// rows returns the ladder as a table of user_id, home_id and points. It takes
// $1 and $2, whose values it returns.
func (l Ladder) rows() (table, home, period string) {
	if l.Month.IsZero() {
		return `(SELECT user_id, home_id, rating AS points FROM ratings WHERE home_id = $1 AND $2 = '') AS ladder`, l.Home, ""
	}
	return `(SELECT user_id, home_id, gain AS points FROM ratings WHERE home_id = $1 AND month = $2) AS ladder`, l.Home, month(l.Month)
}

func rungColumns(r *Rung) []any { return []any{&r.ID, &r.Name, &r.Points} }

// Rungs returns up to limit places of a ladder, after the first skip.
func (r Reader) Rungs(ctx context.Context, l Ladder, skip, limit int) ([]Rung, error) {
	table, home, period := l.rows()
	rungs, err := all(ctx, r, rungColumns, `SELECT user_id, name, points
		FROM (SELECT * FROM `+table+` ORDER BY points DESC, user_id LIMIT CAST($3 AS BIGINT) OFFSET CAST($4 AS BIGINT)) AS page
		JOIN players USING (user_id, home_id) ORDER BY points DESC, user_id`, home, period, limit, skip)
	for i := range rungs {
		rungs[i].Place = skip + i + 1
	}
	return rungs, err
}

// Rung returns a member's place on a ladder, which is zero if they are not on it.
func (r Reader) Rung(ctx context.Context, l Ladder, user string) (Rung, error) {
	table, home, period := l.rows()
	rung, err := oneOrZero(ctx, r, rungColumns, `SELECT user_id, name, points FROM `+table+`
		JOIN players USING (user_id, home_id) WHERE user_id = $3`, home, period, user)
	if err != nil || rung.Nobody() {
		return Rung{}, err
	}
	rung.Place, err = one(ctx, r, only[int], `SELECT count(*) FROM `+table+`
		WHERE points >= $3 AND (points > $3 OR user_id <= $4)`, home, period, rung.Points, user)
	return rung, err
}
