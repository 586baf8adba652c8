package bot

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

func TestStartUpRegistersAndInvites(t *testing.T) {
	h := started(t)
	if got, want := len(h.Commands()), len(commands.Definitions()); got != want {
		t.Errorf("%d commands registered, want %d", got, want)
	}
	if intents := h.Handshakes(discordsim.Identify)[0].Intents; intents != 1 {
		t.Errorf("intents %b, want GUILDS alone", intents)
	}
	invite := fmt.Sprintf("client_id=%s&scope=bot+applications.commands&permissions=%d", h.Bot.ID, commands.Permissions)
	if !strings.Contains(h.log.String(), invite) {
		t.Errorf("no %s in the log", invite)
	}
	h.awaitNote("sweep")
}

func TestCheckOnlyReads(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	who, err := Check(t.Context(), h.options)
	if err != nil || who.Name != h.Bot.Name || !strings.Contains(who.Invite, h.Bot.ID) {
		t.Errorf("Check = %+v, %v", who, err)
	}
	if h.Count() != h.Count(discordsim.GetApplication) || len(h.Handshakes(discordsim.Dial)) > 0 {
		t.Errorf("Check did more than read: %v", h.Calls())
	}
}

func TestCheckReportsADiscordThatIsDown(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	h.SetDown(true)
	if _, err := Check(t.Context(), h.options); err == nil || !strings.Contains(err.Error(), "cannot reach Discord") {
		t.Errorf("Check = %v", err)
	}
}

func TestTrapsStopBothCheckAndStartUp(t *testing.T) {
	for fix, set := range map[string]func(*harness){
		"Reset Token":               func(h *harness) { h.options.Token = "not.the.token" },
		"Interactions Endpoint URL": func(h *harness) { h.SetInteractionsEndpoint("https://example.com/hook") },
		"DISCORD_API_URL":           func(h *harness) { h.options.APIURL = strings.TrimSuffix(h.APIURL, "/api/v10") + "/wrong" },
	} {
		t.Run(fix, func(t *testing.T) {
			h := newHarness(t, discordsim.Options{})
			set(h)
			_, checked := Check(t.Context(), h.options)
			h.start()
			for _, err := range []error{checked, h.exit()} {
				if err == nil || !strings.Contains(err.Error(), fix) {
					t.Errorf("error %v does not mention %s", err, fix)
				}
			}
			h.wantCalls(discordsim.PutCommands, 0)
		})
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for name, set := range map[string]func(*harness){
		"SHARD_IDS":    func(h *harness) { h.options.ShardIDs = []int{1} },
		"HTTP_ADDR":    func(h *harness) { h.options.HTTPAddr = strings.Split(h.APIURL, "/")[2] },
		"User Install": func(h *harness) { h.FailNext(1, discordsim.PutCommands, discordsim.Fault{Status: 400, Code: 50035}) },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, discordsim.Options{})
			set(h)
			h.start()
			if err := h.exit(); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("error %v does not mention %s", err, name)
			}
		})
	}
}

func TestStartUpWaitsForDiscord(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	h.SetDown(true)
	h.start()
	h.Await("more than one call's retries", func() bool { return h.Count() > maxAttempts })
	if status, _ := h.get("/healthz"); status != http.StatusServiceUnavailable {
		t.Errorf("health is %d while Discord is down", status)
	}
	h.SetDown(false)
	h.ready()
}

func TestStopFinishesWhatIsInFlight(t *testing.T) {
	h := started(t)
	release := h.stall(commands.Reply{Card: plain("done")})
	sent := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	h.awaitNote("handle")
	h.stop()
	h.Await("the gateway to close", func() bool { return !h.Connected() })
	release()
	if got := h.Answer(sent).Message.Content; got != "done" {
		t.Errorf("answered %q", got)
	}
	if err := h.exit(); err != nil {
		t.Error(err)
	}
}

func TestStopCutsAStuckHandlerShortAndStillAnswers(t *testing.T) {
	h := started(t, func(l *limits) { l.handle, l.stop = time.Hour, 6*time.Second })
	h.stall(commands.Reply{})
	sent := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	h.awaitNote("handle")
	h.stop()
	if got := h.Answer(sent).Message.Content; got != "cut short" {
		t.Errorf("answered %q", got)
	}
}

func TestHealthFollowsShardsAndDatabase(t *testing.T) {
	h := newHarness(t, discordsim.Options{Shards: 2})
	h.start()
	h.ready()
	unhealthy := func(why string) {
		t.Helper()
		h.eventually(why, func() bool {
			status, body := h.get("/healthz")
			return status == http.StatusServiceUnavailable && strings.Contains(body, why)
		})
	}
	h.SpoilHandshakes(1000, discordsim.HandshakeFault{When: discordsim.InsteadOfHello, Drop: true})
	h.Connections()[0].Drop()
	unhealthy("1 of 2 shards")
	h.SpoilHandshakes(0, discordsim.HandshakeFault{})
	h.ready()
	if err := h.db.Close(); err != nil {
		t.Fatal(err)
	}
	unhealthy("database")
}

func TestMetricsCountWithoutIDs(t *testing.T) {
	h := started(t)
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 502})
	h.post(plain("hello"))
	h.DropConnections()
	for _, line := range []string{
		`rpsbot_interactions_total{kind="command",outcome="answered"} 1`,
		`rpsbot_answer_seconds_count 1`,
		`rpsbot_discord_errors_total{status="502"} 1`,
		`rpsbot_open_matches 7`,
		`rpsbot_reconnects_total 1`,
	} {
		h.awaitMetric(line)
	}
	_, metrics := h.get("/metrics")
	for _, id := range []string{h.ann.ID, h.Channel.ID, h.Server.ID} {
		if strings.Contains(metrics, id) {
			t.Errorf("the metrics hold id %s", id)
		}
	}
}
