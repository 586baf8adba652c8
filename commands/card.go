package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

const (
	roundsShown = 5
	// More do not fit a phone.
	roundsPerLine = 3
	movesPerRow   = 4
)

// matchCard draws a match of any mode.
func matchCard(v games.View) Card {
	e := &embed{Title: plain(v.Variant.Name) + " · " + v.Format.Heading(v.Round()), Color: colour(v)}
	card := Card{Embed: e, Buttons: matchButtons(v), Live: live(v.Game, v.Mode != engine.Solo)}
	if v.Mode == engine.Party {
		drawParty(e, v)
		return card
	}
	players := seatNames(v, fullName)
	drawPair(e, v, players)
	card.Content, card.Ping = summons(v, players)
	card.Unposted = v.Unposted()
	return card
}

// edits returns the cards of those shared matches that have been posted.
func edits(views ...games.View) (cards []Card) {
	for _, v := range views {
		if !v.Unposted() {
			cards = append(cards, matchCard(v))
		}
	}
	return cards
}

func seatNames(v games.View, width int) []name {
	players := names(v.Players, width)
	switch {
	case v.Mode == engine.Solo:
		players[engine.Computer] = name{computerName, computerName}
	case v.Open && v.Challenge:
		players[engine.Second] = name{openSeat, openSeat}
	}
	return players
}

// drawPair draws a match for two.
func drawPair(e *embed, v games.View, players []name) {
	last, played := v.LastRound()
	recap, state := history(v), status(v, players)
	if played && v.Mode == engine.Bout {
		recap = "Tournament, " + stageName(v.Slot.Stage()) + "\n" + recap // the summons that said so is gone
	}
	if played && state != "" {
		state += "\n\n*Last round*" // or the picks below would pass for the open round's
	}
	e.Description = strings.TrimSpace(recap + "\n\n" + state)
	for seat, player := range players {
		pick := "—"
		if played {
			pick = moveText(v.Variant, last[seat])
		}
		addColumn(e, player.label, pick)
	}
	first, second := players[engine.First].text, players[engine.Second].text
	if played {
		reason, upshot := v.Verdict(last, texts(players))
		addField(e, "Result", escape(reason)+" "+upshot)
	}
	addField(e, "Score", score(v, players)+" · "+engine.Count(v.Ties(), "tie"))
	if len(v.Rounds) > 0 {
		addWinner(e, v, players)
	}
	if v.Habit != "" {
		addField(e, "Habit", escape(v.Habit))
	}
	if record := v.HeadToHead; record.Played() > 0 {
		addField(e, "Head to head", fmt.Sprintf("%s %d – %d %s · %d drawn", first, record.Won, record.Lost, second, record.Drawn))
	}
	if len(v.Ratings) > 0 {
		addField(e, "Ratings", rated(first, v.Ratings[engine.First])+"\n"+rated(second, v.Ratings[engine.Second]))
	}
	if text := footer(v); text != "" {
		e.Footer = &discordgo.MessageEmbedFooter{Text: text}
	}
}

func score(v games.View, players []name) string {
	return fmt.Sprintf("%s %d – %d %s", players[engine.First].text, v.Score[engine.First], v.Score[engine.Second], players[engine.Second].text)
}

func rated(player string, r store.RatingChange) string {
	return fmt.Sprintf("%s %d (%+d)", player, r.Rating, r.Change)
}

func addWinner(e *embed, v games.View, players []name) {
	if len(v.Winners) == 0 {
		return
	}
	if v.Outcome(v.Winners[0]) == engine.Drawn {
		addField(e, "Winner", drawName)
		return
	}
	addField(e, "Winner", listSeats(players, func(seat engine.Seat) bool { return slices.Contains(v.Winners, seat) }))
}

func listSeats(players []name, wanted func(engine.Seat) bool) string {
	var list []string
	for seat, player := range players {
		if wanted(engine.Seat(seat)) {
			list = append(list, player.text)
		}
	}
	return strings.Join(list, ", ")
}

// history lists the latest rounds: "1. 📄 – 🪨   2. 🪨 – ☕".
func history(v games.View) string {
	sign := func(move engine.Move) string {
		return cmp.Or(v.Variant.Moves[move].Emoji, escape(v.Variant.Moves[move].Name))
	}
	var rounds []string
	for i := max(0, len(v.Rounds)-roundsShown); i < len(v.Rounds); i++ {
		rounds = append(rounds, strconv.Itoa(i+1)+". "+sign(v.Rounds[i][engine.First])+" – "+sign(v.Rounds[i][engine.Second]))
	}
	var lines []string
	for line := range slices.Chunk(rounds, roundsPerLine) {
		// The invisible space keeps Discord from renumbering the lines as a list.
		lines = append(lines, string(zeroWidthSpace)+strings.Join(line, "   "))
	}
	return strings.Join(lines, "\n")
}

func footer(v games.View) string {
	computer := "Random computer"
	if v.Difficulty == opponent.Learning {
		computer = "Learning computer"
	}
	switch {
	case v.Mode == engine.Solo && v.Over() && len(v.Rounds) == 0:
		return computer
	case v.Mode == engine.Solo && v.Over():
		return computer + " · Verify shows that it played fair"
	case v.Mode == engine.Solo:
		return computer + " · its next move is sealed:\n" + v.Seal
	case v.HeadToHead.Played() == 0 || len(v.Ratings) > 0:
		return ""
	case v.Place.Venue != store.Server:
		return "Unrated: only servers that the bot has joined keep ratings"
	case !v.Variant.IsBuiltin():
		return "Unrated: house rules"
	}
	return fmt.Sprintf("Unrated: only a pair's first %d matches in 24 hours count", games.RatedPerDay)
}

// summons calls the players to a card on which no round has been played.
func summons(v games.View, players []name) (content string, ping []string) {
	first, second := v.Players[engine.First], v.Players[engine.Second]
	switch {
	case v.Over() || len(v.Rounds) > 0 || first.Nobody() || second.Nobody():
		return "", nil
	case v.Mode == engine.Bout:
		return fmt.Sprintf("<@%s> and <@%s>, you meet in the %s!", first.ID, second.ID, stageName(v.Slot.Stage())),
			[]string{first.ID, second.ID}
	case !v.Challenge:
		return "", nil
	case v.Ping:
		ping = []string{second.ID}
	}
	return fmt.Sprintf("<@%s>, %s challenges you!", second.ID, players[engine.First].text), ping
}

func colour(v games.View) int {
	switch {
	case !v.Over():
		return blurple
	case len(v.Winners) == 0 || v.Outcome(v.Winners[0]) == engine.Drawn:
		return grey
	case v.Mode != engine.Solo:
		return gold
	case v.Outcome(engine.First) == engine.Won:
		return green
	}
	return red
}

func matchButtons(v games.View) (rows [][]discordgo.Button) {
	var others []discordgo.Button
	switch {
	case !v.Over():
		rows = moveButtons(v)
		others = append(others, button("Rules", discordgo.SecondaryButton, showRules, v.ID))
	case v.Mode != engine.Bout:
		others = append(others, button("Play again", discordgo.SuccessButton, playAgain, v.ID))
	}
	switch {
	case v.Mode == engine.Solo:
		others = append(others, button("Verify", discordgo.SecondaryButton, verify, v.ID))
	case v.Gathering():
		others = append(others, button("Reveal", discordgo.SuccessButton, reveal, v.ID))
	case v.Challenge && !v.Open && !v.Over():
		others = append(others, button("Decline", discordgo.DangerButton, decline, v.ID))
	}
	if len(others) == 0 {
		return rows
	}
	return append(rows, others)
}

// moveButtons spreads the moves evenly over rows: five are 3 + 2.
func moveButtons(v games.View) [][]discordgo.Button {
	buttons := make([]discordgo.Button, len(v.Variant.Moves))
	for move, sign := range v.Variant.Moves {
		buttons[move] = discordgo.Button{
			Label: sign.Name, Style: discordgo.PrimaryButton, CustomID: buttonID{playMove, v.Round(), move, v.ID}.String(),
		}
		if sign.Emoji != "" {
			buttons[move].Emoji = &discordgo.ComponentEmoji{Name: sign.Emoji}
		}
	}
	rows := (len(buttons) + movesPerRow - 1) / movesPerRow
	return slices.Collect(slices.Chunk(buttons, (len(buttons)+rows-1)/rows))
}
