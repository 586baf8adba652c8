package store

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Due names a game whose moment has come.
type Due struct {
	Game, Channel string
	// Unposted marks a bout that waits for its card.
	Unposted bool
}

// Due returns up to limit matches and limit tournaments that need a look,
// among those on the given shards of count.
func (r Reader) Due(ctx context.Context, now time.Time, shards []int, count, limit int) ([]Due, error) {
	// The shards travel as " 0 3 ", which both engines can search.
	list := " " + strings.Trim(fmt.Sprint(shards), "[]") + " "
	const ours = `$2 LIKE '% ' || CAST(shard_key % $3 AS TEXT) || ' %'`
	return all(ctx, r, func(d *Due) []any { return []any{&d.Game, &d.Channel, &d.Unposted} }, `
		SELECT * FROM (SELECT id, channel_id, deadline = 0 FROM matches
			WHERE ended_at IS NULL AND deadline <= $1 AND `+ours+` ORDER BY deadline LIMIT CAST($4 AS BIGINT)) AS m
		UNION ALL
		SELECT * FROM (SELECT id, channel_id, FALSE FROM tournaments
			WHERE due <= $1 AND `+ours+` ORDER BY due LIMIT CAST($4 AS BIGINT)) AS t`,
		now.UnixMilli(), list, count, limit)
}
