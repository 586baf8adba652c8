package bot

import (
	"context"
	"errors"
)

const maxServerChanges = 4096

// serverChange tells the handlers which servers the bot is in.
type serverChange func(context.Context) error

// queue runs on a shard's reader, so it cannot wait. The list that comes with
// the shard's next session makes up for a change that is dropped.
func (b *bot) queue(change serverChange) {
	select {
	case b.changes <- change:
	default:
		b.Log.Warn("too many joins and removals are waiting to be saved; dropped one")
	}
}

// trackServers saves the changes in the order of their events.
func (b *bot) trackServers(ctx context.Context) {
	for {
		select {
		case change := <-b.changes:
			b.save(ctx, change)
		case <-ctx.Done():
			return
		}
	}
}

func (b *bot) save(ctx context.Context, change serverChange) {
	for failures := 1; ; failures++ {
		err := b.callWithin(ctx, change)
		if err == nil || ctx.Err() != nil {
			return
		}
		b.Log.Error("list of servers not saved", "error", err)
		if errors.Is(err, errPanic) || sleep(ctx, backoff(b.limits.reconnect, failures)) != nil {
			return
		}
	}
}
