package store

import (
	"context"
	"time"
)

// Servers returns the ids of the servers that the bot is known to be in, on
// one shard of count.
func (r Reader) Servers(ctx context.Context, shard, count int) ([]string, error) {
	return all(ctx, r, only[string], `SELECT id FROM servers WHERE left_at IS NULL AND shard_key % $1 = $2`, count, shard)
}

// ServersLeftBefore returns the ids of the servers that removed the bot
// before a moment, on one shard of count.
func (r Reader) ServersLeftBefore(ctx context.Context, shard, count int, moment time.Time) ([]string, error) {
	return all(ctx, r, only[string], `SELECT id FROM servers WHERE left_at <= $1 AND shard_key % $2 = $3`,
		moment.UnixMilli(), count, shard)
}

// JoinServer notes that the bot is in a server.
func (tx *Tx) JoinServer(ctx context.Context, id string, shardKey int64) error {
	return tx.change(ctx, `INSERT INTO servers (id, shard_key) VALUES ($1, $2)
		ON CONFLICT (id) DO UPDATE SET left_at = NULL`, id, shardKey)
}

// LeaveServer notes when a server removed the bot, unless that is known.
func (tx *Tx) LeaveServer(ctx context.Context, id string, now time.Time) error {
	_, err := tx.exec(ctx, `UPDATE servers SET left_at = $1 WHERE id = $2 AND left_at IS NULL`, now.UnixMilli(), id)
	return err
}
