package commands

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// Discord's limits.
const (
	maxContent     = 2000
	maxDescription = 4096
	maxFieldValue  = 1024
	maxEmbed       = 6000
	maxChoices     = 25
)

const (
	blurple = 0x5865f2
	green   = 0x23a55a
	red     = 0xda373c
	gold    = 0xf0b232
	grey    = 0x80848e
)

type embed = discordgo.MessageEmbed

func addField(e *embed, name, value string) {
	e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: name, Value: value})
}

func addColumn(e *embed, name, value string) {
	e.Fields = append(e.Fields, &discordgo.MessageEmbedField{Name: name, Value: value, Inline: true})
}

// addList adds lines as one field or more, as far as the embed has room.
func addList(e *embed, name string, lines []string) {
	const spare = 100 // for a last field that says how much is left out
	for title := name; len(lines) > 0; title = name + ", continued" {
		room := maxEmbed - size(e) - length(title)
		if room < maxFieldValue+spare {
			addField(e, title, fit(lines, min(room, maxFieldValue)))
			return
		}
		n := fitting(lines, maxFieldValue)
		addField(e, title, strings.Join(lines[:n], "\n"))
		lines = lines[n:]
	}
}

func size(e *embed) int {
	total := length(e.Title) + length(e.Description)
	if e.Footer != nil {
		total += length(e.Footer.Text)
	}
	for _, field := range e.Fields {
		total += length(field.Name) + length(field.Value)
	}
	return total
}

// fitting returns how many of the first lines fit in room.
func fitting(lines []string, room int) int {
	for n, line := range lines {
		if room -= length(line) + 1; room < 0 {
			return n
		}
	}
	return len(lines)
}

// fit joins as many lines as fit in room, and counts the rest.
func fit(lines []string, room int) string {
	if fitting(lines, room) == len(lines) {
		return strings.Join(lines, "\n")
	}
	const note = "…and %d more"
	n := fitting(lines, room-len(note))
	return strings.Join(append(lines[:n:n], fmt.Sprintf(note, len(lines)-n)), "\n")
}

func live(game store.Game, shared bool) Live {
	return Live{
		Game: game.ID, Version: game.Version, Shared: shared,
		Channel: game.Place.Channel, Message: game.Message, TokenOnly: game.Place.Venue == store.Guest,
	}
}

// countdown is drawn by Discord as "in 2 minutes", and needs no edits.
func countdown(deadline time.Time) string {
	return "<t:" + strconv.FormatInt(deadline.Unix(), 10) + ":R>"
}

func tally(t engine.Tally) string {
	return fmt.Sprintf("%d won · %d lost · %d drawn", t.Won, t.Lost, t.Drawn)
}

// moveText is a move for markdown: "🪨 Rock".
func moveText(v *engine.Variant, move engine.Move) string {
	return engine.Sign{Name: escape(v.Moves[move].Name), Emoji: v.Moves[move].Emoji}.String()
}

// link returns a markdown link to a shared game's card, or just the words if
// its message is not known.
func (r request) link(words string, game store.Game) string {
	if game.Message == "" {
		return words
	}
	return fmt.Sprintf("[%s](https://discord.com/channels/%s/%s/%s)", words, cmp.Or(r.server, "@me"), game.Place.Channel, game.Message)
}
