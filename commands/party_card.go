package commands

import (
	"fmt"
	"slices"
	"strings"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

func drawParty(e *embed, v games.View) {
	players := names(v.Players, partyName)
	e.Title = "Party · " + e.Title
	e.Description = partyStatus(v, players)
	last, played := v.LastRound()
	if !played {
		return
	}
	e.Description = partyPicks(v, last, players) + "\n\n" + e.Description
	addField(e, "Result", fit(partyReasons(v.Variant, last), maxFieldValue))
	addField(e, "Standings", standings(v, players))
	addWinner(e, v, players)
}

func partyStatus(v games.View, players []name) string {
	picked := listSeats(players, func(seat engine.Seat) bool { return v.Picked[seat] })
	if picked != "" {
		picked = "✅ " + picked + "\n"
	}
	switch {
	case v.Gathering():
		host, closes := nameOf(v.Host, partyName).text, countdown(v.Deadline)
		if !v.Host.Nobody() {
			closes += ", or when " + host + " presses Reveal"
		}
		return fmt.Sprintf("%s is throwing a party! Press a move to join. You score a point for each player you beat.\n\n"+
			"%sIt takes %d to %d players. The round closes %s.", host, picked, engine.MinParty, engine.MaxParty, closes)
	case !v.Over():
		awaited := listSeats(players, func(seat engine.Seat) bool { return v.Awaited[seat] })
		if awaited != "" {
			awaited = "⏳ " + awaited + "\n"
		}
		return picked + awaited + "Time runs out " + countdown(v.Deadline) + "."
	case v.Ending == engine.Abandoned:
		return fmt.Sprintf("Fewer than %d players came. No result.", engine.MinParty)
	case v.Ending == engine.TimedOut:
		return "Nobody picked, so the party is over."
	}
	return "🎉 That's the party!"
}

// partyPicks groups a round's players by move, with what each scored.
func partyPicks(v games.View, round engine.Round, players []name) string {
	lines := []string{fmt.Sprintf("**Round %d**", len(v.Rounds))}
	for move := range engine.Move(len(v.Variant.Moves)) {
		if seat := slices.Index(round, move); seat >= 0 {
			lines = append(lines, fmt.Sprintf("%s (+%d): %s", moveText(v.Variant, move), round.Points(v.Variant, engine.Seat(seat)),
				listSeats(players, func(seat engine.Seat) bool { return round[seat] == move })))
		}
	}
	return strings.Join(lines, "\n")
}

func partyReasons(v *engine.Variant, round engine.Round) (reasons []string) {
	for _, rule := range v.Rules {
		if slices.Contains(round, rule.Winner) && slices.Contains(round, rule.Loser) {
			reasons = append(reasons, escape(rule.Reason))
		}
	}
	if len(reasons) == 0 {
		return []string{"Only one move was played, so nobody scores."}
	}
	return reasons
}

func standings(v games.View, players []name) string {
	seats := make([]engine.Seat, v.Seats())
	for i := range seats {
		seats[i] = engine.Seat(i)
	}
	slices.SortStableFunc(seats, func(a, b engine.Seat) int { return v.Score[b] - v.Score[a] })
	// Those who left cannot win, so they come last.
	var stayed, left []string
	for _, seat := range seats {
		line := players[seat].text + " · " + engine.Count(v.Score[seat], "point")
		if slices.Contains(v.Left, seat) {
			left = append(left, line+" · left")
		} else {
			stayed = append(stayed, line)
		}
	}
	return fit(append(stayed, left...), maxFieldValue)
}
