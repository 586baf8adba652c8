package discordsim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

const form = `{"custom_id": "form", "title": "Form", "components": [
	{"type": 1, "components": [{"type": 4, "style": 1, "custom_id": "name", "label": "Name", "max_length": 5}]},
	{"type": 18, "label": "Rules", "component": {"type": 4, "style": 2, "custom_id": "rules", "value": "kept"}}]}`

func TestDeadline(t *testing.T) {
	r := online(t, discordsim.Options{Deadline: time.Millisecond})
	d := r.receive(r.ann.Run(r.channel, "/game start"))
	if _, err := d.Wait(t.Context()); !errors.Is(err, discordsim.ErrUnanswered) {
		t.Fatalf("Wait = %v", err)
	}
	r.want(404, 10062, "POST", d.callback, `{"type": 5}`)
	r.want(404, 10015, "PATCH", d.original, card)
	r.wantMistakes(0)
}

func TestOneAcknowledgement(t *testing.T) {
	r := online(t, discordsim.Options{})
	d, _ := r.reply(r.channel, card)
	r.want(400, 40060, "POST", d.callback, `{"type": 5}`)
	r.wantMistakes(1)

	d.Redeliver()
	if again := r.socket.event("INTERACTION_CREATE").Data; string(again) != string(d.raw) {
		t.Errorf("redelivered %s, want %s", again, d.raw)
	}
	r.want(400, 40060, "POST", d.callback, `{"type": 5}`)
	r.wantMistakes(1)
}

func TestCallbackTypes(t *testing.T) {
	r := online(t, discordsim.Options{})
	_, message := r.reply(r.channel, card)
	open := func(i *discordsim.Interaction, err error) discordsim.Modal {
		d := r.receive(i, err)
		r.want(204, 0, "POST", d.callback, `{"type": 9, "data": `+form+`}`)
		return must(d.Wait(t.Context())).Modal
	}
	typed, pressed := open(r.ann.Run(r.channel, "/game start")), open(r.ann.Press(message, "Go"))
	filled := map[string]string{"Name": "x"}
	data := map[int]string{4: card, 5: "null", 6: "null", 7: card, 8: "{}", 9: form}

	for name, test := range map[string]struct {
		act     func() (*discordsim.Interaction, error)
		allowed string
	}{
		"command":       {func() (*discordsim.Interaction, error) { return r.ann.Run(r.channel, "/game start") }, "459"},
		"press":         {func() (*discordsim.Interaction, error) { return r.ann.Press(message, "Go") }, "45679"},
		"autocomplete":  {func() (*discordsim.Interaction, error) { return r.ann.Autocomplete(r.channel, "/game start variant:") }, "8"},
		"typed modal":   {func() (*discordsim.Interaction, error) { return r.ann.Submit(typed, filled) }, "45"},
		"pressed modal": {func() (*discordsim.Interaction, error) { return r.ann.Submit(pressed, filled) }, "4567"},
	} {
		allowed := ""
		for kind := 4; kind <= 9; kind++ {
			body := fmt.Sprintf(`{"type": %d, "data": %s}`, kind, data[kind])
			if must(r.send("POST", r.receive(test.act()).callback, "application/json", strings.NewReader(body))).status == 204 {
				allowed += fmt.Sprint(kind)
			}
		}
		if allowed != test.allowed {
			t.Errorf("%s takes the callbacks %s, want %s", name, allowed, test.allowed)
		}
	}
}

func TestSubmit(t *testing.T) {
	r := online(t, discordsim.Options{})
	d := r.receive(r.ann.Run(r.channel, "/game start"))
	r.want(204, 0, "POST", d.callback, `{"type": 9, "data": `+form+`}`)
	modal := must(d.Wait(t.Context())).Modal
	for _, values := range []map[string]string{{}, {"Name": "too long"}, {"Name": "x", "Other": "y"}} {
		if _, err := r.ann.Submit(modal, values); err == nil {
			t.Errorf("submitted %v", values)
		}
	}
	got := field(r.receive(r.ann.Submit(modal, map[string]string{"Name": "x"})).raw, "data.components")
	want := `[{"components":[{"custom_id":"name","type":4,"value":"x"}],"type":1},{"component":{"custom_id":"rules","type":4,"value":"kept"},"type":18}]`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOldSnapshotPressesItsOwnButton(t *testing.T) {
	r := online(t, discordsim.Options{})
	_, old := r.reply(r.channel, card)
	next := strings.NewReplacer("go:1", "go:2", "card", "next").Replace(card)
	got := r.want(200, 0, "POST", r.receive(r.ben.Press(old, "Go")).callback+"?with_response=true", `{"type": 7, "data": `+next+`}`)
	if id := field(got.body, "resource.message.id"); id != old.ID {
		t.Errorf("with_response names message %q, want %s", id, old.ID)
	}
	late := r.receive(r.ben.Press(old, "Go")).raw
	if field(late, "data.custom_id") != "go:1" || field(late, "message.content") != "next" || old.Content != "card" {
		t.Errorf("a late press is %s", late)
	}
}

func TestPrivateMessages(t *testing.T) {
	r := online(t, discordsim.Options{})
	d, m := r.reply(r.channel, `{"content": "secret", "flags": 64}`)
	if len(r.ann.Sees(r.channel)) != 1 || len(r.ben.Sees(r.channel)) != 0 {
		t.Error("a private reply must show to Ann alone")
	}
	if _, err := r.ben.PressID(m, "x"); err == nil {
		t.Error("Ben pressed a button on Ann's private reply")
	}
	r.want(200, 0, "PATCH", d.original, `{"content": "edited", "flags": 0}`)
	if m, _ = r.Message(m.ID); !m.Private() || m.Content != "edited" {
		t.Errorf("after an edit: %+v", m)
	}
	r.want(404, 10008, "PATCH", messagePath(m), card)
	r.wantMistakes(1)
}

func TestDeferralFixesWhoSees(t *testing.T) {
	r := online(t, discordsim.Options{})
	d := r.receive(r.ann.Run(r.channel, "/game start"))
	r.want(204, 0, "POST", d.callback, `{"type": 5}`)
	if !must(d.Acknowledged(t.Context())).Message.Loading() {
		t.Error("a deferral shows no placeholder")
	}
	r.want(200, 0, "POST", d.webhook, `{"content": "leaked", "flags": 64}`)
	if a := must(d.Wait(t.Context())); !a.Deferred() || a.Message.Private() || a.Message.Loading() || len(r.channel.Messages()) != 1 {
		t.Errorf("the first follow-up must fill the public placeholder: %+v", a)
	}
	r.wantMistakes(1)

	d = r.receive(r.ann.Run(r.channel, "/game start"))
	r.want(204, 0, "POST", d.callback, `{"type": 5}`)
	r.want(204, 0, "DELETE", d.original, "")
	r.want(200, 0, "POST", d.webhook, `{"content": "safe", "flags": 64}`)
	if a := must(d.Wait(t.Context())); !a.Message.Private() {
		t.Errorf("with the placeholder gone a follow-up may be private: %+v", a)
	}
}

func TestExpiredTokenLeavesTheChannelRoute(t *testing.T) {
	r := online(t, discordsim.Options{})
	d, m := r.reply(r.channel, card)
	r.want(200, 0, "GET", d.original, "")
	r.ExpireTokens()
	r.want(401, 50027, "PATCH", d.original, card)
	r.want(200, 0, "PATCH", messagePath(m), card)
	r.wantMistakes(0)
}

func TestWhereAnInteractionComesFrom(t *testing.T) {
	r := online(t, discordsim.Options{})
	byUser := `{"1":"` + r.ann.ID + `"}`
	for _, test := range []struct {
		channel              *discordsim.Channel
		context, who, owners string
	}{
		{r.channel.NewThread("side"), "0", "member.user.id", `{"0":"` + r.server.ID + `"}`},
		{r.NewUnjoinedServer("Other").NewChannel("other"), "0", "member.user.id", byUser},
		{r.NewBotDM(r.ann), "1", "user.id", `{"0":"0"}`},
		{r.NewFriendsDM(r.ann, r.ben), "2", "user.id", byUser},
	} {
		raw := r.receive(r.ann.Run(test.channel, "/game start")).raw
		if field(raw, "context") != test.context || field(raw, test.who) != r.ann.ID || field(raw, "authorizing_integration_owners") != test.owners {
			t.Errorf("want %+v, got %s", test, raw)
		}
	}
}

func TestUserInstallLimits(t *testing.T) {
	r := online(t, discordsim.Options{})
	c := r.NewUnjoinedServer("Other").NewChannel("other")
	d, m := r.reply(c, card)
	for range 5 {
		r.want(200, 0, "POST", d.webhook, card)
	}
	r.want(400, 40094, "POST", d.webhook, card)
	r.want(403, 50001, "PATCH", messagePath(m), card)
	r.wantMistakes(2)

	c.Deny(discordsim.UseExternalApps)
	if _, forced := r.reply(c, card); m.Private() || !forced.Private() {
		t.Error("replies must turn private without Use External Apps, and only then")
	}
}
