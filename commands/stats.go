package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/chart"
	"rpsbot/internal/games"
)

const movesCharted = 6

var statsCommand = subcommand{
	path:    "rps stats",
	about:   "A player's record, rating and habits",
	options: []*option{userOption("player", "Whose (default: yours)")},
	handle:  (*Handlers).stats,
}

func (h *Handlers) stats(ctx context.Context, r request) (Reply, error) {
	player, bot := r.user("player")
	if bot {
		return Reply{}, refusal("I keep no records of bots. Choose a person, or leave out `player` to see your own.")
	}
	if player.Nobody() {
		player = r.Person
	}
	s, err := h.games.Stats(ctx, r.Caller, player.ID)
	if err != nil {
		return Reply{}, err
	}
	who := nameOf(player, fullName)
	e := &embed{Title: "Stats · " + who.label, Color: blurple}
	card := Card{Embed: e}
	if len(s.Moves) == 0 && s.Titles == 0 {
		e.Description = who.text + " hasn't finished a game here yet. There's no time like the present: `/rps start`."
		return Reply{Kind: Public, Card: card}, nil
	}
	drawStats(e, who, s)
	if len(s.Moves) > 0 {
		bars, key := moveMix(s.Record)
		if key != "" {
			addField(e, "Chart key", key)
		}
		e.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + PictureName}
		if card.Picture, err = chart.Career(s.Ratings, bars); err != nil {
			return Reply{}, err
		}
	}
	return Reply{Kind: Public, Card: card}, nil
}

func drawStats(e *embed, who name, s games.Stats) {
	if !s.Rung.Nobody() {
		addField(e, "Rating", fmt.Sprintf("%s %d · number %d in this server", who.text, s.Rung.Points, s.Rung.Place))
	}
	addField(e, "Against people", run(s.People))
	addField(e, "Against the computer", run(s.Computer))
	if favourites := s.Favourites(); len(favourites) > 0 {
		most := s.Moves[favourites[0]]
		favourites = slices.DeleteFunc(favourites, func(move string) bool { return s.Moves[move] < most })
		addColumn(e, "Favourite move", escape(strings.Join(favourites[:min(len(favourites), movesCharted)], " or "))+" · "+engine.Count(most, "time"))
	}
	if s.Titles > 0 {
		addColumn(e, "Titles", "🏆 "+engine.Count(s.Titles, "tournament"))
	}
	if !s.Rival.Nobody() {
		addField(e, "Chief rival", tally(s.Rival.Tally)+" against "+nameOf(s.Rival.Person, fullName).text)
	}
}

func run(r engine.Run) string {
	if r.Played() == 0 {
		return "No matches yet"
	}
	return fmt.Sprintf("%s\nWinning streak %d · best %d", tally(r.Tally), r.Streak, r.BestStreak)
}

// moveMix returns the chart's bars. The chart's font cannot draw every script,
// so a move from house rules gets a letter, which the key explains.
func moveMix(record engine.Record) (bars []chart.Bar, key string) {
	total := 0
	for _, times := range record.Moves {
		total += times
	}
	var keys []string
	favourites := record.Favourites()
	for _, move := range favourites[:min(len(favourites), movesCharted)] {
		label := move
		if !builtinMove(move) {
			label = string(rune('A' + len(keys)))
			keys = append(keys, label+" = "+escape(move))
		}
		bars = append(bars, chart.Bar{Label: label, Share: float64(record.Moves[move]) / float64(total)})
	}
	return bars, strings.Join(keys, " · ")
}

func builtinMove(name string) bool {
	return slices.ContainsFunc(engine.Builtins(), func(v *engine.Variant) bool {
		return slices.ContainsFunc(v.Moves, func(s engine.Sign) bool { return s.Name == name })
	})
}
