package discordsim_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

func (r *rig) messages() string { return "/channels/" + r.channel.ID + "/messages" }

func buttons(each ...string) string {
	return `{"components": [{"type": 1, "components": [{"type": 2, "style": 1, ` + strings.Join(each, `}, {"type": 2, "style": 1, `) + `}]}]}`
}

func TestMessageLimits(t *testing.T) {
	r := offline(t, discordsim.Options{})
	rocks := func(n int) string { return strings.Repeat("🪨", n) } // two UTF-16 units each
	r.want(200, 0, "POST", r.messages(), `{"content": "`+rocks(1000)+`", "embeds": [{"title": "`+rocks(128)+`"}]}`)
	r.want(400, 50006, "POST", r.messages(), `{"content": " "}`)

	invalid := []string{
		`{"content": "` + rocks(1000) + `x"}`,
		`{"embeds": [{"title": "` + rocks(128) + `x"}]}`,
		`{"embeds": [{"description": "` + rocks(2000) + `"}, {"description": "` + rocks(1001) + `"}]}`,
		`{"embeds": [{}]}`,
		`{"embeds": [{"fields": [{"name": " ", "value": "x"}]}]}`,
		`{"embeds": [{"fields": [{"name": "x", "value": "` + rocks(513) + `"}]}]}`,
		`{"embeds": [{"image": {"url": "attachment://missing.png"}}]}`,
		`{"content": "x", "allowed_mentions": {"parse": ["users"], "users": ["1"]}}`,
		`{"content": "x", "components": [{"type": 1, "components": []}]}`,
		`{"content": "x", "nonce": "` + strings.Repeat("n", 26) + `"}`,
		buttons(`"label": "a", "custom_id": "same"`, `"label": "b", "custom_id": "same", "disabled": true`),
		buttons(`"label": "a", "custom_id": "` + strings.Repeat("x", 101) + `"`),
		buttons(`"custom_id": "unlabelled"`),
	}
	for _, body := range invalid {
		r.want(400, 50035, "POST", r.messages(), body)
	}
	r.wantMistakes(1 + len(invalid))
}

func TestButtonEmoji(t *testing.T) {
	r := offline(t, discordsim.Options{})
	with := func(emoji string) string { return buttons(`"custom_id": "x", "emoji": {"name": "` + emoji + `"}`) }
	for _, emoji := range []string{"🪨", "📄", "✂️", "☕", "🦎", "🖖", "👍🏽", "🇫🇷", "1️⃣", "❤️‍🔥", "🧙‍♂️"} {
		r.want(200, 0, "POST", r.messages(), with(emoji))
	}
	r.RejectEmoji("🦎")
	got := r.want(400, 50035, "POST", r.messages(), with("🦎"))
	if field(got.body, "errors.components.0.components.0.emoji.name") == "" {
		t.Errorf("the refusal does not point at the emoji: %s", got.body)
	}
	r.wantMistakes(0)
	for _, text := range []string{"", ":rock:", "x", "火", "★", "✂", "🪨🪨"} {
		r.want(400, 50035, "POST", r.messages(), with(text))
	}
}

func TestCommandLimits(t *testing.T) {
	r := offline(t, discordsim.Options{})
	const text = `"type": 3, "description": "d"`
	for _, options := range []string{
		`{"name": "Upper", ` + text + `}`,
		`{"name": "a", ` + text + `}, {"name": "a", ` + text + `}`,
		`{"name": "a", ` + text + `}, {"name": "b", "required": true, ` + text + `}`,
		`{"name": "a", "autocomplete": true, "choices": [{"name": "x", "value": "x"}], ` + text + `}`,
		`{"name": "a", ` + text + `}, {"name": "b", "type": 1, "description": "d"}`,
		`{"name": "a", "type": 3, "description": "` + strings.Repeat("d", 101) + `"}`,
	} {
		r.want(400, 50035, "PUT", "/applications/"+r.Bot.ID+"/commands", `[{"name": "c", "description": "d", "options": [`+options+`]}]`)
	}
}

func TestWhoIsPinged(t *testing.T) {
	r := online(t, discordsim.Options{})
	content := fmt.Sprintf(`"content": "%s %s @everyone"`, r.ann.Mention(), r.ben.Mention())
	for body, want := range map[string][3]bool{
		`{` + content + `}`: {true, true, true},
		`{` + content + `, "allowed_mentions": {"parse": []}}`:                                {},
		`{` + content + `, "allowed_mentions": {"parse": [], "users": ["` + r.ben.ID + `"]}}`: {false, true, false},
		`{"embeds": [{"description": "` + r.ben.Mention() + `"}]}`:                            {},
	} {
		m, _ := r.Message(r.want(200, 0, "POST", r.messages(), body).ID)
		if got := [3]bool{m.Pings(r.ann), m.Pings(r.ben), m.PingedEveryone}; got != want {
			t.Errorf("%s pings Ann, Ben, everyone: %v, want %v", body, got, want)
		}
	}
	if _, m := r.reply(r.channel, `{`+content+`}`); !m.Pings(r.ben) || m.PingedEveryone {
		t.Errorf("by default a reply pings users alone: %+v", m)
	}
}

func TestAttachmentsOnEdit(t *testing.T) {
	r := online(t, discordsim.Options{})
	d, m := r.reply(r.channel, card)
	upload := func(payload, data string) string {
		var body bytes.Buffer
		w := multipart.NewWriter(&body)
		_ = w.WriteField("payload_json", payload)
		must(must(w.CreateFormFile("files[0]", "chart.png")).Write([]byte(data)))
		_ = w.Close()
		must(r.send("PATCH", d.original, w.FormDataContentType(), &body))
		now, _ := r.Message(m.ID)
		var files []byte
		for _, a := range now.Attachments {
			files = append(files, a.Data...)
		}
		return string(files)
	}
	for _, step := range []struct{ payload, data, want string }{
		{`{"embeds": [{"image": {"url": "attachment://chart.png"}}]}`, "a", "a"},
		{`{}`, "b", "ab"},
		{`{"attachments": [{"id": "0"}]}`, "c", "c"},
		{`{"attachments": [{"id": 0}]}`, "", "c"},
		{`{"attachments": [], "embeds": []}`, "d", ""},
	} {
		if got := upload(step.payload, step.data); got != step.want {
			t.Errorf("after %s with %q the files are %q, want %q", step.payload, step.data, got, step.want)
		}
	}
	r.wantMistakes(1)
}

func TestNonce(t *testing.T) {
	r := offline(t, discordsim.Options{})
	post := func(enforce bool) string {
		return r.want(200, 0, "POST", r.messages(), fmt.Sprintf(`{"content": "x", "nonce": "n", "enforce_nonce": %t}`, enforce)).ID
	}
	if first := post(true); post(true) != first || post(false) == first {
		t.Error("a nonce must be unique when enforced, and only then")
	}
}

func TestLosingAChannelIsNoMistake(t *testing.T) {
	r := online(t, discordsim.Options{})
	thread := r.channel.NewThread("side")
	_, inThread := r.reply(thread, card)
	thread.Archive()
	r.want(400, 50083, "PATCH", messagePath(inThread), card)

	_, m := r.reply(r.channel, card)
	r.channel.Deny(discordsim.SendMessages)
	r.want(403, 50013, "POST", r.messages(), card)
	r.channel.Deny(discordsim.ViewChannel)
	r.want(403, 50001, "PATCH", messagePath(m), card)
	r.channel.Allow(discordsim.ViewChannel)
	r.DeleteMessage(m.ID)
	r.want(404, 10008, "PATCH", messagePath(m), card)
	r.server.RemoveBot()
	r.want(403, 50001, "POST", r.messages(), card)
	r.channel.Delete()
	r.want(404, 10003, "POST", r.messages(), card)
	r.wantMistakes(0)

	r.want(404, 0, "POST", "/users/@me/channels", "{}")
	r.wantMistakes(1)
}

func TestChannelRate(t *testing.T) {
	r := offline(t, discordsim.Options{ChannelRate: 1})
	for {
		got := must(r.send("POST", r.messages(), "application/json", strings.NewReader(card)))
		if got.header.Get("X-RateLimit-Remaining") != "0" {
			t.Fatalf("headers = %v", got.header)
		}
		if got.status == 429 {
			break
		}
	}
	r.want(200, 0, "POST", "/channels/"+r.server.NewChannel("other").ID+"/messages", card)
}

func TestFaults(t *testing.T) {
	r := online(t, discordsim.Options{})
	d := r.receive(r.ann.Run(r.channel, "/game start"))
	answer := `{"type": 4, "data": ` + card + `}`

	r.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 429, RetryAfter: 1500 * time.Millisecond})
	if got := r.want(429, 0, "POST", d.callback, answer); got.header.Get("Retry-After") != "2" || field(got.body, "retry_after") != "1.5" {
		t.Errorf("a 429 is %v %s", got.header, got.body)
	}
	if len(r.channel.Messages()) != 0 {
		t.Error("a failed call took effect")
	}

	r.FailNext(1, discordsim.Callback, discordsim.Fault{HangUp: true, Apply: true})
	if _, err := r.send("POST", d.callback, "application/json", strings.NewReader(answer)); err == nil {
		t.Error("a hang-up was answered")
	}
	r.want(400, 40060, "POST", d.callback, answer)
	r.wantMistakes(0)
	if got := r.Count(discordsim.Callback); got != 3 || len(r.channel.Messages()) != 1 {
		t.Errorf("%d callbacks made %d messages, want 3 and 1", got, len(r.channel.Messages()))
	}
	if calls := r.Calls(); calls[len(calls)-1].Code != 40060 || calls[len(calls)-1].Channel != r.channel.ID {
		t.Errorf("the last call is %+v", calls[len(calls)-1])
	}
}
