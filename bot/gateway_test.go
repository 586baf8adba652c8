package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

type handshakeFault = discordsim.HandshakeFault

// wantResume checks that the session survives fault, along with what is sent meanwhile.
func wantResume(h *harness, fault func(*discordsim.Connection)) {
	h.t.Helper()
	h.start()
	h.ready()
	identifies, first := len(h.Handshakes(discordsim.Identify)), h.Connections()[0]
	fault(first)
	if got := h.command(commands.Reply{Card: plain("back")}).Message.Content; got != "back" {
		h.t.Errorf("answered %q", got)
	}
	h.Await("a new connection", func() bool { return h.Connected() && h.Connections()[0] != first })
	h.eventually("word of the outage", func() bool { return h.count("listening 0 false") > 0 && h.count("listening 0 true") > 1 })
	if got := len(h.Handshakes(discordsim.Identify)); got != identifies {
		h.t.Errorf("%d more identifies, want a resume", got-identifies)
	}
	if !h.Handshakes(discordsim.Resume)[0].AtResumeURL {
		h.t.Error("did not resume at READY's address")
	}
}

func TestResumes(t *testing.T) {
	for name, fault := range map[string]func(*discordsim.Connection){
		"dropped socket": (*discordsim.Connection).Drop,
		"op 7":           (*discordsim.Connection).Reconnect,
		"resumable op 9": func(c *discordsim.Connection) { c.Invalidate(true) },
		"close 4000":     func(c *discordsim.Connection) { c.Close(4000) },
		"close 1001":     func(c *discordsim.Connection) { c.Close(1001) },
	} {
		t.Run(name, func(t *testing.T) { wantResume(newHarness(t, discordsim.Options{}), fault) })
	}
}

func TestResumesAfterMissedHeartbeats(t *testing.T) {
	for name, fault := range map[string]func(*discordsim.Connection){
		"no acknowledgements": (*discordsim.Connection).StopAcks,
		"silence":             (*discordsim.Connection).Silence,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, discordsim.Options{Heartbeat: 200 * time.Millisecond})
			wantResume(h, fault)
			if !strings.Contains(h.log.String(), errSilent.Error()) {
				t.Error("it was left to discordgo to notice, after five intervals")
			}
		})
	}
}

func TestResumesAfterOp7InTheResumesHandshake(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	wantResume(h, func(c *discordsim.Connection) {
		h.SpoilHandshakes(1, handshakeFault{When: discordsim.InsteadOfReady, Op: opReconnect})
		c.Drop()
	})
}

func TestSurvivesASpoiledHandshake(t *testing.T) {
	for name, fault := range map[string]handshakeFault{
		"op 7 for hello":    {When: discordsim.InsteadOfHello, Op: opReconnect},
		"op 7 for ready":    {When: discordsim.InsteadOfReady, Op: opReconnect},
		"op 9 for ready":    {When: discordsim.InsteadOfReady, Op: opInvalidSession},
		"op 11 for ready":   {When: discordsim.InsteadOfReady, Op: opHeartbeatAck},
		"op 1 for hello":    {When: discordsim.InsteadOfHello, Op: 1},
		"op 1 for ready":    {When: discordsim.InsteadOfReady, Op: 1},
		"silence for hello": {When: discordsim.InsteadOfHello},
		"silence for ready": {When: discordsim.InsteadOfReady},
		"drop for ready":    {When: discordsim.InsteadOfReady, Drop: true},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, discordsim.Options{})
			h.limits.handshake = 500 * time.Millisecond
			h.SpoilHandshakes(1, fault)
			h.start()
			h.ready()
			if got := h.count("listening 0 true"); got != 1 {
				t.Errorf("reported up %d times, want only on READY", got)
			}
			h.post(plain("up"))
		})
	}
}

func TestStartsAfreshWhenTheSessionIsOver(t *testing.T) {
	for name, fault := range map[string]func(*discordsim.Connection){
		"op 9":       func(c *discordsim.Connection) { c.Invalidate(false) },
		"close 4007": func(c *discordsim.Connection) { c.Close(4007) },
		"close 4009": func(c *discordsim.Connection) { c.Close(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			h := started(t)
			fault(h.Connections()[0])
			h.ready()
			h.post(plain("up"))
			identifies, resumes := h.Handshakes(discordsim.Identify), h.Handshakes(discordsim.Resume)
			if len(identifies) != 2 || identifies[1].AtResumeURL || len(resumes) != 0 {
				t.Errorf("identifies %v, resumes %v", identifies, resumes)
			}
		})
	}
}

func TestGivesUpAResumeThatKeepsFailing(t *testing.T) {
	h := started(t)
	h.SpoilHandshakes(maxResumes, handshakeFault{When: discordsim.InsteadOfHello, Drop: true})
	h.DropConnections()
	h.AwaitReady()
	if got := len(h.Handshakes(discordsim.Identify)); got != 2 {
		t.Errorf("%d identifies, want 2", got)
	}
}

func TestFatalCloseEndsTheRun(t *testing.T) {
	for code, fix := range map[int]string{
		4004: "Reset Token", 4010: "SHARD_IDS", 4011: "SHARD_COUNT", 4012: "upgrade", 4013: "upgrade", 4014: "privileged",
	} {
		for _, when := range []discordsim.Moment{discordsim.InsteadOfReady, discordsim.AfterReady} {
			t.Run(fmt.Sprint(code, " at ", when), func(t *testing.T) {
				h := newHarness(t, discordsim.Options{})
				h.SpoilHandshakes(1, handshakeFault{When: when, Close: code})
				h.start()
				if err := fmt.Sprint(h.exit()); !strings.Contains(err, fmt.Sprint(code)) || !strings.Contains(err, fix) {
					t.Errorf("error %q lacks the code or %q", err, fix)
				}
				if dials := len(h.Handshakes(discordsim.Dial)); dials != 1 {
					t.Errorf("%d dials", dials)
				}
			})
		}
	}
}

func TestReconnectsBackOffAndIdentifiesRunOut(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	h.limits.identifyGap = 0
	h.SpoilHandshakes(1000, handshakeFault{When: discordsim.InsteadOfReady, Op: opInvalidSession})
	h.start()
	h.eventually("the allowance to run out", func() bool { return strings.Contains(h.log.String(), "saving identifies") })
	identifies := h.Handshakes(discordsim.Identify)
	if len(identifies) != 1+identifyBurst {
		t.Fatalf("%d identifies", len(identifies))
	}
	for i := range 6 {
		if gap, least := identifies[i+1].At.Sub(identifies[i].At), h.limits.reconnect<<i/2; gap < least {
			t.Errorf("wait %d was %v, want at least %v", i+1, gap, least)
		}
	}
}

func TestBackoffIsJitteredAndCapped(t *testing.T) {
	seen := map[time.Duration]bool{}
	for range 100 {
		wait := backoff(time.Second, 1000)
		if seen[wait] = true; wait < 16*time.Second || wait > 32*time.Second {
			t.Fatalf("wait of %v", wait)
		}
	}
	if len(seen) < 50 {
		t.Errorf("only %d different waits", len(seen))
	}
}

func TestTheLastIdentifiesAreLeftUnspent(t *testing.T) {
	for name, before := range map[string]int{"at start-up": 0, "later": 1} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, discordsim.Options{})
			if before == 0 {
				h.SetIdentifiesLeft(99)
				h.start()
			} else {
				h.start()
				h.ready()
				h.SetIdentifiesLeft(99)
				h.Connections()[0].Invalidate(false)
			}
			h.eventually("a warning", func() bool { return strings.Contains(h.log.String(), "few of today's identifies") })
			time.Sleep(10 * h.limits.identifyGap)
			h.stop()
			if err, got := h.exit(), len(h.Handshakes(discordsim.Identify)); err != nil || got != before {
				t.Errorf("%d identifies, error %v", got, err)
			}
		})
	}
}

func TestShardsFollowDiscordsAdviceAndTakeTurns(t *testing.T) {
	h := newHarness(t, discordsim.Options{Shards: 4, MaxConcurrency: 2})
	h.limits.identifyGap = 500 * time.Millisecond
	begun := time.Now().Truncate(time.Millisecond)
	h.start()
	h.ready()
	for _, identify := range h.Handshakes(discordsim.Identify) {
		if identify.Shard.ID >= 2 && identify.At.Sub(begun) < h.limits.identifyGap {
			t.Errorf("shard %d did not wait for its turn", identify.Shard.ID)
		}
	}
	h.reply(commands.Reply{Card: plain("here")})
	for id := range 4 {
		h.ann.In(h.NewServerOnShard("Far", id, 4).NewChannel("general")).Run("/rps help")
	}
}

func TestProcessesSplitShardsAndShareTheTurns(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	h.limits.identifyGap = 300 * time.Millisecond
	h.options.ShardCount, h.options.ShardIDs = 2, []int{0}
	other := &harness{Sim: h.Sim, script: &script{}, t: t, options: h.options, limits: h.limits, db: h.db}
	other.options.ShardIDs = []int{1}
	begun := time.Now().Truncate(time.Millisecond)
	h.start()
	other.start()
	h.ready()
	other.ready()
	if identifies := h.Handshakes(discordsim.Identify); len(identifies) != 2 || identifies[1].At.Sub(begun) < h.limits.identifyGap {
		t.Errorf("identifies %v, begun at %v", identifies, begun)
	}
	if h.count("listening 1") > 0 || other.count("listening 0") > 0 {
		t.Error("a process ran the other's shard")
	}
}

func TestConnectsWithoutTheDatabase(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	if err := h.db.Close(); err != nil {
		t.Fatal(err)
	}
	h.start()
	h.AwaitReady()
}

func TestServerChangesAreSavedInOrder(t *testing.T) {
	h := started(t)
	var failed atomic.Bool
	h.onNote(func(note string) error {
		if strings.HasPrefix(note, "joined") && !failed.Swap(true) {
			return errors.New("database is locked")
		}
		return nil
	})
	h.Server.SetUnavailable(true)
	h.Server.SetUnavailable(false)
	other := h.NewServer("Other")
	other.RemoveBot()
	h.Server.RemoveBot()
	h.Server.AddBot()
	h.awaitNote("joined " + h.Server.ID)

	got := slices.DeleteFunc(h.noted(), func(note string) bool { return note == "sweep" || strings.HasPrefix(note, "listening") })
	want := []string{
		"servers 0 [" + h.Server.ID + "]", "joined " + other.ID, "joined " + other.ID,
		"removed " + other.ID, "removed " + h.Server.ID, "joined " + h.Server.ID,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestFailedDialsSpendNoIdentifies(t *testing.T) {
	h := newHarness(t, discordsim.Options{})
	h.limits.reconnect = time.Millisecond
	h.SpoilHandshakes(2*identifyBurst, discordsim.HandshakeFault{When: discordsim.InsteadOfHello, Drop: true})
	h.start()
	h.ready()
}

func TestOneRefusalOfTheGatewaysAddressDoesNotEndARun(t *testing.T) {
	h := started(t)
	h.FailNext(1, discordsim.GetGatewayBot, discordsim.Fault{Status: 403})
	h.Connections()[0].Invalidate(false)
	h.Await("a new session", func() bool { return len(h.Handshakes(discordsim.Identify)) == 2 })
}
