package bot

import (
	"context"
	"errors"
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

// keepTime acts on the deadlines that have come, each game on its own goroutine
// so that a slow channel delays no other.
func (b *bot) keepTime(ctx context.Context) {
	var (
		mu      sync.Mutex
		taken   = map[commands.Due]bool{} // in flight, or resting after a failure
		failing bool
	)
	for sleep(ctx, pollEvery) == nil {
		var due []commands.Due
		err := b.callWithin(ctx, func(ctx context.Context) (err error) {
			due, err = b.handlers.Due(ctx)
			return err
		})
		if err != nil && !failing && ctx.Err() == nil {
			b.Log.Error("cannot read the deadlines; trying on", "error", err)
		}
		failing = err != nil

		mu.Lock()
		for _, game := range due {
			if taken[game] || len(taken) >= maxTicks {
				continue
			}
			taken[game] = true
			b.ticks.Go(func() {
				if err := b.tick(game); err != nil {
					b.Log.Error("deadline not dealt with; trying again soon", "game", game.Game, "error", err)
					_ = sleep(ctx, b.limits.rest)
				}
				mu.Lock()
				defer mu.Unlock()
				delete(taken, game)
			})
		}
		mu.Unlock()
	}
}

func (b *bot) tick(game commands.Due) error {
	var cards []commands.Card
	err := b.call(func(ctx context.Context) (err error) {
		cards, err = b.handlers.Tick(ctx, game)
		return err
	})
	failures := make([]error, len(cards))
	var shown sync.WaitGroup
	for i, card := range cards {
		shown.Go(func() { failures[i] = protect(func() error { return b.showDue(card) }) })
	}
	shown.Wait()
	return errors.Join(err, errors.Join(failures...))
}

// showDue delivers a card from Tick and reports its fate. Without a report the
// game stays due, and is drawn again.
func (b *bot) showDue(card commands.Card) error {
	id, err := b.show(card)
	switch {
	case err == nil:
		return b.shown(card, id)
	case errors.Is(err, errUnreachable):
		b.Log.Info("card given up", "game", card.Game, "reason", err)
		return b.report(func(ctx context.Context) ([]commands.Card, error) { return b.handlers.Unreachable(ctx, card.Live) })
	case errors.Is(err, errSuperseded):
		return nil
	default:
		return err
	}
}

// sweep does the housekeeping, which may take longer than other calls.
func (b *bot) sweep(ctx context.Context) {
	for wait := firstSweep; sleep(ctx, wait) == nil; wait = sweepEvery {
		if err := protect(func() error { return b.handlers.Sweep(ctx) }); err != nil && ctx.Err() == nil {
			b.Log.Error("housekeeping failed", "error", err)
		}
	}
}

// call runs a handler as work in flight, which a stop lets finish.
func (b *bot) call(handler func(context.Context) error) error {
	return b.callWithin(b.handling, handler)
}

// callWithin runs a handler under the time limit, and survives its panic.
func (b *bot) callWithin(ctx context.Context, handler func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, b.limits.handle)
	defer cancel()
	return protect(func() error { return handler(ctx) })
}
