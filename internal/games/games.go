// Package games runs the live games. It takes the locks, keeps the clocks and
// decides what one transaction holds. Whatever it returns is already on disk.
package games

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"rpsbot/internal/chance"
	"rpsbot/internal/store"
)

// Games is every game of one process. It is safe for concurrent use, also
// beside other processes on the same database.
type Games struct {
	db       *store.Store
	turnTime time.Duration
	rng      *rand.Rand
	channels channels
	uptime   uptime
	listed   sync.Map // the Shards that have listed their servers
}

// New returns the games in db. People have turnTime for each pick.
func New(db *store.Store, turnTime time.Duration) *Games {
	return &Games{db: db, turnTime: turnTime, rng: chance.New()}
}

// Caller is who is acting, and where.
type Caller struct {
	store.Person
	Place store.Place
	// Interaction is the id of the command or press, by which a second
	// delivery is known.
	Interaction string
	// Admin says that the caller has Manage Server.
	Admin bool
}

// attempts bounds how often a change is tried while others keep getting
// there first. Only another process, or a /rps forget, can do that.
const attempts = 8

// retry runs try again after a conflict. try must reload what it builds on.
func retry(try func() error) error {
	var err error
	for range attempts {
		if err = try(); !errors.Is(err, store.ErrConflict) {
			break
		}
	}
	return err
}

// write is a transaction that builds only on what it reads itself.
func (g *Games) write(ctx context.Context, do func(*store.Tx) error) error {
	return retry(func() error { return g.db.Write(ctx, do) })
}
