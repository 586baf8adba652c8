package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/internal/store"
)

var periods = []string{"all", "month"}

var leaderboardCommand = subcommand{
	path:    "rps leaderboard",
	about:   "This server's best duellists",
	options: []*option{choiceOption("period", "Ratings of all time (default), or rating gained this month", periods...)},
	handle:  (*Handlers).leaderboard,
}

func (h *Handlers) leaderboard(ctx context.Context, r request) (Reply, error) {
	return h.leaderboardPage(ctx, r, Public, slices.Index(periods, choice(r, "period", periods...)), 0)
}

// turnPage gives anyone but the member who asked a copy of their own.
func (h *Handlers) turnPage(ctx context.Context, r request) (Reply, error) {
	kind := Private
	if r.button.subject == r.ID {
		kind = Update
	}
	return h.leaderboardPage(ctx, r, kind, r.button.choice, r.button.number)
}

func (h *Handlers) leaderboardPage(ctx context.Context, r request, kind Kind, period, page int) (Reply, error) {
	if err := r.inServer("Ratings are kept"); err != nil {
		return Reply{}, err
	}
	monthly := period > 0
	l, err := h.games.Leaderboard(ctx, r.Caller, monthly, page)
	if err != nil {
		return Reply{}, err
	}
	e, points := &embed{Title: "Leaderboard · All time", Color: gold}, "%d"
	if monthly {
		e.Title, points = "Leaderboard · Rating gained in "+l.Month.Format("January 2006"), "%+d"
	}
	card := Card{Embed: e}
	if len(l.Rungs) == 0 {
		e.Description = "No rated duels yet. Be the first, with `/rps start opponent:`."
		return Reply{Kind: kind, Card: card}, nil
	}

	line := func(rung store.Rung, player string) string {
		return fmt.Sprintf("%d. %s "+points, rung.Place, player, rung.Points)
	}
	people := make([]store.Person, len(l.Rungs))
	for i, rung := range l.Rungs {
		people[i] = rung.Person
	}
	lines := texts(names(people, fullName))
	for i, rung := range l.Rungs {
		lines[i] = line(rung, lines[i])
	}
	e.Description = strings.Join(lines, "\n")
	if caller := nameOf(r.Person, fullName).text; l.Own.Nobody() {
		addField(e, "Your place", caller+" isn't on it yet. A duel will change that.")
	} else {
		addField(e, "Your place", line(l.Own, caller))
	}

	if l.Page > 0 || l.More {
		turn := func(label string, to int, possible bool) discordgo.Button {
			return discordgo.Button{
				Label: label, Style: discordgo.SecondaryButton, Disabled: !possible,
				CustomID: buttonID{turnPage, to, period, r.ID}.String(),
			}
		}
		card.Buttons = [][]discordgo.Button{{turn("Previous", max(0, l.Page-1), l.Page > 0), turn("Next", l.Page+1, l.More)}}
		e.Footer = &discordgo.MessageEmbedFooter{Text: fmt.Sprintf("Page %d", l.Page+1)}
	}
	return Reply{Kind: kind, Card: card}, nil
}
