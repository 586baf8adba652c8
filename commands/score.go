package commands

import (
	"context"
	"fmt"
	"strings"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

var scoreCommand = subcommand{
	path:   "rps score",
	about:  "This channel's running matches and totals",
	handle: (*Handlers).score,
}

func (h *Handlers) score(ctx context.Context, r request) (Reply, error) {
	s, err := h.games.Score(ctx, r.Caller)
	if err != nil {
		return Reply{}, err
	}
	if s.Solo == nil {
		e := &embed{Title: "Score in this channel", Color: blurple, Description: scoreboard(r, s, maxDescription)}
		return Reply{Kind: Public, Card: Card{Embed: e}}, nil
	}
	card := matchCard(*s.Solo)
	card.Content = scoreboard(r, s, maxContent)
	return Reply{Kind: Public, Card: card}, nil
}

func scoreboard(r request, s games.Score, room int) string {
	people := make([]store.Person, len(s.Totals))
	for i, total := range s.Totals {
		people[i] = total.Person
	}
	lines := []string{"**Totals**"}
	for i, player := range texts(names(people, listedName)) {
		lines = append(lines, player+" "+tally(s.Totals[i].Tally))
	}
	totals := strings.Join(lines, "\n")

	running := []string{"**Running now**"}
	if t := s.Tournament; t != nil {
		running = append(running, r.link("Tournament", t.Game)+" · "+engine.Count(len(t.Players), "player"))
	}
	for _, v := range s.Running {
		running = append(running, summary(r, v))
	}
	const more = "…and more"
	if n := fitting(running, room-length(totals)-len(more)-2); n < len(running) || s.More {
		running = append(running[:n], more)
	}
	switch {
	case len(running) > 1:
		return strings.Join(running, "\n") + "\n\n" + totals
	case s.Solo == nil:
		return "No match is running. Start one with `/rps start`.\n\n" + totals
	}
	return totals
}

// summary is a running match in one line.
func summary(r request, v games.View) string {
	line := fmt.Sprint("Party of ", v.Seats())
	if v.Mode != engine.Party {
		line = score(v, seatNames(v, listedName))
	}
	// Only the bot's own words go inside a link.
	return line + " · " + escape(v.Variant.Name) + " · " + r.link(fmt.Sprint("Round ", v.Round()), v.Game)
}
