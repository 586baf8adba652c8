package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

func tournamentCard(t store.Tournament) Card {
	e := &embed{Title: fmt.Sprintf("Tournament · %s · First to %d", plain(t.Variant.Name), t.FirstTo), Color: grey}
	card := Card{Embed: e, Live: live(t.Game, true)}
	cancel := button("Cancel", discordgo.DangerButton, cancelBracket, t.ID)
	switch t.Phase {
	case store.Lobby:
		drawLobby(e, t)
		card.Buttons = [][]discordgo.Button{
			{button("Join", discordgo.PrimaryButton, joinLobby, t.ID), button("Leave", discordgo.SecondaryButton, leaveLobby, t.ID)},
			{button("Start", discordgo.SuccessButton, startBracket, t.ID), cancel},
		}
	case store.Underway:
		e.Color, e.Description = blurple, "Each match gets its own card as soon as both players are known."
		card.Buttons = [][]discordgo.Button{{cancel}}
	case store.Decided:
		if champion := t.Bracket[engine.Final]; champion == engine.Nobody || t.Players[champion].Nobody() {
			e.Description = "Nobody was left, so there is no champion."
		} else {
			e.Color, e.Description = gold, "🏆 We have a champion!"
			addField(e, "Champion", names(t.Players, fullName)[champion].text)
		}
	case store.Cancelled:
		e.Description = "The tournament was cancelled."
	case store.Lapsed:
		e.Description = "Nobody started the tournament in time, so the lobby expired."
	case store.Silenced:
		e.Description = "I couldn't post its matches in this channel, so the tournament was cancelled. " +
			"I need View Channel, Send Messages and Embed Links, and AutoMod must let the players' names through."
	}
	drawBracket(e, t)
	return card
}

func drawLobby(e *embed, t store.Tournament) {
	e.Color = blurple
	e.Description = fmt.Sprintf("%s is hosting a knockout. Press Join to play!\nThe host presses Start. The lobby closes %s.",
		nameOf(t.Host, fullName).text, countdown(t.Expires))
	entrants := texts(names(slices.DeleteFunc(slices.Clone(t.Players), store.Person.Nobody), listedName))
	title := fmt.Sprintf("Players · %d of %d", len(entrants), engine.MaxEntrants)
	if len(entrants) == 0 {
		entrants = []string{"Nobody yet"}
	}
	addList(e, title, entrants)
}

// drawBracket puts the latest stage first, where a phone shows it without scrolling.
func drawBracket(e *embed, t store.Tournament) {
	if len(t.Bracket) == 0 {
		return
	}
	players := texts(names(t.Players, bracketName))
	for stage := range t.Bracket.Stages() {
		var lines []string
		for slot := engine.Final << stage; slot.Stage() == stage; slot++ {
			if line := boutLine(t, slot, players); line != "" {
				lines = append(lines, line)
			}
		}
		title := stageName(stage)
		addList(e, strings.ToUpper(title[:1])+title[1:], lines)
	}
}

func stageName(stage int) string {
	if early := []string{"final", "semi-finals", "quarter-finals"}; stage < len(early) {
		return early[stage]
	}
	return fmt.Sprintf("round of %d", 2<<stage)
}

// boutLine is one slot of the bracket, or "" while nobody has reached it.
func boutLine(t store.Tournament, slot engine.Slot, players []string) string {
	seats := t.Bracket.Seats(slot)
	high, low := seats[engine.First], seats[engine.Second]
	switch {
	case low < 0:
		return ""
	case high == engine.Undecided:
		return players[low] + " · waiting"
	case high == engine.Nobody && slot.Stage() == t.Bracket.Stages()-1:
		return players[low] + " · bye"
	case high == engine.Nobody:
		return players[low] + " · walkover"
	}
	score := t.Scores[slot]
	winner, loser, seat := players[high], players[low], engine.First
	switch t.Bracket[slot] {
	case engine.Undecided:
		return winner + " vs " + loser
	case engine.Nobody:
		return "~~" + winner + "~~ and ~~" + loser + "~~ out"
	case low:
		winner, loser, seat = loser, winner, engine.Second
	}
	if score == nil {
		return "**" + winner + "** past ~~" + loser + "~~"
	}
	return fmt.Sprintf("**%s** %d–%d %s", winner, score[seat], score[seat.Other()], loser)
}
