package bot

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"rpsbot/commands"
)

const (
	pollEvery  = 250 * time.Millisecond
	maxTicks   = 2048
	firstSweep = 2 * time.Second
	sweepEvery = time.Hour
)

// clock acts on the deadlines that have come, each game on its own goroutine
// so that a slow channel delays no other.
type clock struct {
	*bot
	shards []*shard

	mu      sync.Mutex
	taken   map[commands.Due]bool // in flight, or resting after a failure
	failing map[commands.Due]bool // logged already
}

func (b *bot) newClock(shards []*shard) *clock {
	return &clock{bot: b, shards: shards, taken: map[commands.Due]bool{}, failing: map[commands.Due]bool{}}
}

func (c *clock) run(ctx context.Context) {
	for failing := false; sleep(ctx, pollEvery) == nil; {
		var due []commands.Due
		err := c.callWithin(ctx, func(ctx context.Context) (err error) {
			due, err = c.handlers.Due(ctx)
			return err
		})
		if err != nil && !failing && ctx.Err() == nil {
			c.Log.Error("cannot read the deadlines; trying on", "error", err)
		}
		if failing = err != nil; !failing {
			c.take(ctx, due)
		}
	}
}

func (c *clock) take(ctx context.Context, due []commands.Due) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(due) == 0 {
		clear(c.failing)
	}
	due = slices.DeleteFunc(due, func(game commands.Due) bool { return c.taken[game] })
	if len(due) == 0 || !c.listening() {
		return
	}
	for _, game := range due[:min(len(due), maxTicks-len(c.taken))] {
		c.taken[game] = true
		c.ticks.Go(func() {
			if err := protect(func() error { return c.tick(ctx, game) }); err != nil {
				c.complain(game, err)
				_ = sleep(ctx, c.limits.respite)
			}
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.taken, game)
		})
	}
}

// listening reports whether a press made in time would have arrived by now.
func (c *clock) listening() bool {
	all := true
	for _, s := range c.shards {
		all = s.pulse.alive() && all
	}
	return all
}

// complain logs a game's failure once, however often it is tried again.
func (c *clock) complain(game commands.Due, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.failing[game] {
		c.failing[game] = true
		c.Log.Error("deadline not dealt with; trying again soon", "game", game.Game, "error", err)
	}
}

// tick has a game's deadline dealt with, delivers its card and reports the
// card's fate. A game that needs the report stays due without it.
func (c *clock) tick(ctx context.Context, game commands.Due) error {
	var card *commands.Card
	err := c.call(func(ctx context.Context) (err error) {
		card, err = c.handlers.Tick(ctx, game)
		return err
	})
	if err != nil || card == nil {
		return err
	}
	id, err := c.show(*card)
	// No press is coming to repair a card whose players are waiting on it.
	passing := err != nil && !errors.Is(err, errUnreachable) && !errors.Is(err, errSuperseded)
	if passing && sleep(ctx, c.limits.respite) == nil {
		id, err = c.show(*card)
	}
	switch {
	case err == nil:
		return c.shown(*card, id)
	case errors.Is(err, errUnreachable):
		c.Log.Info("card given up", "game", card.Game, "reason", err)
		return c.report(func(ctx context.Context) ([]commands.Card, error) { return c.handlers.Unreachable(ctx, card.Live) })
	case errors.Is(err, errSuperseded):
		return nil
	}
	return err
}

// sweep does the housekeeping, which may take longer than other calls.
func (b *bot) sweep(ctx context.Context) {
	for wait := firstSweep; sleep(ctx, wait) == nil; wait = sweepEvery {
		if err := protect(func() error { return b.handlers.Sweep(ctx) }); err != nil && ctx.Err() == nil {
			b.Log.Error("housekeeping failed", "error", err)
		}
	}
}
