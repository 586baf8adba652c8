// Plainbot is the baseline of rpsbench load: the least that a discordgo bot
// can do for a press. It keeps the library's defaults, and its games in memory.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

var (
	moves = []string{"Rock", "Paper", "Scissors"}
	// reasons[i] says why moves[i] wins.
	reasons = []string{"Rock crushes Scissors", "Paper covers Rock", "Scissors cut Paper"}
)

var command = &discordgo.ApplicationCommand{
	Name: "rps", Description: "Rock-Paper-Scissors",
	Options: []*discordgo.ApplicationCommandOption{{
		Type: discordgo.ApplicationCommandOptionSubCommand, Name: "start", Description: "Play the computer",
		Options: []*discordgo.ApplicationCommandOption{{
			Type: discordgo.ApplicationCommandOptionInteger, Name: "rounds", Description: "Rounds to play", Required: true,
		}},
	}},
}

func main() {
	api := os.Getenv("DISCORD_API_URL") + "/"
	if !strings.HasPrefix(api, "http://127.0.0.1:") {
		log.Fatal("plainbot runs only under rpsbench load")
	}
	discordgo.EndpointAPI, discordgo.EndpointGateway, discordgo.EndpointApplications = api, api+"gateway", api+"applications"

	session, err := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN"))
	if err != nil {
		log.Fatal(err)
	}
	b := &bot{games: map[string]*game{}}
	session.AddHandler(b.handle)
	if err := session.Open(); err != nil {
		log.Fatal(err)
	}
	if _, err := session.ApplicationCommandBulkOverwrite(session.State.User.ID, "", []*discordgo.ApplicationCommand{command}); err != nil {
		log.Fatal(err)
	}
	select {}
}

type bot struct {
	mu    sync.Mutex
	games map[string]*game
}

type game struct {
	player                  string
	rounds, won, lost, tied int
}

func (b *bot) handle(s *discordgo.Session, i *discordgo.InteractionCreate) {
	answer := b.press
	if i.Type == discordgo.InteractionApplicationCommand {
		answer = b.start
	}
	if err := s.InteractionRespond(i.Interaction, answer(i.Interaction)); err != nil {
		log.Print(err)
	}
}

func (b *bot) start(i *discordgo.Interaction) *discordgo.InteractionResponse {
	rounds := int(i.ApplicationCommandData().Options[0].Options[0].IntValue())
	b.mu.Lock()
	defer b.mu.Unlock()
	b.games[i.ID] = &game{player: i.Member.User.ID, rounds: rounds}
	return card(discordgo.InteractionResponseChannelMessageWithSource, buttons(i.ID),
		&discordgo.MessageEmbed{Title: "Rock-Paper-Scissors", Description: fmt.Sprintf("%d rounds. Pick a move.", rounds)})
}

func (b *bot) press(i *discordgo.Interaction) *discordgo.InteractionResponse {
	id, move, _ := strings.Cut(i.MessageComponentData().CustomID, ":")
	b.mu.Lock()
	defer b.mu.Unlock()
	g, pick, computer := b.games[id], slices.Index(moves, move), rand.N(len(moves))
	if g == nil || g.player != i.Member.User.ID || pick < 0 {
		return &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseChannelMessageWithSource,
			Data: &discordgo.InteractionResponseData{Content: "That is not your game.", Flags: discordgo.MessageFlagsEphemeral},
		}
	}
	reason := g.settle(pick, computer)
	played, rows := g.won+g.lost+g.tied, buttons(id)
	if played == g.rounds {
		delete(b.games, id)
		rows = rows[:0]
	}
	return card(discordgo.InteractionResponseUpdateMessage, rows, &discordgo.MessageEmbed{
		Title: fmt.Sprintf("Round %d of %d", played, g.rounds), Description: reason,
		Fields: []*discordgo.MessageEmbedField{
			{Name: "You", Value: moves[pick], Inline: true},
			{Name: "Computer", Value: moves[computer], Inline: true},
			{Name: "Totals", Value: fmt.Sprintf("%d won, %d lost, %d tied", g.won, g.lost, g.tied)},
		},
	})
}

func (g *game) settle(pick, computer int) (reason string) {
	switch pick {
	case computer:
		g.tied++
		return "Same move. It is a tie."
	case (computer + 1) % len(moves):
		g.won++
		return reasons[pick] + ". You win the round."
	}
	g.lost++
	return reasons[computer] + ". The computer wins the round."
}

func buttons(id string) []discordgo.MessageComponent {
	var row discordgo.ActionsRow
	for _, move := range moves {
		row.Components = append(row.Components, discordgo.Button{Label: move, CustomID: id + ":" + move})
	}
	return []discordgo.MessageComponent{row}
}

func card(kind discordgo.InteractionResponseType, rows []discordgo.MessageComponent, e *discordgo.MessageEmbed) *discordgo.InteractionResponse {
	return &discordgo.InteractionResponse{
		Type: kind,
		Data: &discordgo.InteractionResponseData{Embeds: []*discordgo.MessageEmbed{e}, Components: rows},
	}
}
