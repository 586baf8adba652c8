package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/chance"
	"rpsbot/internal/terminal"
)

type playFlags struct {
	variant, typos, difficulty string
	rounds, firstTo            int
}

func playCommand() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play the computer in this terminal, with no token and no database",
		Example: "  rpsbot play --variant spock --first-to 5 --difficulty learning",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := f.options(cmd.Flags().Changed)
			if err != nil {
				return err
			}
			return terminal.Play(cmd.InOrStdin(), cmd.OutOrStdout(), chance.New(), options)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.variant, "variant", "classic", "classic, spock or mug")
	flags.IntVar(&f.rounds, "rounds", engine.DefaultRounds, fmt.Sprintf("play this many rounds, 1 to %d", engine.MaxRounds))
	flags.IntVar(&f.firstTo, "first-to", 0, fmt.Sprintf("play until someone has won this many, 1 to %d", engine.MaxFirstTo))
	flags.StringVar(&f.typos, "typos", string(engine.AskAgain), "ask-again, or one-chance: a second typo plays a random move")
	flags.StringVar(&f.difficulty, "difficulty", string(opponent.Random), "random or learning")
	return cmd
}

// options names every bad flag together.
func (f playFlags) options(given func(flag string) bool) (terminal.Options, error) {
	var variantErr error
	variant, ok := engine.Builtin(f.variant)
	if !ok {
		variantErr = fmt.Errorf("--variant must be classic, spock or mug, not %q", f.variant)
	}

	var rounds, firstTo *int
	if given("rounds") {
		rounds = &f.rounds
	}
	if given("first-to") {
		firstTo = &f.firstTo
	}
	format, formatErr := engine.NewFormat(rounds, firstTo)
	switch {
	case errors.Is(formatErr, engine.ErrTwoFormats):
		formatErr = fmt.Errorf("--rounds and --first-to: %w", formatErr)
	case errors.Is(formatErr, engine.ErrRounds):
		formatErr = fmt.Errorf("--rounds %d: %w", f.rounds, formatErr)
	case errors.Is(formatErr, engine.ErrFirstTo):
		formatErr = fmt.Errorf("--first-to %d: %w", f.firstTo, formatErr)
	}

	typos, typosErr := eitherOf("--typos", f.typos, engine.AskAgain, engine.OneChance)
	difficulty, difficultyErr := eitherOf("--difficulty", f.difficulty, opponent.Random, opponent.Learning)
	return terminal.Options{Variant: variant, Format: format, Typos: typos, Difficulty: difficulty},
		errors.Join(variantErr, formatErr, typosErr, difficultyErr)
}

func eitherOf[T ~string](flag, value string, a, b T) (T, error) {
	if choice := T(engine.Fold(value)); choice == a || choice == b {
		return choice, nil
	}
	return "", fmt.Errorf("%s must be %s or %s, not %q", flag, a, b, value)
}
