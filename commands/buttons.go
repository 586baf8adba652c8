package commands

import (
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// action is what a button or form does. Cards outlive releases, so the values are fixed.
type action string

const (
	playMove      action = "move"
	showRules     action = "rules"
	verify        action = "verify"
	playAgain     action = "again"
	decline       action = "decline"
	reveal        action = "reveal"
	joinLobby     action = "join"
	leaveLobby    action = "leave"
	startBracket  action = "start"
	cancelBracket action = "cancel"
	cancelRemote  action = "scrap" // from a private message, not the tournament's card
	turnPage      action = "page"
	confirmForget action = "forget"
	confirmReset  action = "reset"
	dismiss       action = "dismiss"
	saveVariant   action = "variant"
	fixVariant    action = "fix"
)

var actions = map[action]handler{
	playMove:      (*Handlers).press,
	showRules:     (*Handlers).matchRules,
	verify:        (*Handlers).verify,
	playAgain:     (*Handlers).playAgain,
	decline:       (*Handlers).decline,
	reveal:        (*Handlers).reveal,
	joinLobby:     (*Handlers).joinLobby,
	leaveLobby:    (*Handlers).leaveLobby,
	startBracket:  (*Handlers).startBracket,
	cancelBracket: (*Handlers).cancelBracket,
	cancelRemote:  (*Handlers).cancelRemote,
	turnPage:      (*Handlers).turnPage,
	confirmForget: (*Handlers).confirmForget,
	confirmReset:  forAdmins((*Handlers).confirmReset),
	dismiss:       (*Handlers).dismiss,
	saveVariant:   forAdmins((*Handlers).saveVariant),
	fixVariant:    forAdmins((*Handlers).fixVariant),
}

// buttonID is what a button tells the bot: "move:2:0:1234" is move 0 in round
// 2 of match 1234. The subject comes last, so it may hold a colon.
type buttonID struct {
	action  action
	number  int // a round or a page
	choice  int // a move or a period
	subject string
}

func (b buttonID) String() string {
	return string(b.action) + ":" + strconv.Itoa(b.number) + ":" + strconv.Itoa(b.choice) + ":" + b.subject
}

// readButtonID returns the zero buttonID for text that String did not write.
func readButtonID(text string) buttonID {
	parts := strings.SplitN(text, ":", 4)
	if len(parts) != 4 {
		return buttonID{}
	}
	number, badNumber := strconv.ParseUint(parts[1], 10, 16)
	choice, badChoice := strconv.ParseUint(parts[2], 10, 16)
	if badNumber != nil || badChoice != nil {
		return buttonID{}
	}
	return buttonID{action(parts[0]), int(number), int(choice), parts[3]}
}

func button(label string, style discordgo.ButtonStyle, do action, subject string) discordgo.Button {
	return discordgo.Button{Label: label, Style: style, CustomID: buttonID{action: do, subject: subject}.String()}
}
