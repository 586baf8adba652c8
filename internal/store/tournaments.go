package store

import (
	"context"
	"database/sql"
	"time"

	"rpsbot/engine"
)

// Phase is how far a tournament has come. Its values are stored.
type Phase string

// The phases.
const (
	Lobby     Phase = "lobby"
	Underway  Phase = "underway"
	Decided   Phase = "decided"
	Cancelled Phase = "cancelled"
	Lapsed    Phase = "lapsed"   // the lobby was never started
	Silenced  Phase = "silenced" // the bot could not post its bouts
)

// Tournament is a tournament as it is stored. Once it has a bracket, its
// Players are in the order of their seeds.
type Tournament struct {
	Game
	Variant *engine.Variant `json:"-"`
	// Due is when it next needs a look, or zero.
	Due time.Time `json:"-"`

	FirstTo int            `json:"first_to"`
	Phase   Phase          `json:"phase"`
	Expires time.Time      `json:"expires"` // of the lobby
	Bracket engine.Bracket `json:"bracket,omitempty"`
	// Scores are those of the bouts with a finished round, by seat.
	Scores map[engine.Slot][]int `json:"scores,omitempty"`
}

// Over reports whether the tournament has ended.
func (t Tournament) Over() bool { return t.Phase != Lobby && t.Phase != Underway }

// Tournament returns the tournament with that id, or ErrNotFound.
func (r Reader) Tournament(ctx context.Context, id string) (Tournament, error) {
	var variant string
	var due sql.NullInt64
	t, err := one(ctx, r, func(t *Tournament) []any {
		p := &t.Place
		return []any{&t.ID, &p.Home, &p.Channel, &p.ShardKey, &p.Venue, &variant, asJSON(t), &t.Version, &due}
	}, `SELECT id, home_id, channel_id, shard_key, venue, variant, state, version, due FROM tournaments WHERE id = $1`, id)
	if err != nil {
		return Tournament{}, err
	}
	if due.Valid {
		t.Due = time.UnixMilli(due.Int64)
	}
	if t.Variant, err = decodeVariant(variant); err != nil {
		return Tournament{}, err
	}
	err = r.loadSeats(ctx, &t.Game, t.Bracket.Entrants())
	return t, err
}

// RunningTournament returns a channel's tournament, or ErrNotFound.
func (r Reader) RunningTournament(ctx context.Context, channel string) (Tournament, error) {
	id, err := one(ctx, r, only[string], `SELECT id FROM tournaments WHERE channel_id = $1 AND ended_at IS NULL`, channel)
	if err != nil {
		return Tournament{}, err
	}
	return r.Tournament(ctx, id)
}

// SaveTournament is SaveMatch for a tournament. A second one in a channel is
// an ErrConflict.
func (tx *Tx) SaveTournament(ctx context.Context, before, after Tournament, now time.Time) (Tournament, error) {
	after.Version = before.Version + 1
	due := sql.NullInt64{Int64: after.Due.UnixMilli(), Valid: !after.Due.IsZero()}
	var err error
	if p := after.Place; before.Version == 0 {
		err = tx.change(ctx, `INSERT INTO tournaments (id, home_id, channel_id, shard_key, venue, variant, state, version, due)
			VALUES ($1, $2, $3, $4, $5, $6, $7, 1, $8) ON CONFLICT DO NOTHING`,
			after.ID, p.Home, p.Channel, p.ShardKey, string(p.Venue), encodeVariant(after.Variant), asJSON(&after), due)
	} else {
		ended := sql.NullInt64{Int64: now.UnixMilli(), Valid: after.Over()}
		err = tx.change(ctx, `UPDATE tournaments SET state = $1, due = $2, ended_at = coalesce(ended_at, $3), version = version + 1
			WHERE id = $4 AND version = $5`, asJSON(&after), due, ended, after.ID, before.Version)
	}
	if err != nil {
		return Tournament{}, err
	}
	return after, tx.saveSeats(ctx, before.Game, after.Game)
}
