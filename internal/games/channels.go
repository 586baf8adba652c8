package games

import (
	"context"
	"sync"
	"time"

	"rpsbot/internal/store"
)

const (
	// maxCached keeps memory flat. Past it, matches are read on each press.
	maxCached = 5000
	// idleTime is how long a match stays in memory after its last change.
	idleTime = 5 * time.Minute
)

// channels holds each busy channel's locks and running matches. Its mutex
// covers lookup and eviction only.
type channels struct {
	mu      sync.Mutex
	byID    map[string]*channel
	cached  int
	evicted time.Time
}

type channel struct {
	// locks has one lock, under "", for the games that people share, and one
	// for each solo player, so that a crowd's solo presses share a commit.
	locks   map[string]*lock
	matches map[string]cachedMatch
}

type lock struct {
	slot  chan struct{}
	users int // holding or waiting
}

type cachedMatch struct {
	match *store.Match
	saved time.Time
}

// shared is the lock of a channel's games between people.
const shared = ""

// lock waits for a channel's shared lock, or that of one solo player in it.
func (cs *channels) lock(ctx context.Context, id, soloID string) (unlock func(), err error) {
	cs.mu.Lock()
	c := cs.open(id)
	l := c.locks[soloID]
	if l == nil {
		l = &lock{slot: make(chan struct{}, 1)}
		c.locks[soloID] = l
	}
	l.users++
	cs.mu.Unlock()

	leave := func() {
		cs.mu.Lock()
		defer cs.mu.Unlock()
		if l.users--; l.users == 0 {
			delete(c.locks, soloID)
			cs.closeIfIdle(id)
		}
	}
	select {
	case l.slot <- struct{}{}:
		return func() { <-l.slot; leave() }, nil
	case <-ctx.Done():
		leave()
		return nil, ctx.Err()
	}
}

// recall returns a match as this process last saved it. Another may have
// changed it since, so it is a guess until a write confirms its version.
func (cs *channels) recall(id, match string) (store.Match, bool) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if c := cs.byID[id]; c != nil {
		if cached, ok := c.matches[match]; ok {
			return *cached.match, true
		}
	}
	return store.Match{}, false
}

// remember keeps a match that has just been saved, for as long as it runs.
func (cs *channels) remember(m store.Match, now time.Time) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.remove(m.Place.Channel, m.ID)
	if !m.Over() && cs.cached < maxCached {
		cs.open(m.Place.Channel).matches[m.ID] = cachedMatch{&m, now}
		cs.cached++
	}
}

// drop makes the next look at a match read the database.
func (cs *channels) drop(id, match string) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.remove(id, match)
}

// evict drops the idle matches. It may be called often.
func (cs *channels) evict(now time.Time) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if now.Sub(cs.evicted) < time.Minute {
		return
	}
	cs.evicted = now
	for id, c := range cs.byID {
		for match, cached := range c.matches {
			if now.Sub(cached.saved) > idleTime {
				cs.remove(id, match)
			}
		}
	}
}

func (cs *channels) open(id string) *channel {
	if cs.byID == nil {
		cs.byID = map[string]*channel{}
	}
	if cs.byID[id] == nil {
		cs.byID[id] = &channel{locks: map[string]*lock{}, matches: map[string]cachedMatch{}}
	}
	return cs.byID[id]
}

func (cs *channels) remove(id, match string) {
	if c := cs.byID[id]; c != nil && c.matches[match].match != nil {
		delete(c.matches, match)
		cs.cached--
		cs.closeIfIdle(id)
	}
}

func (cs *channels) closeIfIdle(id string) {
	if c := cs.byID[id]; len(c.locks) == 0 && len(c.matches) == 0 {
		delete(cs.byID, id)
	}
}
