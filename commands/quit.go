package commands

import (
	"context"

	"rpsbot/engine"
)

var quitCommand = subcommand{
	path:   "rps quit",
	about:  "Leave your game in this channel",
	handle: (*Handlers).quit,
}

func (h *Handlers) quit(ctx context.Context, r request) (Reply, error) {
	v, err := h.games.Quit(ctx, r.Caller)
	if err != nil {
		return Reply{}, err
	}
	switch v.Mode {
	case engine.Solo:
		card := matchCard(v)
		card.Content = "You quit " + farewell(v)
		return Reply{Kind: Public, Card: card}, nil
	case engine.Party:
		return aside(r, "You've left the party.", v), nil
	}
	return aside(r, ending(v, seatNames(v, fullName)), v), nil
}

func (h *Handlers) decline(ctx context.Context, r request) (Reply, error) {
	return redraw(h.games.Decline(ctx, r.Caller, r.button.subject))
}
