package commands

import (
	"context"
	"strings"
)

var helpCommand = subcommand{
	path:   "rps help",
	about:  "What I can do, with examples",
	handle: (*Handlers).help,
}

func (h *Handlers) help(context.Context, request) (Reply, error) {
	e := &embed{Title: "Rock-Paper-Scissors", Color: blurple, Description: "Type `/rps start` and press a move. That's all it takes."}
	section := func(title string, lines ...string) { addField(e, title, strings.Join(lines, "\n")) }
	section("Play the computer",
		"`/rps start variant:mug rounds:3`",
		"`/rps start variant:spock first_to:5`",
		"`/rps start difficulty:learning`")
	section("Play people",
		"`/rps start opponent:@friend`",
		"`/rps start open:true` lets anyone accept",
		"`/rps party` for a crowd",
		"`/rps tournament` for a knockout")
	section("During a game",
		"`/rps pick move:rock` types a move",
		"`/rps score` finds your game",
		"`/rps rules` says what beats what",
		"`/rps quit` leaves")
	section("Records",
		"`/rps stats` and `/rps leaderboard`",
		"`/rps forget` erases all I know of you")
	section("For admins",
		"`/rps-admin variant add` makes house rules",
		"`/rps-admin reset` clears records")
	if h.links.Privacy != "" {
		section("Privacy policy", h.links.Privacy)
	}
	if h.links.Support != "" {
		section("Support", h.links.Support)
	}
	return Reply{Kind: Private, Card: Card{Embed: e}}, nil
}
