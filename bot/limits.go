package bot

import (
	"context"
	"math/rand/v2"
	"time"
)

const tokenLife = 15 * time.Minute // of an interaction

// limits bounds the bot's work and its waits. docs/operations.md explains them.
type limits struct {
	work        quota // interactions being handled
	busy        quota // "busy" answers being sent
	sharedCards int   // idle cards whose version and token are remembered

	deferAfter time.Duration // from receipt
	deadline   time.Duration // Discord's, for the first response
	handle     time.Duration // one call to Handlers
	respite    time.Duration // before a game whose tick failed is tried again
	stop       time.Duration // to finish what is in flight

	handshake   time.Duration // for the gateway to dial, and then to be ready
	identifyGap time.Duration
	reconnect   time.Duration // the first back-off
}

// quota bounds what is in flight.
type quota struct{ total, perMember int }

var defaultLimits = limits{
	work:        quota{total: 4096, perMember: 32},
	busy:        quota{total: 1024, perMember: 256},
	sharedCards: 8192,

	deferAfter: 1500 * time.Millisecond,
	deadline:   3 * time.Second,
	handle:     20 * time.Second,
	respite:    5 * time.Second,
	stop:       9 * time.Second, // Docker kills after ten

	handshake:   10 * time.Second,
	identifyGap: 5500 * time.Millisecond, // Discord's five seconds, and room for a slow dial
	reconnect:   time.Second,
}

// backoff is the wait after so many failures in a row: it doubles from first up
// to 32 times that, and up to half of it is left to chance.
func backoff(first time.Duration, failures int) time.Duration {
	longest := first << min(failures-1, 5)
	return longest - rand.N(longest/2)
}

// sleep waits for d, or returns ctx's error.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
