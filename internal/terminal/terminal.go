// Package terminal is the game against the computer, played over standard
// input and output.
package terminal

import (
	"errors"
	"io"
	"math/rand/v2"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
)

const player = engine.First

var names = []string{player: "Player", engine.Computer: "Computer"}

// Options are the settings of every match in a sitting.
type Options struct {
	Variant    *engine.Variant
	Format     engine.Format
	Typos      engine.Typos
	Difficulty opponent.Difficulty
}

// Play runs matches until the player has had enough or the input ends. It
// fails only if in cannot be read or out cannot be written.
func Play(in io.Reader, out io.Writer, rng *rand.Rand, o Options) error {
	g := game{Options: o, console: newConsole(in, out), rng: rng}
	if o.Difficulty == opponent.Learning {
		g.learner = opponent.New(o.Variant)
	}
	if err := g.run(); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	g.say("Thanks for playing. Goodbye!")
	return g.out.Flush()
}

type game struct {
	Options
	console
	rng     *rand.Rand
	learner *opponent.Learner // nil while the computer picks at random
}

func (g game) run() error {
	g.welcome()
	if err := g.offerInstructions(); err != nil {
		return err
	}
	for {
		if err := g.playMatch(); err != nil {
			return err
		}
		answer, err := g.ask("Play again? (y/n)")
		if err != nil || !isYes(answer) {
			return err
		}
	}
}

func (g game) offerInstructions() error {
	for {
		answer, err := g.ask("Would you like the instructions? (y/n)")
		switch {
		case err != nil || isNo(answer):
			return err
		case isYes(answer):
			g.instruct()
			return nil
		}
		g.say("Please answer yes or no.")
	}
}

func isYes(answer string) bool {
	answer = engine.Fold(answer)
	return answer == "y" || answer == "yes"
}

func isNo(answer string) bool {
	answer = engine.Fold(answer)
	return answer == "n" || answer == "no"
}

func (g game) playMatch() error {
	m := engine.NewMatch(g.Variant, engine.Solo, g.Format, g.Typos)
	for !m.Over() {
		var err error
		if m, err = g.playRound(m); err != nil {
			return err
		}
		round, _ := m.LastRound()
		g.showRound(m.Board, round)
		if g.learner != nil {
			g.learner.Observe(round[engine.Computer], round[player])
		}
	}
	g.showEnd(m.Board)
	return nil
}

// playRound has the computer pick first, so it cannot have seen the player's move.
func (g game) playRound(m engine.Match) (engine.Match, error) {
	m, err := m.Pick(engine.Computer, m.Round(), g.computerMove())
	if err != nil {
		return m, err
	}
	g.say("%s\n%s", g.Format.Heading(m.Round()), g.Variant.Choices())
	for {
		text, err := g.ask("Your move:")
		if err != nil {
			return m, err
		}
		var typed engine.Typed
		if m, typed, err = m.Type(player, text, g.rng); err != nil {
			return m, err
		}
		if typed.Typo != nil {
			g.showTypo(typed)
		}
		if typed.Move != engine.NoMove {
			return m, nil
		}
	}
}

func (g game) computerMove() engine.Move {
	if g.learner != nil {
		return g.learner.Choose(g.rng)
	}
	return g.Variant.RandomMove(g.rng)
}
