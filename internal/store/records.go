package store

import (
	"context"

	"rpsbot/engine"
)

// Total is a player's tally: in a channel, or against one rival.
type Total struct {
	Person
	engine.Tally
}

func totalColumns(t *Total) []any { return []any{&t.ID, &t.Name, &t.Won, &t.Lost, &t.Drawn} }

// Record returns a player's record, which is zero for a newcomer.
func (r Reader) Record(ctx context.Context, home, user string) (engine.Record, error) {
	return oneOrZero(ctx, r, onlyJSON[engine.Record], `SELECT record FROM players WHERE user_id = $1 AND home_id = $2`, user, home)
}

// UpdateRecord replaces a player's record with what update makes of it. The
// player stays locked until the transaction ends, which guards their rating too.
func (tx *Tx) UpdateRecord(ctx context.Context, home string, p Person, update func(engine.Record) engine.Record) error {
	record, err := one(ctx, tx.Reader, onlyJSON[engine.Record], `INSERT INTO players (user_id, home_id, name, record) VALUES ($1, $2, $3, '{}')
		ON CONFLICT (user_id, home_id) DO UPDATE SET name = excluded.name RETURNING record`, p.ID, home, p.Name)
	if err != nil {
		return err
	}
	record = update(record)
	return tx.change(ctx, `UPDATE players SET record = $1 WHERE user_id = $2 AND home_id = $3`, asJSON(&record), p.ID, home)
}

// AddTotal counts a match in a player's total for its channel.
func (tx *Tx) AddTotal(ctx context.Context, place Place, user string, outcome engine.Outcome) error {
	add := engine.Tally{}.Add(outcome)
	return tx.change(ctx, `INSERT INTO totals (user_id, home_id, channel_id, won, lost, drawn) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (user_id, home_id, channel_id) DO UPDATE
		SET won = totals.won + excluded.won, lost = totals.lost + excluded.lost, drawn = totals.drawn + excluded.drawn`,
		user, place.Home, place.Channel, add.Won, add.Lost, add.Drawn)
}

const selectTotals = `SELECT user_id, name, won, lost, drawn FROM totals JOIN players USING (user_id, home_id)
	WHERE home_id = $1 AND channel_id = $2`

// TopTotals returns the totals of a channel's players with most wins.
func (r Reader) TopTotals(ctx context.Context, place Place, limit int) ([]Total, error) {
	return all(ctx, r, totalColumns, selectTotals+` ORDER BY won DESC, lost, user_id LIMIT CAST($3 AS BIGINT)`, place.Home, place.Channel, limit)
}

// Total returns a player's total in a channel, which is zero for a newcomer.
func (r Reader) Total(ctx context.Context, place Place, user string) (Total, error) {
	return oneOrZero(ctx, r, totalColumns, selectTotals+` AND user_id = $3`, place.Home, place.Channel, user)
}

// AddRivalry counts a match in user's record against rival, and returns that record.
func (tx *Tx) AddRivalry(ctx context.Context, home, user, rival string, outcome engine.Outcome) (engine.Tally, error) {
	add := engine.Tally{}.Add(outcome)
	return one(ctx, tx.Reader, func(t *engine.Tally) []any { return []any{&t.Won, &t.Lost, &t.Drawn} },
		`INSERT INTO rivalries (user_id, home_id, rival_id, won, lost, drawn) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (user_id, home_id, rival_id) DO UPDATE
		SET won = rivalries.won + excluded.won, lost = rivalries.lost + excluded.lost, drawn = rivalries.drawn + excluded.drawn
		RETURNING won, lost, drawn`, user, home, rival, add.Won, add.Lost, add.Drawn)
}

// ChiefRival returns whom user has played most, with user's tally against
// them. It is zero if there is nobody.
func (r Reader) ChiefRival(ctx context.Context, home, user string) (Total, error) {
	return oneOrZero(ctx, r, totalColumns, `SELECT rival_id, name, won, lost, drawn
		FROM (SELECT * FROM rivalries WHERE user_id = $1 AND home_id = $2
			ORDER BY won + lost + drawn DESC, lost DESC, rival_id LIMIT 1) AS r
		JOIN players AS p ON p.user_id = r.rival_id AND p.home_id = r.home_id`, user, home)
}

// Memory returns what the learning computer knows of a player in a variant, or nil.
func (r Reader) Memory(ctx context.Context, home, user string, v *engine.Variant) ([]byte, error) {
	return oneOrZero(ctx, r, only[[]byte], `SELECT memory FROM memories WHERE user_id = $1 AND home_id = $2 AND variant = $3`,
		user, home, engine.Fold(v.Name))
}

// SaveMemory replaces what Memory returns.
func (tx *Tx) SaveMemory(ctx context.Context, home, user string, v *engine.Variant, memory []byte) error {
	return tx.change(ctx, `INSERT INTO memories (user_id, home_id, variant, memory) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, home_id, variant) DO UPDATE SET memory = excluded.memory`, user, home, engine.Fold(v.Name), memory)
}
