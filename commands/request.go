package commands

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

// Interaction is a command, press, form or autocomplete from Discord.
type Interaction struct {
	*discordgo.Interaction
	// Raw is the event's data, for the fields that discordgo drops. Both hold
	// only the fields that package bot lets through.
	Raw json.RawMessage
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

func decode(i Interaction) (r request, err error) {
	if i.user() == nil {
		return r, errUnknown
	}
	r = request{kind: i.Type, server: i.GuildID, app: i.AppID, botMay: i.AppPermissions}
	r.Person, r.Interaction, r.Place.Channel = person(i.user(), i.Member), i.ID, i.ChannelID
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
		if r.button.action == playMove {
			return r, nil // its match knows the place, which spares the hot path a second parse
		}
	case discordgo.ModalSubmitInteractionData:
		r.button, r.inputs = readButtonID(data.CustomID), formInputs(data)
	}
	return r, r.locate(i.Raw)
}

// locate works out what kind of channel the request comes from.
func (r *request) locate(raw json.RawMessage) error {
	var extra struct {
		Context int `json:"context"`
		Owners  struct {
			Server *string `json:"0"`
			User   *string `json:"1"`
		} `json:"authorizing_integration_owners"`
		Channel struct {
			Type discordgo.ChannelType `json:"type"`
		} `json:"channel"`
	}
	if err := json.Unmarshal(raw, &extra); err != nil {
		return fmt.Errorf("read interaction: %w", err)
	}
	r.thread = (&discordgo.Channel{Type: extra.Channel.Type}).IsThread()
	r.Place.Home, r.Place.ShardKey = r.Place.Channel, games.ShardKey(r.server)
	userOnly := extra.Owners.Server == nil && extra.Owners.User != nil
	switch {
	case r.server != "" && !userOnly:
		r.Place.Venue, r.Place.Home = store.Server, r.server
	case r.server != "" || extra.Context == inOtherDM:
		r.Place.Venue = store.Guest
	default:
		r.Place.Venue = store.BotDM
	}
	return nil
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

// link returns a markdown link to a shared game's card, or just the words if
// its message is not known.
func (r request) link(words string, game store.Game) string {
	if game.Message == "" {
		return words
	}
	return fmt.Sprintf("[%s](https://discord.com/channels/%s/%s/%s)", words, cmp.Or(r.server, "@me"), game.Place.Channel, game.Message)
}
