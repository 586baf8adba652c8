package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"
)

var forgetCommand = subcommand{
	path:   "rps forget",
	about:  "Erase everything I know about you, in every server",
	handle: (*Handlers).forget,
}

var resetCommand = subcommand{
	path:    "rps-admin reset",
	about:   "Clear this server's records, or one member's",
	options: []*option{userOption("player", "Whose records to clear (default: everyone's)")},
	handle:  forAdmins((*Handlers).reset),
}

func confirmation(question string, do action, subject string) Reply {
	reply := private(question + " This can't be undone.")
	reply.Card.Buttons = [][]discordgo.Button{{
		button("Confirm", discordgo.DangerButton, do, subject),
		button("Cancel", discordgo.SecondaryButton, dismiss, ""),
	}}
	return reply
}

// conclude replaces a private question with its outcome.
func conclude(sentence string) Reply { return Reply{Kind: Update, Card: Card{Content: sentence}} }

func (h *Handlers) dismiss(context.Context, request) (Reply, error) {
	return conclude("Nothing was changed."), nil
}

func (h *Handlers) forget(_ context.Context, r request) (Reply, error) {
	return confirmation("Erase your id, name, records and ratings, and what the computer has learned about you, "+
		"in every server? You forfeit any match you are in.", confirmForget, r.ID), nil
}

func (h *Handlers) confirmForget(ctx context.Context, r request) (Reply, error) {
	if r.button.subject != r.ID {
		return Reply{}, refusal("That button is someone else's. Use `/rps forget` to erase your own data.")
	}
	changed, err := h.games.Forget(ctx, r.Caller)
	reply := conclude("Done. I've forgotten you, and if you play again you start afresh.")
	reply.Edits = edits(changed...)
	return reply, err
}

func (h *Handlers) reset(_ context.Context, r request) (Reply, error) {
	player, _ := r.user("player")
	whose := "**everyone** in this server"
	if !player.Nobody() {
		whose = nameOf(player, fullName).text + " in this server"
	}
	return confirmation("Clear the totals, ratings, statistics and titles of "+whose+", and what the computer has learned about them?", confirmReset, player.ID), nil
}

func (h *Handlers) confirmReset(ctx context.Context, r request) (Reply, error) {
	return conclude("Done. The records are cleared."), h.games.Reset(ctx, r.Caller, r.button.subject)
}
