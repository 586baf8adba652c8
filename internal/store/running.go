package store

import (
	"context"
	"errors"
)

// running loads the matches whose ids a query selects, less any that end meanwhile.
func (r Reader) running(ctx context.Context, sql string, args ...any) ([]Match, error) {
	ids, err := all(ctx, r, only[string], sql, args...)
	if err != nil {
		return nil, err
	}
	var matches []Match
	for _, id := range ids {
		switch m, err := r.Match(ctx, id); {
		case errors.Is(err, ErrNotFound):
		case err != nil:
			return nil, err
		case !m.Over():
			matches = append(matches, m)
		}
	}
	return matches, nil
}

// RunningSolo returns a player's solo games in a channel.
func (r Reader) RunningSolo(ctx context.Context, channel, user string) ([]Match, error) {
	return r.running(ctx,
		`SELECT id FROM matches WHERE channel_id = $1 AND solo_id = $2 AND ended_at IS NULL`, channel, user)
}

// RunningShared returns the matches between people in a channel
// that user sits in or hosts.
func (r Reader) RunningShared(ctx context.Context, channel, user string) ([]Match, error) {
	// The || keeps the planner from starting at every seat the user ever had.
	return r.running(ctx, `SELECT id FROM matches
		WHERE channel_id = $1 AND solo_id = '' AND ended_at IS NULL
		AND EXISTS (SELECT 1 FROM seats WHERE game_id = matches.id AND user_id || '' = $2)`, channel, user)
}

// RunningParties returns a channel's parties: the matches with a host.
func (r Reader) RunningParties(ctx context.Context, channel string) ([]Match, error) {
	return r.running(ctx, `SELECT id FROM matches WHERE channel_id = $1 AND solo_id = '' AND ended_at IS NULL
		AND EXISTS (SELECT 1 FROM seats WHERE game_id = matches.id AND seat = $2)`, channel, hostSeat)
}

// RunningIn returns up to limit matches in a channel, those
// between people first.
func (r Reader) RunningIn(ctx context.Context, channel string, limit int) ([]Match, error) {
	return r.running(ctx,
		`SELECT id FROM matches WHERE channel_id = $1 AND ended_at IS NULL ORDER BY solo_id LIMIT CAST($2 AS BIGINT)`, channel, limit)
}

// RunningWith returns the matches between people, anywhere, that
// user sits in or hosts.
func (r Reader) RunningWith(ctx context.Context, user string) ([]Match, error) {
	return r.running(ctx, `SELECT DISTINCT id FROM seats JOIN matches ON id = game_id
		WHERE user_id = $1 AND solo_id = '' AND ended_at IS NULL`, user)
}

// CountRunning returns the number of unfinished matches.
func (r Reader) CountRunning(ctx context.Context) (int, error) {
	return one(ctx, r, only[int], `SELECT count(*) FROM matches WHERE ended_at IS NULL`)
}
