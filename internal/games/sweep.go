package games

import (
	"context"
	"errors"
	"time"

	"rpsbot/internal/store"
)

// keepTime is how long a server's data outlasts the bot's removal.
const keepTime = 30 * 24 * time.Hour

// Sweep deletes whatever has been kept long enough.
func (g *Games) Sweep(ctx context.Context) error {
	err := g.write(ctx, func(tx *store.Tx) error { return tx.DeleteExpired(ctx, time.Now()) })
	shards, count := g.uptime.listening()
	for _, id := range shards {
		// Until a shard has listed its servers, any of them may have taken the bot back.
		if _, listed := g.listed.Load(Shard{id, count}); listed {
			err = errors.Join(err, g.purge(ctx, Shard{id, count}))
		}
	}
	return err
}

// purge deletes the data of a shard's servers that removed the bot long ago.
func (g *Games) purge(ctx context.Context, shard Shard) error {
	servers, err := g.db.ServersLeftBefore(ctx, shard.ID, shard.Count, time.Now().Add(-keepTime))
	if err != nil {
		return err
	}
	for _, server := range servers {
		if err := g.bitByBit(ctx, func(tx *store.Tx) (bool, error) { return tx.PurgeSome(ctx, server) }); err != nil {
			return err
		}
	}
	return nil
}
