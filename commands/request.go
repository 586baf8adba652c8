package commands

import (
	"github.com/bwmarrin/discordgo"

	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

// Interaction is a command, press, form or autocomplete from Discord.
type Interaction struct {
	*discordgo.Interaction
	Whereabouts
}

// Whereabouts are the fields of an interaction that discordgo drops.
type Whereabouts struct {
	Context int `json:"context"`
	// Owners says whose installation of the app is being used.
	Owners struct {
		Server *string `json:"0"`
		User   *string `json:"1"`
	} `json:"authorizing_integration_owners"`
	Channel struct {
		Type discordgo.ChannelType `json:"type"`
	} `json:"channel"`
}

func (i Interaction) place() store.Place {
	place := store.Place{Home: i.ChannelID, Channel: i.ChannelID, ShardKey: games.ShardKey(i.GuildID), Venue: store.BotDM}
	userOnly := i.Owners.Server == nil && i.Owners.User != nil
	switch {
	case i.GuildID != "" && !userOnly:
		place.Venue, place.Home = store.Server, i.GuildID
	case i.GuildID != "" || i.Context == inOtherDM:
		place.Venue = store.Guest
	}
	return place
}

func (i Interaction) user() *discordgo.User {
	if i.Member != nil && i.Member.User != nil {
		return i.Member.User
	}
	return i.User
}

// UserID returns the id of whoever acted, or "".
func (i Interaction) UserID() string {
	if user := i.user(); user != nil {
		return user.ID
	}
	return ""
}

// request is an interaction, decoded.
type request struct {
	games.Caller
	kind   discordgo.InteractionType
	server string // "" in a DM
	app    string
	// What the member and the bot may do in the channel.
	memberMay, botMay int64
	thread            bool

	command  string // "rps start"
	options  []*discordgo.ApplicationCommandInteractionDataOption
	resolved *discordgo.ApplicationCommandInteractionDataResolved

	button  buttonID // of a press or a form
	message string   // that was pressed
	inputs  map[string]string
}

func decode(i Interaction) (r request, _ error) {
	if i.user() == nil {
		return r, errUnknown
	}
	r = request{kind: i.Type, server: i.GuildID, app: i.AppID, botMay: i.AppPermissions}
	r.Person, r.Interaction, r.Place = person(i.user(), i.Member), i.ID, i.place()
	r.thread = (&discordgo.Channel{Type: i.Channel.Type}).IsThread()
	if i.Member != nil {
		r.memberMay = i.Member.Permissions
		r.Admin = r.memberMay&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
	}
	if i.Message != nil {
		r.message = i.Message.ID
	}

	switch data := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		r.command, r.options, r.resolved = data.Name, data.Options, data.Resolved
		for len(r.options) == 1 && r.options[0].Type <= discordgo.ApplicationCommandOptionSubCommandGroup {
			r.command, r.options = r.command+" "+r.options[0].Name, r.options[0].Options
		}
	case discordgo.MessageComponentInteractionData:
		r.button = readButtonID(data.CustomID)
	case discordgo.ModalSubmitInteractionData:
		r.button, r.inputs = readButtonID(data.CustomID), formInputs(data)
	}
	return r, nil
}

func formInputs(data discordgo.ModalSubmitInteractionData) map[string]string {
	inputs := map[string]string{}
	for _, component := range data.Components {
		if row, ok := component.(*discordgo.ActionsRow); ok {
			for _, inner := range row.Components {
				if input, ok := inner.(*discordgo.TextInput); ok {
					inputs[input.CustomID] = input.Value
				}
			}
		}
	}
	return inputs
}
