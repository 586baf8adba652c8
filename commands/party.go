package commands

import (
	"context"
	"fmt"

	"rpsbot/engine"
)

var partyCommand = subcommand{
	path:    "rps party",
	about:   fmt.Sprintf("A quick game for %d to %d: press a move to join", engine.MinParty, engine.MaxParty),
	options: []*option{variantOption, roundsOption},
	handle:  (*Handlers).party,
	suggest: (*Handlers).suggestVariant,
}

func (h *Handlers) party(ctx context.Context, r request) (Reply, error) {
	if err := r.company(); err != nil {
		return Reply{}, err
	}
	setup, err := h.setup(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	return announce(h.games.StartParty(ctx, r.Caller, setup))
}

func (h *Handlers) reveal(ctx context.Context, r request) (Reply, error) {
	return redraw(h.games.Reveal(ctx, r.Caller, r.button.subject))
}
