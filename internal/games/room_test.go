package games_test

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

const (
	turnTime = 2 * time.Minute
	day      = 24 * time.Hour

	rock, paper, scissors engine.Move = 0, 1, 2
)

var onlyShard = games.Shard{ID: 0, Count: 1}

// room is a server's channel.
type room struct {
	*games.Games
	t     *testing.T
	ctx   context.Context
	db    *store.Store
	place store.Place
	ids   int
}

// inRoom runs test on a simulated clock.
func inRoom(t *testing.T, test func(*room)) {
	t.Helper()
	t.Parallel()
	url := storetest.URL(t)
	synctest.Test(t, func(t *testing.T) { test(openRoom(t, url)) })
}

// openRoom returns a room on that database, with the clock of its caller.
func openRoom(t *testing.T, url string) *room {
	r := &room{t: t, ctx: t.Context(), db: storetest.OpenURL(t, url), place: store.Place{Home: "1", Channel: "2", Venue: store.Server}}
	r.restart()
	return r
}

// restart forgets all that is not in the database.
func (r *room) restart() { r.Games = r.process() }

func (r *room) process() *games.Games {
	g := games.New(r.db, turnTime)
	g.Listening(onlyShard, true)
	return g
}

func (r *room) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// by returns a new interaction by that player.
func (r *room) by(name string) games.Caller {
	r.ids++
	return games.Caller{Person: person(name), Place: r.place, Interaction: strconv.Itoa(1000 + r.ids)}
}

func person(name string) store.Person { return store.Person{ID: "id-" + name, Name: name} }

func classic(rounds int) games.Setup {
	return games.Setup{Variant: engine.Builtins()[0], Format: engine.Format{Rounds: rounds}, Typos: engine.AskAgain, Difficulty: opponent.Random}
}

func (r *room) solo(name string, rounds int) games.View {
	r.t.Helper()
	started, err := r.StartSolo(r.ctx, r.by(name), classic(rounds))
	r.check(err)
	return started.View
}

func (r *room) challenge(name, rival string, rounds int) games.View {
	r.t.Helper()
	started, err := r.Challenge(r.ctx, r.by(name), classic(rounds), person(rival))
	r.check(err)
	return started.View
}

func pressOn(v games.View, move engine.Move) games.Press {
	return games.Press{Match: v.ID, Round: v.Round(), Move: move, Message: "card-" + v.ID}
}

func (r *room) press(name string, v games.View, move engine.Move) games.View {
	r.t.Helper()
	v, err := r.Press(r.ctx, r.by(name), pressOn(v, move))
	r.check(err)
	return v
}

// beat has winner take a one-round duel from loser.
func (r *room) beat(winner, loser string) games.View {
	r.t.Helper()
	v := r.challenge(winner, loser, 1)
	return r.press(loser, r.press(winner, v, rock), scissors)
}

func (r *room) now(v games.View) games.View {
	r.t.Helper()
	v, err := r.View(r.ctx, r.by(""), v.ID)
	r.check(err)
	return v
}

// after lets time pass, then deals with what is due as the bot would.
func (r *room) after(d time.Duration) {
	r.t.Helper()
	time.Sleep(d)
	due, err := r.Due(r.ctx)
	r.check(err)
	for _, d := range due {
		changes, err := r.Tick(r.ctx, d.Channel, d.Game)
		r.check(err)
		switch {
		case changes.Match != nil:
			_, err = r.Shown(r.ctx, d.Channel, d.Game, changes.Match.Version, "card-"+d.Game)
		case changes.Tournament != nil:
			_, err = r.Shown(r.ctx, d.Channel, d.Game, changes.Tournament.Version, "card-"+d.Game)
		}
		r.check(err)
	}
}

func (r *room) wantEnd(v games.View, ending engine.Ending, winners ...engine.Seat) {
	r.t.Helper()
	if v = r.now(v); v.Ending != ending || !slices.Equal(v.Winners, winners) {
		r.t.Errorf("ending %q with winners %v, want %q with %v", v.Ending, v.Winners, ending, winners)
	}
}

func (r *room) wantRunning(v games.View) {
	r.t.Helper()
	r.wantEnd(v, "")
}

func (r *room) stats(name string) games.Stats {
	r.t.Helper()
	stats, err := r.Stats(r.ctx, r.by(name), person(name).ID)
	r.check(err)
	return stats
}
