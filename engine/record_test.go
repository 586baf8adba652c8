package engine_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
)

func TestRecord(t *testing.T) {
	one := engine.Format{Rounds: 1}
	var r engine.Record
	for _, m := range []engine.Match{
		played(t, engine.Duel, one, "rs"),
		played(t, engine.Solo, one, "ps"),
		played(t, engine.Duel, one, "rs"),
		played(t, engine.Duel, one, "s-").TimeOut(), // no result, and a pick that nobody saw
		played(t, engine.Duel, one, "rr"),
		played(t, engine.Party, one, "prr"),
	} {
		r = r.After(m.Board, engine.First)
	}
	want := engine.Record{
		People:   engine.Run{Tally: engine.Tally{Won: 3, Drawn: 1}, Streak: 1, BestStreak: 2},
		Computer: engine.Run{Tally: engine.Tally{Lost: 1}},
		Moves:    map[string]int{"Rock": 3, "Paper": 2},
	}
	if diff := cmp.Diff(want, r) + cmp.Diff([]string{"Rock", "Paper"}, r.Favourites()); diff != "" {
		t.Error(diff)
	}
}
