package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/store/storetest"
)

func TestStartUpAndCheckNameEachTrap(t *testing.T) {
	for name, c := range map[string]struct {
		lay  func(*host)
		want []string
	}{
		"no token": {
			func(h *host) { h.set("DISCORD_TOKEN=") },
			[]string{"DISCORD_TOKEN is not set", "discord.com/developers"},
		},
		"bad settings": {
			func(h *host) {
				h.set("DISCORD_TOKEN=", "LOG_LEVEL=loud", "LOG_FORMAT=xml", "DATABASE_URL=mysql://ann:s3cr3t@localhost")
				h.write(".env", "RPS_TURN_TIME=1h\nSHARD_COUNT=none\n")
			},
			[]string{"DISCORD_TOKEN", "LOG_LEVEL", "LOG_FORMAT", "DATABASE_URL", "RPS_TURN_TIME", "SHARD_COUNT"},
		},
		"bad line in .env": {
			func(h *host) { h.write(".env", "oops!\nDISCORD_TOKEN=s3cr3t\n") },
			[]string{".env, line 1"},
		},
		"rejected token": {
			func(h *host) { h.set("DISCORD_TOKEN=old.s3cr3t.token") },
			[]string{"rejected", "Reset Token"},
		},
		"interactions endpoint": {
			func(h *host) { h.sim.SetInteractionsEndpoint("https://example.org/hook") },
			[]string{"Interactions Endpoint URL"},
		},
		"unwritable folder": {
			// A file in the folder's place stops even root.
			func(h *host) { h.write("taken", ""); h.set("DATABASE_URL=taken/rpsbot.db") },
			[]string{"cannot write in the folder", "taken"},
		},
		"damaged database": {
			func(h *host) { h.write("rpsbot.db", "Dear diary,") },
			[]string{"rpsbot.db", "damaged"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			c.lay(h)
			h.start("check").exits(1, c.want...)
			h.start().exits(1, c.want...)
		})
	}
}

func TestCheckShowsTheInviteAndChangesNothing(t *testing.T) {
	h := newHost(t)
	h.set("DISCORD_TOKEN=")
	h.write(".env", "\ufeffDISCORD_TOKEN = \"Bot "+h.sim.Token+"\"\r\n")
	h.start("check").exits(0, "Database: ok", "the bot is ", "oauth2/authorize")
	h.wantFiles(".env")
	for _, call := range h.sim.Calls() {
		if call.Method != http.MethodGet {
			t.Errorf("check sent %s %s", call.Method, call.Path)
		}
	}
	if len(h.sim.Handshakes(discordsim.Dial)) > 0 {
		t.Error("check opened the gateway")
	}
}

func TestCheckGoesOnPastAProblem(t *testing.T) {
	h := newHost(t)
	h.set("LOG_LEVEL=loud", "DATABASE_URL=absent/rpsbot.db", "DISCORD_TOKEN=old.s3cr3t.token")
	h.start("check").exits(1, "LOG_LEVEL", "cannot write in the folder", "rejected")
}

func TestSIGTERMFinishesThePressInFlight(t *testing.T) {
	h := newHost(t)
	h.set("DATABASE_URL="+storetest.URL(t), "LOG_LEVEL=debug")
	bot := h.serve()
	ann := h.sim.NewPlayer("Ann")
	card := ann.Run("/rps start rounds:9").Message

	// Discord fails the answer once the bot is stopping, so only a bot that
	// stays to retry gets it through.
	arrived, stopping := make(chan struct{}), make(chan struct{})
	var first sync.Once
	h.sim.Intercept(func(discordsim.Call) (fault discordsim.Fault) {
		first.Do(func() {
			close(arrived)
			select {
			case <-stopping:
			case <-t.Context().Done():
			}
			fault.Status = http.StatusBadGateway
		})
		return fault
	})
	press := h.sim.Sent(ann.User.Press(card, "Rock"))
	<-arrived
	bot.terminate()
	h.sim.Await("the bot leaves the gateway", func() bool { return !h.sim.Connected() })
	close(stopping)
	wantRound(t, h.sim.Answer(press).Message, "Round 2")
	bot.exits(0, "oauth2/authorize")

	h.serve()
	wantRound(t, ann.Press(h.sim.Current(card), "Rock").Message, "Round 3")
}

func TestAJSONLogHasOnlyJSON(t *testing.T) {
	h := newHost(t)
	h.set("LOG_FORMAT=json", "DISCORD_TOKEN=old.s3cr3t.token")
	bot := h.start()
	bot.exits(1, "rejected")
	for line := range strings.Lines(bot.output()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestAFailedAnswerIsLoggedWithoutItsToken(t *testing.T) {
	h := newHost(t)
	h.set("LOG_LEVEL=debug")
	bot := h.serve()
	h.sim.Intercept(func(discordsim.Call) discordsim.Fault { return discordsim.Fault{HangUp: true} })
	h.sim.Sent(h.sim.NewPlayer("Ann").User.Run(h.sim.Channel, "/rps help"))
	bot.await("not delivered") // every process's output is searched for tokens as the test ends
}
