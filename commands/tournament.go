package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

var tournamentCommand = subcommand{
	path:  "rps tournament",
	about: fmt.Sprintf("A knockout for %d to %d that runs itself", engine.MinEntrants, engine.MaxEntrants),
	options: []*option{
		variantOption,
		numberOption("first_to", fmt.Sprintf("Wins needed to take a match (default: %d)", engine.DefaultBoutFirstTo), engine.MaxBoutFirstTo),
	},
	handle:  (*Handlers).tournament,
	suggest: (*Handlers).suggestVariant,
}

func (h *Handlers) tournament(ctx context.Context, r request) (Reply, error) {
	if err := r.inServer("Tournaments are held"); err != nil {
		return Reply{}, err
	}
	if err := r.mayPost(); err != nil {
		return Reply{}, err
	}
	firstTo := engine.DefaultBoutFirstTo
	if n := r.number("first_to"); n != nil {
		firstTo = *n
	}
	if firstTo < 1 || firstTo > engine.MaxBoutFirstTo {
		return Reply{}, refusal(fmt.Sprintf("In a tournament, `first_to` must be from 1 to %d.", engine.MaxBoutFirstTo))
	}
	variant, err := h.variant(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	t, err := h.games.OpenLobby(ctx, r.Caller, variant, firstTo)
	// Its card may have been deleted, and its own Cancel button with it.
	if blocked, ok := errors.AsType[*games.BlockedError](err); ok && r.Runs(blocked.By) {
		sentence, _ := explain(r, err)
		reply := private(sentence)
		reply.Card.Buttons = [][]discordgo.Button{{button("Cancel that tournament", discordgo.DangerButton, cancelRemote, blocked.By.ID)}}
		return reply, nil
	}
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Public, Card: tournamentCard(t)}, nil
}

// mayPost refuses a tournament whose matches the bot could not post.
func (r request) mayPost() error {
	var missing []string
	need := func(permission int64, name string) {
		if r.botMay&(permission|discordgo.PermissionAdministrator) == 0 {
			missing = append(missing, name)
		}
	}
	need(discordgo.PermissionViewChannel, "View Channel")
	if r.thread {
		need(discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads")
	} else {
		need(discordgo.PermissionSendMessages, "Send Messages")
	}
	need(discordgo.PermissionEmbedLinks, "Embed Links")
	if len(missing) > 0 {
		return refusal("I couldn't post the matches here. I'm missing: " + strings.Join(missing, ", ") +
			". Ask an admin to allow that, or use another channel.")
	}
	return nil
}

func (h *Handlers) joinLobby(ctx context.Context, r request) (Reply, error) {
	return redrawTournament(h.games.Join(ctx, r.Caller, r.button.subject, r.message))
}

func (h *Handlers) leaveLobby(ctx context.Context, r request) (Reply, error) {
	return redrawTournament(h.games.Leave(ctx, r.Caller, r.button.subject, r.message))
}

func (h *Handlers) startBracket(ctx context.Context, r request) (Reply, error) {
	if err := r.mayPost(); err != nil {
		return Reply{}, err
	}
	return redrawTournament(h.games.Begin(ctx, r.Caller, r.button.subject, r.message))
}

func (h *Handlers) cancelBracket(ctx context.Context, r request) (Reply, error) {
	return redrawTournament(h.games.Cancel(ctx, r.Caller, r.button.subject, r.message))
}

func (h *Handlers) cancelRemote(ctx context.Context, r request) (Reply, error) {
	s, err := h.games.Cancel(ctx, r.Caller, r.button.subject, "")
	reply := conclude("That tournament is over. You can start another with `/rps tournament`.")
	reply.Edits = edits(s.CalledOff...)
	return reply, err
}

func redrawTournament(s games.Standing, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Update, Card: tournamentCard(s.Tournament), Edits: edits(s.CalledOff...)}, nil
}
