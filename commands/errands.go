package commands

import (
	"context"

	"rpsbot/internal/games"
)

// Due names a game that needs a Tick.
type Due struct{ Game, Channel string }

// Due lists the games of the listening shards whose moment has come. A game
// stays listed until Tick, and Shown for its card, have dealt with it.
func (h *Handlers) Due(ctx context.Context) ([]Due, error) {
	found, err := h.games.Due(ctx)
	due := make([]Due, len(found))
	for i, d := range found {
		due[i] = Due{d.Game, d.Channel}
	}
	return due, err
}

// Tick looks at a game's clock, and returns its card if that must be posted or edited.
func (h *Handlers) Tick(ctx context.Context, d Due) (*Card, error) {
	changes, err := h.games.Tick(ctx, d.Channel, d.Game)
	switch {
	case changes.Match != nil:
		return new(matchCard(*changes.Match)), err
	case changes.Tournament != nil:
		return new(tournamentCard(*changes.Tournament)), err
	}
	return nil, err
}

// Shown reports that a Shared card was delivered, as a new message or for a
// Tick. The message's id is "" if it is not known. It returns the card again
// if its game moved on while it was on its way.
func (h *Handlers) Shown(ctx context.Context, card Live, message string) ([]Card, error) {
	late, err := h.games.Shown(ctx, card.Channel, card.Game, card.Version, message)
	return edits(late...), err
}

// Unreachable reports that a card from Tick can never be delivered, and
// returns the other cards that this changes.
func (h *Handlers) Unreachable(ctx context.Context, card Live) ([]Card, error) {
	calledOff, err := h.games.Unreachable(ctx, card.Channel, card.Game, card.Version)
	return edits(calledOff...), err
}

// Shard is one of Count gateway connections.
type Shard = games.Shard

// Listening reports that a shard is up or down. It does no I/O.
func (h *Handlers) Listening(shard Shard, up bool) { h.games.Listening(shard, up) }

// InServers reports all of a shard's servers, unavailable ones included.
func (h *Handlers) InServers(ctx context.Context, shard Shard, servers []string) error {
	return h.games.InServers(ctx, shard, servers)
}

// Joined reports that a server has added the bot.
func (h *Handlers) Joined(ctx context.Context, server string) error {
	return h.games.Joined(ctx, server)
}

// Removed reports that a server has removed the bot. An outage is no removal.
func (h *Handlers) Removed(ctx context.Context, server string) error {
	return h.games.Removed(ctx, server)
}

// Sweep deletes whatever has been kept long enough.
func (h *Handlers) Sweep(ctx context.Context) error { return h.games.Sweep(ctx) }

// Running returns the number of unfinished matches.
func (h *Handlers) Running(ctx context.Context) (int, error) { return h.games.Running(ctx) }
