package games

import (
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Shard is one of Count gateway connections.
type Shard struct{ ID, Count int }

// ShardKey returns the number that Discord divides among shards for a server,
// or 0 for none.
func ShardKey(server string) int64 {
	const timestampShift = 22
	id, _ := strconv.ParseUint(server, 10, 64)
	return int64(id >> timestampShift)
}

// uptime knows since when players have been able to reach the bot, so that
// its own downtime forfeits nobody.
type uptime struct {
	mu     sync.Mutex
	count  int
	shards map[int]time.Time // those listening, and since when
	fault  time.Time         // when the database last failed
}

// Listening notes that a shard has connected, or lost its connection. The
// clocks of its games stand still until it is back.
func (g *Games) Listening(shard Shard, up bool) {
	u := &g.uptime
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.shards == nil {
		u.shards = map[int]time.Time{}
	}
	u.count = shard.Count
	if up {
		u.shards[shard.ID] = time.Now()
	} else {
		delete(u.shards, shard.ID)
	}
}

// excuse counts a fault as downtime.
func (u *uptime) excuse(err error) {
	if isFault(err) {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.fault = time.Now()
	}
}

// since returns when the latest downtime of a game ended: now, if it has not.
func (u *uptime) since(shardKey int64, now time.Time) time.Time {
	u.mu.Lock()
	defer u.mu.Unlock()
	up, listening := u.shards[int(shardKey%int64(max(u.count, 1)))]
	switch {
	case !listening:
		return now
	case u.fault.After(up):
		return u.fault
	}
	return up
}

func (u *uptime) listening() (shards []int, count int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Collect(maps.Keys(u.shards)), u.count
}
