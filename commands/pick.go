package commands

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

var pickCommand = subcommand{
	path:    "rps pick",
	about:   "Type your move instead of pressing it",
	options: []*option{suggestedOption("move", "Its name, number, emoji or first letter", true)},
	handle:  (*Handlers).pick,
	suggest: (*Handlers).suggestMove,
}

func (h *Handlers) press(ctx context.Context, r request) (Reply, error) {
	v, err := h.games.Press(ctx, r.Caller, games.Press{
		Match: r.button.subject, Round: r.button.number, Move: engine.Move(r.button.choice), Message: r.message,
	})
	if errors.Is(err, games.ErrPickStands) {
		// They may be pressing again because the card never showed their pick.
		if v, lookup := h.games.View(ctx, r.Caller, r.button.subject); lookup == nil {
			return Reply{Edits: edits(v)}, err
		}
	}
	return redraw(v, err)
}

func (h *Handlers) pick(ctx context.Context, r request) (Reply, error) {
	p, err := h.games.Pick(ctx, r.Caller, r.text("move"))
	if err != nil {
		return Reply{}, err
	}
	note := ""
	switch {
	case p.Typo != nil && p.Move == engine.NoMove:
		sentence := escape(tidy(p.Typo.Error()))
		if p.Warned {
			sentence += "\nOne more mistake this round plays a random move for you."
		}
		return Reply{}, refusal(clip(sentence, maxContent))
	case p.Typo != nil:
		note = "That was your second invalid move this round, so I played a random one for you: " + moveText(p.Variant, p.Move) + "."
	case p.Mode == engine.Solo:
	case p.Move == engine.NoMove:
		note = "I've already answered that command."
	default:
		note = "You picked " + moveText(p.Variant, p.Move) + "."
	}
	if p.Mode == engine.Solo {
		card := matchCard(p.View)
		card.Content = note
		return Reply{Kind: Public, Card: card}, nil
	}
	// A public answer would show everyone the command, and so the move.
	return aside(r, note, p.View), nil
}

// aside answers privately, and edits the shared card.
func aside(r request, sentence string, v games.View) Reply {
	if v.Message != "" {
		sentence += " " + r.link("Go to the card", v.Game)
	}
	reply := private(sentence)
	reply.Edits = edits(v)
	return reply
}

func (h *Handlers) suggestMove(ctx context.Context, r request) (Reply, error) {
	variant, err := h.games.Moves(ctx, r.Caller)
	if err != nil {
		return Reply{}, err
	}
	reply, typed := Reply{Kind: Suggest}, engine.Fold(r.text("move"))
	for move, sign := range variant.Moves {
		if strings.HasPrefix(engine.Fold(sign.Name), typed) || typed == strconv.Itoa(move+1) || typed == engine.Fold(sign.Emoji) {
			reply.Choices = append(reply.Choices, &discordgo.ApplicationCommandOptionChoice{Name: sign.String(), Value: sign.Name})
		}
	}
	return reply, nil
}
