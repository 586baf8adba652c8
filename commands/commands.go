// Package commands says what each slash command and button means, and draws
// the cards. A handler returns its reply and sends nothing.
package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"rpsbot/internal/games"
)

// Links are the host's own pages. Either may be empty.
type Links struct{ Privacy, Support string }

// Handlers answers interactions. It is safe for concurrent use.
type Handlers struct {
	games *games.Games
	links Links
}

// New returns the handlers for g.
func New(g *games.Games, links Links) *Handlers { return &Handlers{games: g, links: links} }

// handler answers a request. Beside an error, which is worded in one place,
// only the embed and the edits of its reply are sent.
type handler func(*Handlers, context.Context, request) (Reply, error)

// Handle answers an interaction. The Reply is always fit to send, refusals
// and failures included. An error is a fault, for the operator's log.
func (h *Handlers) Handle(ctx context.Context, i Interaction) (Reply, error) {
	r, err := decode(i)
	var reply Reply
	if err == nil {
		reply, err = route(r)(h, ctx, r)
	}
	if err == nil {
		return reply, nil
	}
	sentence, fault := explain(r, err)
	excuse := say(i, sentence)
	excuse.Card.Embed, excuse.Edits = reply.Card.Embed, reply.Edits
	return excuse, fault
}

func route(r request) handler {
	var handle handler
	switch r.kind {
	case discordgo.InteractionApplicationCommand:
		handle = subcommands[r.command].handle
	case discordgo.InteractionApplicationCommandAutocomplete:
		handle = subcommands[r.command].suggest
	default:
		handle = actions[r.button.action]
	}
	if handle == nil {
		return func(*Handlers, context.Context, request) (Reply, error) { return Reply{}, errUnknown }
	}
	return handle
}

// Busy is the answer when the bot has too much in hand.
func Busy(i Interaction) Reply {
	return say(i, "I'm busy right now, so that didn't count. Try again in a moment.")
}

// Apology is the answer when something has gone wrong in the bot.
func Apology(i Interaction) Reply { return say(i, apology) }

// TooSlow replaces a Form that was not ready in time, as Discord opens none
// after a deferral.
func TooSlow() Reply { return private("I was too slow to open the form. Please try again.") }

// say answers privately, or with no suggestions where words cannot be shown.
func say(i Interaction, sentence string) Reply {
	if i.Type == discordgo.InteractionApplicationCommandAutocomplete {
		return Reply{Kind: Suggest}
	}
	return private(sentence)
}

func private(sentence string) Reply { return Reply{Kind: Private, Card: Card{Content: sentence}} }
