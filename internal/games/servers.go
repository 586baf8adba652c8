package games

import (
	"context"
	"time"

	"rpsbot/internal/store"
)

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
