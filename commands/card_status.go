package commands

import (
	"fmt"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

// status says what a match for two is waiting for, or how it ended.
func status(v games.View, players []name) string {
	switch {
	case v.Over():
		return ending(v, players)
	case v.Mode == engine.Solo && len(v.Rounds) == 0:
		return "Welcome, " + players[engine.First].text + "! Press a move to play."
	case v.Mode == engine.Solo:
		return ""
	case v.Challenge && v.Open:
		return readiness(v, players, engine.First) + "\nAnyone may take the open seat by pressing a move. The challenge expires " + countdown(v.Deadline) + "."
	case v.Challenge:
		return readiness(v, players, engine.First) + "\n" + players[engine.Second].text +
			" accepts by pressing a move. The challenge expires " + countdown(v.Deadline) + "."
	}
	return readiness(v, players, engine.First) + "\n" + readiness(v, players, engine.Second) + "\nTime runs out " + countdown(v.Deadline) + "."
}

func readiness(v games.View, players []name, seat engine.Seat) string {
	if v.Picked[seat] {
		return "✅ " + players[seat].text + " has picked."
	}
	return "⏳ " + players[seat].text + " is choosing."
}

// ending says why a match for two is over, and what that comes to.
func ending(v games.View, players []name) string {
	if v.Challenge {
		return unanswered(v, players)
	}
	text := cause(v, players) + consequence(v, players)
	if v.Slot == engine.Final && v.Ending != engine.Abandoned && len(v.Winners) > 0 {
		text += " That was the final, so " + players[v.Winners[0]].text + " takes the title."
	}
	return text
}

func unanswered(v games.View, players []name) string {
	switch v.Ending {
	case engine.Declined:
		return players[engine.Second].text + " declined the challenge. No result."
	case engine.TimedOut:
		return "The challenge expired. No result."
	}
	return players[engine.First].text + " withdrew the challenge. No result."
}

func cause(v games.View, players []name) string {
	switch {
	case v.Ending == engine.Forfeited:
		return players[v.Left[0]].text + " quit. "
	case v.Ending == engine.TimedOut && len(v.Left) > 0:
		return players[v.Left[0]].text + " ran out of time. "
	case v.Ending == engine.TimedOut:
		return "Neither picked in time. "
	case v.Ending == engine.Abandoned:
		return "The tournament was called off. "
	case v.Format.FirstTo > 0 && max(v.Score[engine.First], v.Score[engine.Second]) < v.Format.FirstTo:
		return fmt.Sprintf("After %d rounds, the score decides. ", v.Format.Rounds)
	}
	return ""
}

func consequence(v games.View, players []name) string {
	advances := v.Mode == engine.Bout && v.Ending != engine.Abandoned
	if len(v.Winners) == 0 {
		if advances {
			return "Both are out."
		}
		return "No result."
	}
	seat := v.Winners[0]
	switch winner := players[seat].text; {
	case len(v.Rounds) == 0:
		return winner + " goes through on a walkover."
	case v.Outcome(seat) == engine.Drawn && advances:
		return "It's level, so " + winner + " goes through as the higher seed."
	case v.Outcome(seat) == engine.Drawn:
		return "The match is a draw."
	case len(v.Left) > 0 && v.Left[0] == seat:
		return "🏆 " + winner + " could no longer be caught, and wins the match."
	case v.Ending == engine.PlayedOut && v.Format.FirstTo > 0 && !advances:
		return "🏆 " + winner + " is the grand winner!"
	default:
		return "🏆 " + winner + " wins the match!"
	}
}

// farewell tells a player what the solo game that they left counts as.
func farewell(v games.View) string {
	at := fmt.Sprintf("at %d – %d", v.Score[engine.First], v.Score[engine.Computer])
	switch v.Outcome(engine.First) {
	case engine.Won:
		return at + ". That counts as a win, as you could no longer be caught."
	case engine.Lost:
		return at + ". That counts as a loss, as you were behind."
	}
	return at + ", with no result."
}
