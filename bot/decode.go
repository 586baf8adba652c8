package bot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"

	"rpsbot/commands"
)

// interactionEvent is a name that discordgo does not know, so it hands the event
// on undecoded. Its own decoding would scan the event several times more, and
// lose the interaction over a component that it does not know.
const interactionEvent = "interaction_create"

// slim returns a gateway event as discordgo is to see it. Most of an interaction
// is the card that was pressed and the channel around it, and parsing those was
// the greatest cost of a press, so only what the bot reads of them is left.
func slim(payload []byte) []byte {
	var name, sequence, data gjson.Result
	for key, value := range gjson.ParseBytes(payload).ForEach {
		switch key.Str {
		case "t":
			name = value
		case "s":
			sequence = value
		case "d":
			data = value
		}
	}
	if name.Str != "INTERACTION_CREATE" || !sequence.Exists() {
		return payload
	}
	out := fmt.Appendf(make([]byte, 0, 1024), `{"op":0,"t":%q,"s":%s,"d":{`, interactionEvent, sequence.Raw)
	for key, value := range data.ForEach {
		kept := value.Raw
		switch key.Str {
		case "id", "token", "type", "data", "user", "guild_id", "channel_id", "application_id",
			"app_permissions", "context", "authorizing_integration_owners":
		case "member":
			kept = part(value, `{nick,permissions,"user":user.{id,username,global_name}}`)
		case "message":
			kept = part(value, "{id,flags}")
		case "channel":
			kept = part(value, "{type}")
		default:
			continue
		}
		out = append(append(append(append(out, key.Raw...), ':'), kept...), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), "}}"...)
}

// part cuts an object down to the fields that path lists.
func part(object gjson.Result, path string) string {
	if !object.IsObject() {
		return "null"
	}
	return object.Get(path).Raw
}

type plainInteraction discordgo.Interaction

// decodeInteraction reads the data of a slimmed event.
func decodeInteraction(raw json.RawMessage) (commands.Interaction, error) {
	var wire struct {
		plainInteraction
		Data    json.RawMessage `json:"data"`
		Message *struct {
			ID    string                 `json:"id"`
			Flags discordgo.MessageFlags `json:"flags"`
		} `json:"message"`
		commands.Whereabouts
	}
	if err := json.Unmarshal(raw, &wire); err != nil {
		return commands.Interaction{}, err
	}
	if wire.ID == "" || wire.Token == "" {
		return commands.Interaction{}, errors.New("it has no id or no token")
	}
	in := (*discordgo.Interaction)(&wire.plainInteraction)
	if m := wire.Message; m != nil {
		in.Message = &discordgo.Message{ID: m.ID, Flags: m.Flags}
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		in.Data = decodeData[discordgo.ApplicationCommandInteractionData](wire.Data)
	case discordgo.InteractionMessageComponent:
		in.Data = decodeData[discordgo.MessageComponentInteractionData](wire.Data)
	case discordgo.InteractionModalSubmit:
		in.Data = decodeData[discordgo.ModalSubmitInteractionData](wire.Data)
	}
	return commands.Interaction{Interaction: in, Whereabouts: wire.Whereabouts}, nil
}

// decodeData returns nil for data that it cannot read, which the commands answer as unknown.
func decodeData[T discordgo.InteractionData](raw json.RawMessage) discordgo.InteractionData {
	var data T
	if json.Unmarshal(raw, &data) != nil {
		return nil
	}
	return data
}
