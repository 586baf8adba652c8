package commands

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/games"
)

// Each list begins with its default.
var (
	typoChoices       = []engine.Typos{engine.AskAgain, engine.OneChance}
	difficultyChoices = []opponent.Difficulty{opponent.Random, opponent.Learning}
)

var roundsOption = numberOption("rounds", fmt.Sprintf("How many rounds to play (default: %d)", engine.DefaultRounds), engine.MaxRounds)

var startCommand = subcommand{
	path:  "rps start",
	about: "Play the computer, or challenge someone",
	options: []*option{
		variantOption,
		roundsOption,
		numberOption("first_to", "Instead of rounds: play until someone has this many wins", engine.MaxFirstTo),
		userOption("opponent", "Whom to challenge (default: the computer)"),
		{Type: discordgo.ApplicationCommandOptionBoolean, Name: "open", Description: "Challenge whoever presses a move first"},
		choiceOption("difficulty", "A computer that plays at random (default), or one that learns your habits", difficultyChoices...),
		choiceOption("typos", "After a mistyped move: ask again (default), or play a random move the second time", typoChoices...),
	},
	handle:  (*Handlers).start,
	suggest: (*Handlers).suggestVariant,
}

func (h *Handlers) start(ctx context.Context, r request) (Reply, error) {
	setup, err := h.setup(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	rival, bot := r.user("opponent")
	open, _ := optionValue[bool](r, "open")
	switch {
	case open && !rival.Nobody():
		return Reply{}, refusal("Give `opponent` or `open`, not both.")
	case !open && rival.Nobody(), rival.ID == r.app:
		return announce(h.games.StartSolo(ctx, r.Caller, setup))
	case rival.ID == r.ID:
		return Reply{}, refusal("You can't challenge yourself. Choose someone else, or leave out `opponent` to play me.")
	case bot:
		return Reply{}, refusal("Other bots can't press my buttons. Choose a person, or leave out `opponent` to play me.")
	case setup.Difficulty != opponent.Random:
		return Reply{}, refusal("`difficulty` is for games against the computer. Leave it out to play a person.")
	}
	if err := r.company(); err != nil {
		return Reply{}, err
	}
	return announce(h.games.Challenge(ctx, r.Caller, setup, rival))
}

func (h *Handlers) setup(ctx context.Context, r request) (s games.Setup, err error) {
	s.Typos, s.Difficulty = choice(r, "typos", typoChoices...), choice(r, "difficulty", difficultyChoices...)
	if s.Format, err = engine.NewFormat(r.number("rounds"), r.number("first_to")); err != nil {
		return s, err
	}
	s.Variant, err = h.variant(ctx, r)
	return s, err
}

func (h *Handlers) playAgain(ctx context.Context, r request) (Reply, error) {
	if alone := r.company(); alone != nil {
		if v, err := h.games.View(ctx, r.Caller, r.button.subject); err == nil && v.Mode != engine.Solo {
			return Reply{}, alone
		}
	}
	return announce(h.games.PlayAgain(ctx, r.Caller, r.button.subject))
}

// announce posts a new match's card.
func announce(s games.Started, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	card := matchCard(s.View)
	switch {
	case s.Resumed:
		card.Content = "You already have a game running here, so here it is."
	case s.Ended != nil:
		card.Content = "Your last game here ended " + farewell(*s.Ended)
	}
	return Reply{Kind: Public, Card: card}, nil
}

// redraw updates the card that was pressed.
func redraw(v games.View, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	card := matchCard(v)
	card.Unposted = false // it has just been pressed
	return Reply{Kind: Update, Card: card}, nil
}
