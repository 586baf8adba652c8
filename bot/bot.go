// Package bot is everything that talks to Discord: it keeps the shards
// connected, hands each interaction to the commands, and gets their replies and
// cards there in time and in order.
package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"rpsbot/commands"
)

// Options say which bot to be, and which part of it.
type Options struct {
	Token      string // without "Bot "
	APIURL     string // including /api/v10
	ShardCount int    // 0 follows Discord's advice
	ShardIDs   []int  // nil runs them all
	HTTPAddr   string // for /healthz and /metrics; empty is off
	Log        *slog.Logger
}

// Handlers is the game as the bot sees it. *commands.Handlers documents each method.
type Handlers interface {
	Handle(context.Context, commands.Interaction) (commands.Reply, error)
	Running(context.Context) (int, error)

	Due(context.Context) ([]commands.Due, error)
	Tick(context.Context, commands.Due) (*commands.Card, error)
	Shown(ctx context.Context, card commands.Live, message string) ([]commands.Card, error)
	Unreachable(context.Context, commands.Live) ([]commands.Card, error)
	Sweep(context.Context) error

	Listening(shard commands.Shard, up bool)
	InServers(ctx context.Context, shard commands.Shard, ids []string) error
	Joined(ctx context.Context, server string) error
	Removed(ctx context.Context, server string) error
}

// Database is what the bot itself needs of the store.
type Database interface {
	Ping(context.Context) error
	// ReserveIdentify books a bucket's next free moment, across processes.
	ReserveIdentify(ctx context.Context, bucket int, gap time.Duration) (time.Time, error)
}

type bot struct {
	Options
	limits   limits
	handlers Handlers
	db       Database

	rest    *rest
	gate    *gate
	monitor *monitor
	pressed *lanes // by message, while a press on it is in flight
	shared  *lanes // by game
	changes chan serverChange

	// Work in flight outlasts the signal to stop. Handlers are cut short
	// first, so that their players can still be told.
	handling, sending context.Context
	ticks             sync.WaitGroup
}

// Run serves until ctx ends, then finishes what is in flight and returns nil.
// It rides out every fault that may pass; an error gives a cause and its fix.
func Run(ctx context.Context, o Options, h Handlers, db Database) error {
	return run(ctx, o, h, db, defaultLimits)
}

func run(ctx context.Context, o Options, h Handlers, db Database, l limits) error {
	handling, stopHandling := context.WithCancel(context.WithoutCancel(ctx))
	defer stopHandling()
	sending, stopSending := context.WithCancel(context.WithoutCancel(ctx))
	defer stopSending()

	b := &bot{
		Options: o, limits: l, handlers: h, db: db,
		gate:     newGate(l),
		pressed:  newLanes(0),
		shared:   newLanes(l.sharedCards),
		changes:  make(chan serverChange, maxServerChanges),
		handling: handling, sending: sending,
	}
	b.monitor = newMonitor(h, db, b.gate)
	b.rest = newRest(o, b.monitor.countError)
	defer b.rest.transport.CloseIdleConnections()
	if o.HTTPAddr != "" {
		stop, err := b.monitor.listen(o.HTTPAddr, o.Log)
		if err != nil {
			return err
		}
		defer stop()
	}

	err := b.serve(ctx)

	defer time.AfterFunc(l.stop*2/3, stopHandling).Stop()
	defer time.AfterFunc(l.stop, stopSending).Stop()
	b.gate.close()
	b.ticks.Wait()
	if ctx.Err() != nil {
		b.Log.Info("stopped")
		return nil
	}
	return err
}

// serve returns when ctx ends or Discord turns the bot away for good.
func (b *bot) serve(ctx context.Context) error {
	gateway, err := b.prepare(ctx)
	if err != nil {
		return err
	}
	shards, err := b.planShards(gateway)
	if err != nil {
		return err
	}
	b.monitor.shards.Store(int64(len(shards)))
	b.rest.limiter.share(float64(len(shards)) / float64(shards[0].Count))

	group, ctx := errgroup.WithContext(ctx)
	for _, chore := range []func(context.Context){b.newClock(shards).run, b.sweep, b.trackServers} {
		group.Go(func() error { chore(ctx); return nil })
	}
	b.awaitBudget(ctx, gateway.SessionStartLimit)
	for _, s := range shards {
		// Booked here, because Discord wants shards to start in order.
		turn := s.bookIdentify(ctx)
		group.Go(func() error { return s.run(ctx, turn) })
	}
	return group.Wait()
}
