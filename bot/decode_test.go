package bot

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"rpsbot/commands"
)

func TestInteractionsDecodeAsInDiscordgo(t *testing.T) {
	h := started(t)
	m, modal := h.post(solo(1)), h.command(sampleForm()).Modal
	h.onHandle(func(_ context.Context, in commands.Interaction) (commands.Reply, error) {
		var want discordgo.Interaction
		if err := json.Unmarshal(in.Raw, &want); err != nil {
			t.Error(err)
		}
		if want.Message != nil {
			want.Message.Components = nil // discordgo makes an empty list of none
		}
		if diff := cmp.Diff(&want, in.Interaction); diff != "" {
			t.Error(diff)
		}
		return commands.Busy(in), nil
	})
	h.ann.Run("/rps start variant:mug opponent:@Ann")
	h.ann.Autocomplete("/rps start variant:m")
	h.ann.Submit(modal, map[string]string{"Name": "Fire"})
	h.ann.Press(m, "Go")
	h.ann.PressID(h.ann.Press(m, "Go").Message, "private")
}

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
