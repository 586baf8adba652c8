package bot

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"rpsbot/commands"
)

func TestInteractionsDecodeAsInDiscordgoButForThePressedCard(t *testing.T) {
	h := started(t)
	m, modal := h.post(solo(1)), h.command(sampleForm()).Modal
	h.onHandle(func(_ context.Context, in commands.Interaction) (commands.Reply, error) {
		var want discordgo.Interaction
		if err := json.Unmarshal(in.Raw, &want); err != nil {
			t.Error(err)
		}
		if want.Message != nil {
			want.Message = &discordgo.Message{ID: want.Message.ID, Flags: want.Message.Flags}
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

func TestRenamingLeavesPeoplesTextAlone(t *testing.T) {
	payload := []byte(`{"d":{"value":"\"t\":\"INTERACTION_CREATE\""},"t":"INTERACTION_CREATE"}`)
	renameInteraction(payload)
	if want := `{"d":{"value":"\"t\":\"INTERACTION_CREATE\""},"t":"interaction_create"}`; string(payload) != want {
		t.Errorf("got %s", payload)
	}
}
