package bench

import (
	"database/sql"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

func wantTally(t *testing.T, c *crowd, want Tally) {
	t.Helper()
	check(t, c.play(t.Context()))
	got := c.tally
	if got.Presses() != c.Presses {
		t.Errorf("timed %d presses, want %d", got.Presses(), c.Presses)
	}
	got.Waits, got.Deferred = nil, 0 // these depend on the machine
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("tally (-want +got):\n%s", diff)
	}
}

func TestAnsweredPressesAreThoseThatTheBotSaved(t *testing.T) {
	t.Parallel()
	sim, file := startSim(t), storetest.File(t)
	c := Workload{Players: 4, Presses: 30, Rounds: 3, Channels: 2}.gather(sim)
	serve(t, sim.Token, sim.APIURL, storetest.OpenURL(t, file))
	awaitReady(t, sim)
	wantTally(t, c, Tally{Answered: 30, Matches: 12})

	db, err := sql.Open("sqlite", file)
	check(t, err)
	defer db.Close()
	var matches, rounds int
	check(t, db.QueryRow(`SELECT count(*), sum(json_array_length(state, '$.rounds')) FROM matches`).Scan(&matches, &rounds))
	if matches != 12 || rounds != 30 {
		t.Errorf("the bot saved %d rounds in %d matches, want 30 in 12", rounds, matches)
	}
}

func TestRefusedPressesAreTurnedAway(t *testing.T) {
	t.Parallel()
	sim := startSim(t)
	c := Workload{Players: 1, Presses: 5, Rounds: 10, Channels: 1}.gather(sim)
	db, err := store.Open(t.Context(), storetest.File(t))
	check(t, err)
	serve(t, sim.Token, sim.APIURL, db)
	awaitReady(t, sim)
	// The database is lost as the second press is answered.
	sim.Intercept(func(call discordsim.Call) discordsim.Fault {
		if strings.Contains(string(call.Body), "Round 3 of 10") {
			_ = db.Close()
		}
		return discordsim.Fault{}
	})
	wantTally(t, c, Tally{Answered: 2, TurnedAway: 3, Matches: 1})
}

func TestPressesWithNoBotAreUnanswered(t *testing.T) {
	t.Parallel()
	sim := simtest.Start(t, discordsim.Options{Deadline: 10 * time.Millisecond}).Sim
	c := Workload{Players: 2, Presses: 5, Rounds: 3, Channels: 1}.gather(sim)
	stop := serve(t, sim.Token, sim.APIURL, storetest.Open(t))
	awaitReady(t, sim)
	stop()
	wantTally(t, c, Tally{Unanswered: 5})
}

func TestPercentile(t *testing.T) {
	var d Durations
	for i := range time.Duration(200) {
		d = append(d, 200-i)
	}
	for p, want := range map[float64]time.Duration{50: 100, 99: 198, 100: 200} {
		if got := d.Percentile(p); got != want {
			t.Errorf("percentile %v of 1 to 200 is %d, want %d", p, got, want)
		}
	}
}
