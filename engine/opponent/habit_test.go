package opponent

import (
	"math/rand/v2"
	"strings"
	"testing"

	"rpsbot/engine"
)

func TestHabit(t *testing.T) {
	for _, c := range []struct{ own, theirs, want string }{
		{"", "", ""},
		{"PSR", "RRR", ""},
		{"PSRPSRRPSP", "RRRRRRRRRR", "You picked Rock 10 times out of 10."},
		{"RPSRPSRRPSP", "PRRRRRRRRRR", "You picked Rock 10 times out of 11."},
		{"RRSPSPPRSRSP", "RPSRPSRPSRPS", "You switched to a move that beats your last one 11 times out of 11."},
		{"RSSPRPPSRRSP", "PRSSPRPPSRRS", "You copied the computer's last move 11 times out of 11."},
		{strings.Repeat("PRRRSPSS", 4), strings.Repeat("RPSPPPRS", 4), "After a loss you picked Paper 12 times out of 12."},
		{strings.Repeat("P", maxRounds+1), strings.Repeat("S", maxRounds+1), "You picked Scissors 769 times out of 769 in your last 769 rounds."},
	} {
		l := New(builtin("classic"))
		for i := range c.own {
			l.Observe(engine.Move(strings.IndexByte("RPS", c.own[i])), engine.Move(strings.IndexByte("RPS", c.theirs[i])))
		}
		if got, ok := l.Habit(); got != c.want || ok != (c.want != "") {
			t.Errorf("after %.32s: got %q, %t; want %q", c.theirs, got, ok, c.want)
		}
	}
}

func TestRandomPlayersAreRarelyToldOfAHabit(t *testing.T) {
	for _, c := range []struct {
		name                      string
		variant                   *engine.Variant
		player                    player
		people, matches, ofRounds int
	}{
		{"one short match", builtin("classic"), uniform, 1000, 1, 10},
		{"one longer match", builtin("classic"), uniform, 1000, 1, 25},
		{"regulars", builtin("classic"), uniform, 10, 400, 3},
		{"five moves", builtin("spock"), uniform, 100, 10, 3},
		{"uneven moves", builtin("mug"), uniform, 100, 10, 3},
		{"by the equilibrium", builtin("mug"), unbeatable, 20, 50, 3},
		{"one move beats all", ladder(4), unbeatable, 1, 20, 3},
	} {
		rng := rand.New(rand.NewPCG(1, 0))
		told := 0
		for range c.people {
			l := New(c.variant)
			for range c.matches {
				for range c.ofRounds {
					// Habit reads only the rounds, so the learning can be skipped.
					l.scene.add(uint8(uniform(l, nil, rng)), uint8(c.player(l, nil, rng)))
				}
				if _, ok := l.Habit(); ok {
					told++
				}
			}
		}
		share := 100 * float64(told) / float64(c.people*c.matches)
		t.Logf("%s: told in %.1f%% of matches", c.name, share)
		if share >= 5 {
			t.Errorf("%s: want under 5%%", c.name)
		}
	}
}
