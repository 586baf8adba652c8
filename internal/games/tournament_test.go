package games_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

func entrant(i int) string { return fmt.Sprint("P", i) }

func (r *room) lobby(entrants int) string {
	r.t.Helper()
	lobby, err := r.OpenLobby(r.ctx, r.by("Host"), engine.Builtins()[0], 1)
	r.check(err)
	for i := range entrants {
		_, err := r.Join(r.ctx, r.by(entrant(i)), lobby.ID, "card")
		r.check(err)
	}
	return lobby.ID
}

func (r *room) begin(entrants int) store.Tournament {
	r.t.Helper()
	standing, err := r.Begin(r.ctx, r.by("Host"), r.lobby(entrants), "card")
	r.check(err)
	return standing.Tournament
}

// bouts returns the running matches, posted or not.
func (r *room) bouts() (views []games.View) {
	r.t.Helper()
	matches, err := r.db.RunningIn(r.ctx, r.place.Channel, engine.MaxEntrants)
	r.check(err)
	for _, m := range matches {
		v, err := r.View(r.ctx, r.by(""), m.ID)
		r.check(err)
		views = append(views, v)
	}
	return views
}

func TestEverySizeWithNoShowsAndRestarts(t *testing.T) {
	for size := engine.MinEntrants; size <= engine.MaxEntrants; size++ {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			inRoom(t, func(r *room) {
				tournament, seen := r.begin(size), map[string]games.View{}
				for step := uint64(0); !tournament.Over() || !tournament.Due.IsZero(); step++ {
					if step > 200 {
						r.t.Fatalf("stuck at %v", tournament.Bracket)
					}
					for _, bout := range r.bouts() {
						seen[bout.ID] = bout
						// Seeded by slot and seat, since the draw itself is random.
						rng := rand.New(rand.NewPCG(uint64(size)<<8+uint64(bout.Slot), step))
						for _, p := range bout.Players {
							if !bout.Unposted() && rng.IntN(4) > 0 && !bout.Picked[seatIn(bout, p)] {
								r.press(p.Name, bout, engine.Move(rng.IntN(3)))
							}
						}
					}
					rng := rand.New(rand.NewPCG(uint64(size), step))
					if rng.IntN(4) == 0 {
						r.restart()
					}
					r.after([]time.Duration{time.Second, turnTime}[rng.IntN(2)])
					var err error
					tournament, err = r.db.Tournament(r.ctx, tournament.ID)
					r.check(err)
				}
				r.audit(tournament, seen)
			})
		})
	}
}

func seatIn(v games.View, p store.Person) engine.Seat {
	if v.Players[engine.First] == p {
		return engine.First
	}
	return engine.Second
}

// audit checks the records against the bouts, and that all but the champion went out once.
func (r *room) audit(tournament store.Tournament, bouts map[string]games.View) {
	tallies, defeats := map[string]engine.Tally{}, map[string]int{}
	for _, bout := range bouts {
		bout = r.now(bout)
		for seat, p := range bout.Players {
			tallies[p.Name] = tallies[p.Name].Add(bout.Outcome(engine.Seat(seat)))
			if len(bout.Winners) == 0 || bout.Winners[0] != engine.Seat(seat) {
				defeats[p.Name]++
			}
		}
	}
	for seed, p := range tournament.Players {
		titles := 0
		if tournament.Bracket[engine.Final] == engine.Seed(seed) {
			titles = 1
		}
		if stats := r.stats(p.Name); stats.People.Tally != tallies[p.Name] || stats.Titles != titles || defeats[p.Name] != 1-titles {
			r.t.Errorf("%s has %+v and %d titles, but the bouts give %+v and %d defeats", p.Name, stats.People, stats.Titles, tallies[p.Name], defeats[p.Name])
		}
	}
	if tournament.Phase != store.Decided || len(r.bouts()) > 0 {
		r.t.Errorf("it ended %s, with %d bouts running", tournament.Phase, len(r.bouts()))
	}
}

func TestBoutClockStartsWithItsCard(t *testing.T) {
	inRoom(t, func(r *room) {
		r.begin(2)
		bout := r.bouts()[0]
		r.after(time.Hour) // posts it
		r.after(turnTime - time.Second)
		r.wantRunning(bout)
		r.after(time.Second)
		r.wantEnd(bout, engine.TimedOut)
	})
}

func TestLevelBoutGoesToTheHigherRating(t *testing.T) {
	inRoom(t, func(r *room) {
		r.beat(entrant(1), "Ann")
		r.begin(2)
		bout := r.bouts()[0]
		for range engine.BoutRounds {
			bout = r.press(entrant(0), r.press(entrant(1), bout, rock), rock)
		}
		if !bout.Over() || r.stats(entrant(1)).Titles != 1 {
			r.t.Errorf("the higher seed has no title after %d ties", len(bout.Rounds))
		}
	})
}
