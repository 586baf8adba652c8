package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"rpsbot/engine/opponent"
)

func playerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "player",
		Short: "Let a program play the learning computer at classic",
		Long: `Play the learning computer at classic over standard input and output.

The line "new" starts with a stranger. A line of two letters, such as "RP",
reports a finished round: first this program's move, then the person's. Each
line is answered with the probabilities of Rock, Paper and Scissors.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return play(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

// play stops at a bad line: to skip it would leave the other program waiting.
func play(in io.Reader, out io.Writer) error {
	learner := opponent.New(classic)
	lines := bufio.NewScanner(withoutBOM(in))
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		switch moves, err := parseMoves(line); {
		case strings.EqualFold(line, "new"):
			learner = opponent.New(classic)
		case err == nil && len(moves) == 2:
			learner.Observe(moves[0], moves[1])
		default:
			return fmt.Errorf(`line %d: want "new" or two of the letters R, P and S, such as "RP", but got %.20q`, number, line)
		}
		mix := learner.Mix()
		if _, err := fmt.Fprintln(out, mix[0], mix[1], mix[2]); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf(`line %d is too long: want "new" or two letters`, number)
	}
	return lines.Err()
}
