package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
	"rpsbot/internal/store/storetest"
)

// builtBot returns the path of rpsbot, which is built when a test first needs it.
var builtBot func() (string, error)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "rpsbot-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	builtBot = sync.OnceValues(func() (string, error) {
		path := filepath.Join(folder, "rpsbot.exe") // Windows needs the ending, and the others do not mind it
		if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "rpsbot/cmd/rpsbot").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, out)
		}
		return path, nil
	})
	m.Run()
}

// launch starts the built bot on the world's Discord and database, and returns
// its kill -9. Until then it must not exit, nor log an error.
func (w *world) launch(settings ...string) (kill func()) {
	w.t.Helper()
	path, err := builtBot()
	if err != nil {
		w.t.Fatal(err)
	}
	var log bytes.Buffer
	cmd := exec.Command(path)
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Dir(path), &log, &log
	cmd.Env = slices.Concat(w.Env(), []string{"DATABASE_URL=" + w.database, "RPS_TURN_TIME=10m"}, settings)
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		ended := cmd.Process.Kill() != nil
		if err := cmd.Wait(); ended || err == nil || strings.Contains(log.String(), "level=ERROR") {
			w.t.Errorf("rpsbot (%v) printed:\n%s", err, &log)
		}
	})
	w.t.Cleanup(kill)
	return kill
}

func (w *world) awaitConnections(n int) {
	w.t.Helper()
	w.Await(fmt.Sprint(n, " connections"), func() bool { return len(w.Connections()) == n })
}

// joinProcess launches one more process and waits for it. It spares the next its
// wait for a turn to identify.
func (w *world) joinProcess(settings ...string) (kill func()) {
	w.t.Helper()
	n := len(w.Connections())
	w.SetIdentifiesLeft(1000)
	end := w.launch(settings...)
	w.awaitConnections(n + 1)
	w.alterDatabase(`DELETE FROM identifies`)
	return func() {
		w.t.Helper()
		n := len(w.Connections())
		end()
		w.awaitConnections(n - 1)
	}
}

func postgresWorld(t *testing.T, o discordsim.Options) *world {
	t.Helper()
	w := stoppedWorld(t, o)
	if !w.onPostgres() {
		w.database = storetest.Postgres(t) // which skips
	}
	return w
}

func shardOfTwo(id int) []string { return []string{"SHARD_COUNT=2", fmt.Sprint("SHARD_IDS=", id)} }

func (w *world) channelOnShard(id int) *discordsim.Channel {
	return w.NewServerOnShard(fmt.Sprint("Shard ", id), id, 2).NewChannel("games")
}

// leadingDuel is a duel in c in which leader has won the first round.
func (w *world) leadingDuel(c *discordsim.Channel, leader, other simtest.Player) discordsim.Message {
	w.t.Helper()
	card := leader.In(c).Run("/rps start opponent:" + other.Mention()).Message
	w.takeRound(card, leader, other)
	return w.AwaitText(card, "Round 2 of 3")
}

func TestProcessesThatStartTogetherMigrateOnceAndPaceTheirIdentifies(t *testing.T) {
	// The Sim fails the test on a quicker identify. Half of Discord's gap leaves room for a busy machine.
	w := postgresWorld(t, discordsim.Options{Shards: 2, IdentifyGap: 2500 * time.Millisecond})
	channels := []*discordsim.Channel{w.channelOnShard(0), w.channelOnShard(1)}
	w.launch(shardOfTwo(0)...)
	w.launch(shardOfTwo(1)...)
	w.AwaitReady()
	for _, c := range channels {
		w.leadingDuel(c, w.ben, w.cy)
	}
	w.awaitRows(`SELECT count(*) FROM rpsbot_migrations WHERE version_id = 1`, 1)
	if identifies := w.Handshakes(discordsim.Identify); len(identifies) != 2 {
		t.Errorf("want one identify a shard, got %v", identifies)
	}
}

func TestKillingOneShardsProcessCostsNeitherShardAGame(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{Shards: 2})
	here, there := w.channelOnShard(0), w.channelOnShard(1)
	killHere, killThere := w.joinProcess(shardOfTwo(0)...), w.joinProcess(shardOfTwo(1)...)
	w.AwaitReady()
	near, far := w.leadingDuel(here, w.ben, w.cy), w.leadingDuel(there, w.ben, w.cy)

	killThere()
	wantText(t, w.takeRound(near, w.cy, w.ben), "Ben 1 – 1 Cy")

	// Both deadlines pass, but the players of the dead shard could not have picked.
	killHere()
	w.alterDatabase(`UPDATE matches SET deadline = 1`)
	w.joinProcess(append(shardOfTwo(0), "RPS_TURN_TIME=1s")...)
	w.AwaitText(near, "Neither picked in time")
	w.joinProcess(shardOfTwo(1)...)
	w.takeRound(far, w.ben, w.cy)
	wantField(t, w.takeRound(far, w.ben, w.cy), "Score", "Ben 3 – 0 Cy · 0 ties")
	w.auditRecords()
}

func TestForgettingHoldsInTheProcessOfAnotherShard(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{Shards: 2})
	here, there := w.channelOnShard(0), w.channelOnShard(1)
	w.joinProcess(shardOfTwo(0)...)
	w.joinProcess(shardOfTwo(1)...)
	w.AwaitReady()

	// The far process has all of these in memory.
	solo := w.ben.Press(w.ben.In(there).Run("/rps start difficulty:learning").Message, "Rock").Message
	duel := w.leadingDuel(there, w.ben, w.cy)
	w.ben.Press(duel, "Rock")
	party := w.partyRound(w.ann.In(there).Run("/rps party rounds:1").Message, "Rock", "Rock", "Rock")
	lobby := w.ben.In(there).Run("/rps tournament").Message
	w.ben.Press(lobby, "Join")

	wantText(t, w.ben.Press(w.ben.In(here).Run("/rps forget").Message, "Confirm").Message, "forgotten")
	w.AwaitText(duel, "Former player quit")
	w.AwaitText(lobby, "0 of 64")

	wantField(t, w.cy.Press(duel, "Scissors").Message, "Winner", "Cy")
	w.dee.Press(party, "Paper")
	wantField(t, w.ann.Press(party, "Reveal").Message, "Winner", "Dee")
	w.dee.Press(lobby, "Join")
	wantPrivate(t, w.ben.Press(solo, "Rock"), "no longer have")
	w.wantNoTraceOf(w.ben.User)
}

func TestForgettingHoldsAgainstAnEndingInAnotherProcess(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{Shards: 2})
	here, there := w.channelOnShard(0), w.channelOnShard(1)
	w.joinProcess(shardOfTwo(0)...)
	w.joinProcess(shardOfTwo(1)...)
	w.AwaitReady()
	for i := range 20 {
		leaver := w.NewPlayer(fmt.Sprintf("Leaver %02d", i))
		solo := leaver.In(there).Run("/rps start rounds:1 difficulty:learning").Message
		duel := leaver.In(there).Run("/rps start rounds:1 opponent:@Cy").Message
		leaver.Press(duel, "Rock")
		forget := w.Sent(leaver.User.Press(leaver.In(here).Run("/rps forget").Message, "Confirm"))
		time.Sleep(rand.N(10 * time.Millisecond))
		lastPresses := []*discordsim.Interaction{w.Sent(w.cy.User.Press(duel, "Paper")), w.Sent(leaver.User.Press(solo, "Rock"))}
		wantText(t, w.Answer(forget).Message, "forgotten")
		for _, press := range lastPresses {
			w.Answer(press)
		}
		w.wantNoTraceOf(leaver.User)
	}
}

func TestTwoProcessesOnOneShardCountEachPressOnce(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{})
	crowd := newCrowd(w)
	killOld := w.joinProcess()
	w.AwaitReady()
	for range 3 {
		killNew := w.joinProcess()
		crowd.playDuring(func() {
			crowd.awaitProgress()
			killOld()
			crowd.awaitProgress()
		})
		// A typed pick names no round, so one still on its way would upset the next.
		w.Acknowledgement(crowd.typed)
		crowd.auditSightings()
		killOld = killNew
	}
	crowd.finish()
}

func TestTwoProcessesOnOneShardActOnEachDeadlineOnce(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{})
	w.start()
	var duels []discordsim.Message
	for range 12 {
		duels = append(duels, w.leadingDuel(w.Server.NewChannel("duel"), w.ben, w.cy))
	}
	party := w.partyRound(w.ann.Run("/rps party rounds:9").Message, "Rock", "Paper", "Rock")
	bracket := w.bracketOf("", w.ann, w.ben, w.cy, w.dee)
	w.ann.Press(w.boutOf(w.ann), "Rock")
	w.boutCardsPosted(2)
	w.stop()
	w.awaitConnections(0)

	killFirst := w.joinProcess("RPS_TURN_TIME=1s")
	w.joinProcess("RPS_TURN_TIME=1s")
	time.Sleep(1500 * time.Millisecond) // past the time that a restart gives back
	w.alterDatabase(`UPDATE matches SET deadline = 1`)
	for _, duel := range duels {
		w.AwaitText(duel, "Winner: Ben")
	}
	wantStandings(t, w.AwaitText(party, "Winner"), "Ben · 2 points", "Ann · 0 points", "Cy · 0 points")
	w.wantChampion(bracket, "Ann")

	killFirst()
	for _, duel := range duels {
		var endings, extensions int
		for _, c := range w.Calls() {
			switch {
			case c.Channel != duel.ChannelID:
			case bytes.Contains(c.Body, []byte("Winner")):
				endings++
			case c.Route == discordsim.EditInChannel:
				extensions++
			}
		}
		// A process that was slow to start extends the round, and redraws an
		// ending that overtakes that edit.
		if endings < 1 || endings > 1+extensions {
			t.Errorf("an ending was drawn %d times, after %d extensions", endings, extensions)
		}
	}
	wantText(t, w.cy.Run("/rps stats").Message, "0 won · 13 lost")
	wantField(t, w.ann.Run("/rps stats").Message, "Titles", "🏆 1 tournament")
	w.auditRecords()
}

func TestACardEndsOnItsNewestStateThoughOneProcessIsSlowToEditIt(t *testing.T) {
	w := postgresWorld(t, discordsim.Options{})
	w.start()
	party := w.partyRound(w.ann.Run("/rps party").Message, "Rock", "Paper", "Rock")
	w.stop()
	w.awaitConnections(0)
	w.joinProcess("RPS_TURN_TIME=1s")
	w.joinProcess("RPS_TURN_TIME=1s")

	// One process's edit is on its way while the other acts on the next deadline.
	ended := make(chan struct{})
	release := sync.OnceFunc(func() { close(ended) })
	defer release()
	var held atomic.Bool
	w.Intercept(func(c discordsim.Call) discordsim.Fault {
		if c.Route == discordsim.EditInChannel && held.CompareAndSwap(false, true) {
			<-ended
		}
		return discordsim.Fault{}
	})
	w.alterDatabase(`UPDATE matches SET deadline = 1`)
	party = w.AwaitText(party, "Winner: Ben")
	release()
	w.Await("the slow edit", func() bool { return w.Current(party).Edits > party.Edits })
	w.AwaitText(party, "Winner: Ben")
}
