package commands

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Permissions is the least that the bot needs in a server: to post and edit
// cards, in threads too, and to attach charts.
const Permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles | discordgo.PermissionSendMessagesInThreads

// Definition is a top-level command, with two fields that discordgo lacks.
type Definition struct {
	*discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types"`
	Contexts         []int `json:"contexts"`
}

// Discord's numbers for whom an app is installed to, and where it is used.
const (
	installedToServer = 0
	installedToUser   = 1

	inServer  = 0
	inBotDM   = 1
	inOtherDM = 2
)

type option = discordgo.ApplicationCommandOption

// subcommand keeps what Discord is told next to what the bot does.
type subcommand struct {
	path    string // as typed, without the slash
	about   string
	options []*option
	handle  handler
	suggest handler // for the one option that autocompletes
}

var (
	playerCommands = []subcommand{
		startCommand, pickCommand, scoreCommand, quitCommand, partyCommand, tournamentCommand,
		leaderboardCommand, statsCommand, rulesCommand, helpCommand, forgetCommand,
	}
	variantCommands = []subcommand{addVariantCommand, editVariantCommand, removeVariantCommand}
	adminCommands   = []subcommand{resetCommand}

	subcommands = byPath(playerCommands, variantCommands, adminCommands)
)

func byPath(lists ...[]subcommand) map[string]subcommand {
	paths := map[string]subcommand{}
	for _, list := range lists {
		for _, s := range list {
			paths[s.path] = s
		}
	}
	return paths
}

// Definitions returns the commands to register.
func Definitions() []Definition {
	return []Definition{{
		ApplicationCommand: &discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: "rps", Description: "Play Rock-Paper-Scissors",
			Options: define(playerCommands),
		},
		IntegrationTypes: []int{installedToServer, installedToUser},
		Contexts:         []int{inServer, inBotDM, inOtherDM},
	}, {
		ApplicationCommand: &discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: "rps-admin", Description: "Manage Rock-Paper-Scissors in this server",
			DefaultMemberPermissions: new(int64(discordgo.PermissionManageServer)),
			Options: append(define(adminCommands), &option{
				Type: discordgo.ApplicationCommandOptionSubCommandGroup, Name: "variant",
				Description: "This server's house rules", Options: define(variantCommands),
			}),
		},
		IntegrationTypes: []int{installedToServer},
		Contexts:         []int{inServer},
	}}
}

func define(list []subcommand) []*option {
	options := make([]*option, len(list))
	for i, s := range list {
		options[i] = &option{
			Type: discordgo.ApplicationCommandOptionSubCommand,
			Name: s.path[strings.LastIndex(s.path, " ")+1:], Description: s.about, Options: s.options,
		}
	}
	return options
}

func numberOption(name, about string, most int) *option {
	return &option{
		Type: discordgo.ApplicationCommandOptionInteger, Name: name, Description: about,
		MinValue: new(1.0), MaxValue: float64(most),
	}
}

func choiceOption[T ~string](name, about string, choices ...T) *option {
	o := &option{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: about}
	for _, choice := range choices {
		o.Choices = append(o.Choices, &discordgo.ApplicationCommandOptionChoice{Name: string(choice), Value: string(choice)})
	}
	return o
}

func suggestedOption(name, about string, required bool) *option {
	return &option{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: about, Required: required, Autocomplete: true}
}

func userOption(name, about string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionUser, Name: name, Description: about}
}
