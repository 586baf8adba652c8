package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"rpsbot/commands"
)

func TestAnInteractionWithUnreadableDataIsStillAnswered(t *testing.T) {
	h := started(t)
	h.reply(commands.Reply{Card: plain("unknown")})
	h.Answer(h.Sent(h.ann.RunRaw(h.Channel, `{"name":7}`)))
}

func TestSlimKeepsWhatTheBotReads(t *testing.T) {
	const other = `{"t":"GUILD_CREATE","s":1,"d":{"name":"\"t\":\"INTERACTION_CREATE\""}}`
	for event, want := range map[string]string{
		other: other,
		`{ "d": {"id": "1", "locale": "de", "channel": null, "message": {"embeds": [{"id": "no"}], "id": "2", "flags": 64},
			"member": {"roles": [], "nick": "a\"},", "user": {"id": "3", "avatar": "x"}}}, "s": 7, "t": "INTERACTION_CREATE" }`: `{"op":0,"t":"interaction_create","s":7,` +
			`"d":{"id":"1","channel":null,"message":{"id":"2","flags":64},"member":{"nick":"a\"},","user":{"id":"3"}}}}`,
	} {
		if got := string(slim([]byte(event))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnInteractionDecodesAsInDiscordgo(t *testing.T) {
	for kind, data := range map[discordgo.InteractionType]string{
		discordgo.InteractionApplicationCommand:             `{"name":"rps","options":[{"type":1,"name":"start"}]}`,
		discordgo.InteractionApplicationCommandAutocomplete: `{"name":"rps","options":[{"type":3,"name":"move","value":"r","focused":true}]}`,
		discordgo.InteractionMessageComponent:               `{"custom_id":"go","component_type":2}`,
		discordgo.InteractionModalSubmit:                    `{"custom_id":"form","components":[{"type":1,"components":[{"type":4,"custom_id":"a","value":"b"}]}]}`,
	} {
		raw := fmt.Appendf(nil, `{"id":"1","token":"t","type":%d,"app_permissions":"8","member":{"permissions":"32"},"context":2,"data":%s}`, kind, data)
		var want discordgo.Interaction
		got, err := decodeInteraction(raw)
		if err := errors.Join(err, json.Unmarshal(raw, &want)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(&want, got.Interaction); diff != "" || got.Context != 2 {
			t.Errorf("context %d, and %s", got.Context, diff)
		}
	}
}
