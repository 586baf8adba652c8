package discordsim_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/internal/discordsim"
)

func TestRun(t *testing.T) {
	r := online(t, discordsim.Options{})
	r.server.SetNick(r.ben, "Big Ben")
	for text, want := range map[string]string{
		"/game start": `[]`,
		" /Game  START Variant: Fire: and Ice rounds:3 ": `[{"type":3,"name":"variant","value":"Fire: and Ice"},{"type":4,"name":"rounds","value":3}]`,
		"/game start typos:ask again open:false":         `[{"type":3,"name":"typos","value":"ask"},{"type":5,"name":"open","value":false}]`,
		"/game start opponent:@big ben":                  `[{"type":6,"name":"opponent","value":"` + r.ben.ID + `"}]`,
		"/game pick rock":                                `[{"type":3,"name":"move","value":"rock"}]`,
	} {
		if got := field(r.receive(r.ann.Run(r.channel, text)).raw, "data.options"); !strings.HasSuffix(got, `"options":`+want+`}]`) {
			t.Errorf("%q sends %s, want %s", text, got, want)
		}
	}

	raw := r.receive(r.ann.Run(r.channel, "/game start opponent:"+r.ben.Mention())).raw
	member := "data.resolved.members." + r.ben.ID
	if field(raw, member+".nick") != "Big Ben" || field(raw, member+".user") != "" || field(raw, "data.resolved.users."+r.ben.ID+".global_name") != "Ben" {
		t.Errorf("resolved = %s", field(raw, "data.resolved"))
	}
}

func TestRunRefusesWhatTheClientWould(t *testing.T) {
	r := offline(t, discordsim.Options{})
	for text, want := range map[string]string{
		"hello":                         "not a command",
		"/game":                         "not a command",
		"/admin variant add":            "not a command that Ann can use",
		"/game pick":                    "needs the option move",
		"/game start colour:red":        `no option "colour:red"`,
		"/game start rounds:":           "needs a value",
		"/game start rounds:0":          "at least 1",
		"/game start rounds:101":        "at most 100",
		"/game start rounds:many":       "whole number",
		"/game start rounds:1 rounds:2": "twice",
		"/game start typos:never":       "one of: ask",
		"/game start opponent:@Zed":     "nobody here",
		"/game start variant:" + strings.Repeat("x", 21): "1 to 20",
	} {
		if _, err := r.ann.Run(r.channel, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}

	r.server.SetAdmin(r.ann, true)
	must(r.ann.Run(r.channel, "/admin variant add"))
	if _, err := r.ann.Run(r.NewBotDM(r.ann), "/admin variant add"); err == nil {
		t.Error("a command for servers ran in a DM")
	}
	r.server.OpenCommands()
	must(r.ben.Run(r.channel, "/admin variant add"))
}

func TestSuggest(t *testing.T) {
	r := online(t, discordsim.Options{})
	texts := func(typed string) []string {
		var texts []string
		for _, s := range r.ann.Suggest(t.Context(), r.channel, typed) {
			texts = append(texts, s.Text)
		}
		return texts
	}
	for typed, want := range map[string][]string{
		"hello":                     nil,
		"/":                         {"/game start ", "/game pick "},
		"/pi":                       {"/game pick "},
		"/game start o":             {"/game start open:", "/game start opponent:"},
		"/game start open:":         {"/game start open:true ", "/game start open:false "},
		"/game start open:true o":   {"/game start open:true opponent:"},
		"/game start opponent:@b":   {"/game start opponent:@rpsbot ", "/game start opponent:@Ben "},
		"/game start typos:ask a":   {"/game start typos:ask "},
		"/game start rounds:3 ":     {"/game start rounds:3 variant:", "/game start rounds:3 typos:", "/game start rounds:3 open:", "/game start rounds:3 opponent:"},
		"/game start rounds:3":      nil,
		"/game pick move:rock":      nil,
		"/game start variant:mug r": {"/game start variant:mug rounds:"},
	} {
		if diff := cmp.Diff(want, texts(typed)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", typed, diff)
		}
	}

	offered := make(chan []string)
	go func() { offered <- texts("/game start rounds:bad variant:m") }()
	raw := r.socket.event("INTERACTION_CREATE").Data
	if got := field(raw, "data.options"); !strings.Contains(got, `"options":[{"type":3,"name":"variant","value":"m","focused":true}]`) {
		t.Errorf("autocomplete sends %s", got)
	}
	r.want(204, 0, "POST", "/interactions/"+field(raw, "id")+"/"+field(raw, "token")+"/callback",
		`{"type": 8, "data": {"choices": [{"name": "Mug", "value": "mug"}]}}`)
	if diff := cmp.Diff([]string{"/game start rounds:bad variant:mug "}, <-offered); diff != "" {
		t.Errorf("the bot's choices (-want +got):\n%s", diff)
	}
}
