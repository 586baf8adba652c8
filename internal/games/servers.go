package games

import (
	"context"
	"errors"
	"time"

	"rpsbot/internal/store"
)

// keepTime is how long a server's data outlasts the bot's removal.
const keepTime = 30 * 24 * time.Hour

// InServers takes the full list of a shard's servers. Any that is missing
// removed the bot while it was off.
func (g *Games) InServers(ctx context.Context, shard Shard, servers []string) error {
	known, err := g.db.Servers(ctx, shard.ID, shard.Count)
	if err != nil {
		return err
	}
	missing := make(map[string]bool, len(known))
	for _, server := range known {
		missing[server] = true
	}
	var joined []string
	for _, server := range servers {
		if !missing[server] {
			joined = append(joined, server)
		}
		delete(missing, server)
	}
	if err := g.Joined(ctx, joined...); err != nil {
		return err
	}
	for server := range missing {
		if err := g.Removed(ctx, server); err != nil {
			return err
		}
	}
	g.listed.Store(shard, true)
	return nil
}

// Joined notes that the bot is in these servers, which keeps their data.
func (g *Games) Joined(ctx context.Context, servers ...string) error {
	return g.write(ctx, func(tx *store.Tx) error {
		for _, server := range servers {
			if err := tx.JoinServer(ctx, server, ShardKey(server)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Removed starts the countdown on a server's data.
func (g *Games) Removed(ctx context.Context, server string) error {
	return g.write(ctx, func(tx *store.Tx) error { return tx.LeaveServer(ctx, server, time.Now()) })
}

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
