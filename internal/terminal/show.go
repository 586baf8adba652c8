package terminal

import (
	"fmt"

	"rpsbot/engine"
)

func (g game) welcome() {
	g.say("Welcome to Rock-Paper-Scissors!")
	length := engine.Count(g.Format.Rounds, "round")
	if g.Format.FirstTo > 0 {
		length = fmt.Sprintf("First to %d", g.Format.FirstTo)
	}
	g.say("%s · %s", g.Variant.Name, length)
	if g.learner != nil {
		g.say("You are playing the learning computer. It studies your finished rounds.\n")
	} else {
		g.say("You are playing the random computer. It picks every move by chance.\n")
	}
}

func (g game) instruct() {
	g.say("Each round, you and the computer pick a move. The same move is a tie.\n")
	for _, rule := range g.Variant.Rules {
		g.say("  %-29s Winner: %s", rule.Reason, g.Variant.Moves[rule.Winner].Name)
	}
	g.say("")
	if g.Format.FirstTo > 0 {
		g.say("The first to win %s is the grand winner. Ties don't count.", engine.Count(g.Format.FirstTo, "round"))
	} else {
		g.say("A match has %s, ties included. Whoever wins more takes it.", engine.Count(g.Format.Rounds, "round"))
	}
	g.say("Type a move's name, number or emoji, or the first letter or two of its name.")
	if g.Typos == engine.OneChance {
		g.say("A second invalid entry in a round plays a move for you, by chance.")
	}
	g.say("Press Ctrl+C to leave at any time.\n")
}

func (g game) showTypo(typed engine.Typed) {
	g.say("%v", typed.Typo)
	switch {
	case typed.Move != engine.NoMove:
		g.say("That was your second try, so a random move was played for you: %s.", g.Variant.Moves[typed.Move])
	case g.Typos == engine.OneChance:
		g.say("You have one more try in this round.")
	}
}

func (g game) showRound(b engine.Board, round engine.Round) {
	g.say("You picked %s. The computer picked %s.", g.Variant.Moves[round[player]], g.Variant.Moves[round[engine.Computer]])
	reason, upshot := b.Verdict(round, names)
	g.say("%s %s", reason, upshot)
	g.say("Score: %s %d – %d %s · %s\n",
		names[player], b.Score[player], b.Score[engine.Computer], names[engine.Computer], engine.Count(b.Ties(), "tie"))
}

func (g game) showEnd(b engine.Board) {
	switch {
	case b.Outcome(player) == engine.Drawn:
		g.say("The match is a draw.")
	case g.Format.FirstTo > 0:
		g.say("%s is the grand winner!", names[b.Winners[0]])
	default:
		g.say("%s is the winner!", names[b.Winners[0]])
	}
	if g.learner == nil {
		return
	}
	if habit, ok := g.learner.Habit(); ok {
		g.say("The computer noticed a habit. %s", habit)
	}
}
