package bot

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
)

// receive runs on a shard's reader, so it only hands the interaction on.
func (b *bot) receive(event json.RawMessage) {
	in, err := decodeInteraction(event)
	if err != nil {
		b.Log.Warn("dropped an interaction that could not be decoded", "error", err)
		return
	}
	a := &answer{bot: b, in: in, received: time.Now()}
	member := in.UserID()
	switch v := b.gate.enter(in.ID, member); v {
	case repeated:
		b.monitor.count(in.Type, duplicate)
	case shutOut:
		b.monitor.count(in.Type, dropped)
	case admitted, turnedAway:
		go func() {
			defer b.gate.leave(in.ID, member, v)
			if v == admitted {
				a.serve()
			} else {
				a.conclude(commands.Busy(in), busy)
			}
		}()
	}
}

// serve has the interaction handled, and sends what comes of it.
func (a *answer) serve() {
	limit := a.limits.handle
	if a.in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		limit = a.limits.deferAfter // it cannot be deferred
	} else {
		a.deferIfSlow()
	}
	if a.isPress() {
		// Joined before Handle reads the game, so that the lane still knows of
		// any newer version that overtakes this one.
		a.lane = a.pressed.join(a.in.Message.ID)
		defer a.pressed.leave(a.lane)
	}

	ctx, cancel := context.WithDeadline(a.handling, a.received.Add(limit))
	var reply commands.Reply
	err := protect(func() (err error) {
		reply, err = a.handlers.Handle(ctx, a.in)
		return err
	})
	cancel()
	result := answered
	if err != nil {
		result = fault
		a.Log.Error("interaction failed", "kind", kindName(a.in.Type), "error", err)
	}
	if errors.Is(err, errPanic) {
		reply = commands.Apology(a.in)
	}

	var edits sync.WaitGroup
	if len(reply.Edits) > 0 {
		edits.Go(func() { a.showChanged(reply.Edits...) })
	}
	a.conclude(reply, result)
	edits.Wait()
}

// conclude sends the reply, or an apology if Discord will not have it, and
// counts the outcome.
func (a *answer) conclude(reply commands.Reply, result outcome) {
	err := protect(func() error { return a.send(reply) })
	if invalid(err) || errors.Is(err, errPanic) {
		a.Log.Error("reply refused", "kind", kindName(a.in.Type), "error", err)
		result, err = fault, a.send(commands.Apology(a.in))
	}
	switch {
	case errors.Is(err, errAnswered):
		result = duplicate
	case err != nil:
		result = undelivered
		a.Log.Warn("reply not delivered", "kind", kindName(a.in.Type), "error", err)
	case a.deferred && result == answered:
		result = answeredLate
	}
	a.monitor.count(a.in.Type, result)
}
