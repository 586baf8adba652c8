package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/text/unicode/bidi"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// How long a name may be, by how many share its card.
const (
	fullName    = 64 // any of Discord's 32 characters may be an emoji
	listedName  = 32
	partyName   = 20
	bracketName = 15
)

const (
	computerName = "Computer"
	formerPlayer = "Former player"
	openSeat     = "Open seat"
	drawName     = "Draw"
)

// fixedNames are the cards' own words, folded, which no player may pass for.
var fixedNames = strings.Split("computer,former player,open seat,draw,result,score,winner,champion,"+
	"standings,ratings,head to head,habit,nobody", ",")

// name is a player's name, ready for both kinds of place on a card.
type name struct {
	label string // for titles and field names
	text  string // for markdown
}

// names returns the players' names by seat, no two alike.
func names(players []store.Person, width int) []name {
	all := make([]name, len(players))
	taken := make([]string, 0, len(players))
	for seat, p := range players {
		if p.Nobody() {
			all[seat] = name{formerPlayer, formerPlayer}
			continue
		}
		short := shorten(p.Name, width)
		folded, suffix := engine.Fold(short), ""
		if slices.Contains(fixedNames, strings.Trim(folded, "*_~`|\\ ")) {
			suffix = " (player)"
		}
		for n := 2; slices.Contains(taken, folded+suffix); n++ {
			suffix = fmt.Sprintf(" (%d)", n)
		}
		taken = append(taken, folded+suffix)
		all[seat] = name{isolate(plain(short)) + suffix, isolate(escape(short)) + suffix}
	}
	return all
}

func nameOf(p store.Person, width int) name { return names([]store.Person{p}, width)[0] }

func texts(all []name) []string {
	list := make([]string, len(all))
	for i, n := range all {
		list[i] = n.text
	}
	return list
}

// shorten clips a name so that even escaped it is at most half as long again,
// which is what the cards' sizes count on.
func shorten(text string, width int) string {
	short := clip(text, width)
	for most := width; length(escape(short)) > width*3/2; most-- {
		short = clip(text, most)
	}
	return short
}

// isolate keeps a name in a right-to-left script from turning round the
// score beside it.
func isolate(text string) string {
	rightToLeft := strings.ContainsFunc(text, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	})
	if rightToLeft {
		return "\u2068" + text + "\u2069"
	}
	return text
}

// person names a user as the channel sees them, passing over invisible names.
func person(user *discordgo.User, member *discordgo.Member) store.Person {
	names := []string{"", user.GlobalName, user.Username}
	if member != nil {
		names[0] = member.Nick
	}
	for _, name := range names {
		if name = tidy(name); name != "" {
			return store.Person{ID: user.ID, Name: name}
		}
	}
	return store.Person{ID: user.ID, Name: "Player"}
}
