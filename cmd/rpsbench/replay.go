package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
)

// folds is how many groups the people are dealt into for cross-validation.
const folds = 5

// spans are the opening stretches of a game that are scored.
var spans = [...]int{10, 30, math.MaxInt}

func replayCommand() *cobra.Command {
	var embedded bool
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Score the learning computer against recorded people",
		Long: `Print the learning computer's net wins per 100 rounds against the people in FILE.
Each person meets weights fitted on other people in FILE.

` + recordingHelp,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			games, err := readRecordings(args[0])
			if err != nil {
				return err
			}
			if embedded {
				return report(cmd.OutOrStdout(), "embedded weights, NOT cross-validated: fair only on people they were not fitted on",
					games, func(int) *opponent.Learner { return opponent.New(classic) })
			}
			if len(games) < 2 {
				return fmt.Errorf("%s: cross-validation needs at least 2 games; --embedded can score one", args[0])
			}
			weights := fitFolds(games)
			return report(cmd.OutOrStdout(), fmt.Sprintf("cross-validated by player in %d folds", len(weights)),
				games, func(game int) *opponent.Learner { return weights[game%folds].New(classic) })
		},
	}
	cmd.Flags().BoolVar(&embedded, "embedded", false, "score the bot's own weights, for a file of people they were not fitted on")
	return cmd
}

// fitFolds returns weights for each fold, fitted on the games outside it.
func fitFolds(games []recording) []*opponent.Weights {
	lessons := study(games)
	weights := make([]*opponent.Weights, min(folds, len(games)))
	for fold := range weights {
		var others []opponent.Lesson
		for game, lesson := range lessons {
			if game%folds != fold {
				others = append(others, lesson)
			}
		}
		weights[fold] = opponent.Fit(others)
	}
	return weights
}

// replay returns what the learner's mix earns, on average, in each round.
func replay(learner *opponent.Learner, rounds []opponent.Round) []float64 {
	earned := make([]float64, len(rounds))
	for i, round := range rounds {
		for move, p := range learner.Mix() {
			if classic.Beats(engine.Move(move), round.Theirs) {
				earned[i] += p
			} else if classic.Beats(round.Theirs, engine.Move(move)) {
				earned[i] -= p
			}
		}
		learner.Observe(round.Own, round.Theirs)
	}
	return earned
}

func report(out io.Writer, method string, games []recording, learnerFor func(game int) *opponent.Learner) error {
	byKind := map[string][len(spans)][]float64{}
	for i, game := range games {
		earned := replay(learnerFor(i), game.rounds)
		scores := byKind[game.kind]
		for s, span := range spans {
			scores[s] = append(scores[s], 100*stat.Mean(earned[:min(span, len(earned))], nil))
		}
		byKind[game.kind] = scores
	}

	lines := []string{
		"Net wins per 100 rounds ± standard error, " + method,
		"kind\tpeople\tfirst 10\tfirst 30\tall",
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		cells := []string{kind, strconv.Itoa(len(byKind[kind][0]))}
		for _, scores := range byKind[kind] {
			cells = append(cells, summary(scores))
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if _, err := fmt.Fprintln(table, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return table.Flush()
}

func summary(scores []float64) string {
	mean, deviation := stat.MeanStdDev(scores, nil)
	if len(scores) == 1 {
		return fmt.Sprintf("%.1f", mean)
	}
	return fmt.Sprintf("%.1f ± %.1f", mean, stat.StdErr(deviation, float64(len(scores))))
}
