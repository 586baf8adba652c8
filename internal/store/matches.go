package store

import (
	"context"
	"time"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
)

// Match is a match as it is stored.
type Match struct {
	Details
	engine.Match
	// Salt seals the computer's move in the open round.
	Salt engine.Salt `json:"salt,omitempty"`
	// Revealed are the salts of the latest finished rounds, oldest first.
	Revealed []engine.Salt `json:"revealed,omitempty"`
}

// Details is what anyone may know of a match, beside its board.
type Details struct {
	Game
	// Deadline is zero while a bout waits for its card.
	Deadline time.Time `json:"-"`

	Difficulty opponent.Difficulty `json:"difficulty,omitempty"`
	Habit      string              `json:"habit,omitempty"`

	// Challenge marks a duel that the second player has not accepted, and
	// Open one that anybody may accept.
	Challenge bool `json:"challenge,omitempty"`
	Open      bool `json:"open,omitempty"`
	// Ping says that the challenge may notify the second player.
	Ping bool `json:"ping,omitempty"`

	Tournament string      `json:"tournament,omitempty"`
	Slot       engine.Slot `json:"slot,omitempty"`

	// HeadToHead is the pair's record after this match, from the first seat.
	HeadToHead engine.Tally `json:"head_to_head,omitzero"`
	// Ratings are by seat, and empty for an unrated match.
	Ratings []RatingChange `json:"ratings,omitempty"`
}

// RatingChange is a new rating, and how far the match moved it.
type RatingChange struct {
	Rating int `json:"rating"`
	Change int `json:"change"`
}

// SoloID returns the id of a solo game's player, or "" for a shared match.
func (m Match) SoloID() string {
	if m.Mode != engine.Solo {
		return ""
	}
	return m.Players[engine.First].ID
}

// Match returns the match with that id, or ErrNotFound.
func (r Reader) Match(ctx context.Context, id string) (Match, error) {
	var variant string
	var deadline int64
	m, err := one(ctx, r, func(m *Match) []any {
		p := &m.Place
		return []any{&m.ID, &p.Home, &p.Channel, &p.ShardKey, &p.Venue, &variant, asJSON(m), &m.Version, &deadline}
	}, `SELECT id, home_id, channel_id, shard_key, venue, variant, state, version, deadline FROM matches WHERE id = $1`, id)
	if err != nil {
		return Match{}, err
	}
	if deadline != 0 {
		m.Deadline = time.UnixMilli(deadline)
	}
	if m.Variant, err = decodeVariant(variant); err != nil {
		return Match{}, err
	}
	// Seats are read second: if they have changed since, so has the version.
	err = r.loadSeats(ctx, &m.Game, m.Seats())
	m.Players = m.Players[:m.Seats()]
	return m, err
}

// SaveMatch stores after in place of before, which is zero for a new match,
// and returns it with its new version. It returns ErrConflict unless before
// is what is stored.
func (tx *Tx) SaveMatch(ctx context.Context, before, after Match, now time.Time) (Match, error) {
	after.Version = before.Version + 1
	var deadline int64
	if !after.Deadline.IsZero() {
		deadline = after.Deadline.UnixMilli()
	}
	var err error
	switch p := after.Place; {
	case before.Version == 0:
		err = tx.change(ctx, `INSERT INTO matches
			(id, home_id, channel_id, shard_key, venue, solo_id, variant, state, version, deadline)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1, $9) ON CONFLICT DO NOTHING`,
			after.ID, p.Home, p.Channel, p.ShardKey, string(p.Venue), after.SoloID(),
			encodeVariant(after.Variant), asJSON(&after), deadline)
	case after.Over():
		err = tx.change(ctx, `UPDATE matches SET state = $1, ended_at = $2, version = version + 1
			WHERE id = $3 AND version = $4`, asJSON(&after), now.UnixMilli(), after.ID, before.Version)
	default:
		err = tx.change(ctx, `UPDATE matches SET state = $1, deadline = $2, version = version + 1
			WHERE id = $3 AND version = $4`, asJSON(&after), deadline, after.ID, before.Version)
	}
	if err != nil {
		return Match{}, err
	}
	return after, tx.saveSeats(ctx, before.Game, after.Game)
}

// HoldMatch reports whether m is what is stored, and keeps it so until the
// transaction ends.
func (tx *Tx) HoldMatch(ctx context.Context, m Match) (bool, error) {
	held, err := tx.exec(ctx, `UPDATE matches SET version = version WHERE id = $1 AND version = $2`, m.ID, m.Version)
	return held > 0, err
}
