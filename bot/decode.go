package bot

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
)

// A press carries the whole card that was pressed. discordgo decodes it through
// layers of UnmarshalJSON that scan it ten times, which is most of the cost of a
// press, and loses the interaction if it meets a component it does not know. It
// hands on an event of an unknown name undecoded, so the link renames this one.
const interactionEvent = "interaction_create"

var (
	knownName   = []byte(`"t":"INTERACTION_CREATE"`) // quotes in people's text are escaped, so it never matches
	unknownName = []byte(`"t":"` + interactionEvent + `"`)
)

func renameInteraction(payload []byte) {
	if at := bytes.Index(payload, knownName); at >= 0 {
		copy(payload[at:], unknownName)
	}
}

type plainInteraction discordgo.Interaction

// decodeInteraction reads an event's data, but of a pressed message only the id and flags.
func decodeInteraction(raw json.RawMessage) (commands.Interaction, error) {
	var wire struct {
		plainInteraction
		Data    json.RawMessage `json:"data"`
		Message *struct {
			ID    string                 `json:"id"`
			Flags discordgo.MessageFlags `json:"flags"`
		} `json:"message"`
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
	return commands.Interaction{Interaction: in, Raw: raw}, nil
}

// decodeData returns nil for data that it cannot read, which the commands answer as unknown.
func decodeData[T discordgo.InteractionData](raw json.RawMessage) discordgo.InteractionData {
	var data T
	if json.Unmarshal(raw, &data) != nil {
		return nil
	}
	return data
}
