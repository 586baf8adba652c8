package opponent

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rpsbot/engine"
)

func TestBeatsPlayersWithHabits(t *testing.T) {
	const rounds = 500
	for _, v := range engine.Builtins() {
		for _, c := range []struct {
			name    string
			player  player
			atLeast float64 // net wins a round
		}{
			{"constant", constant, 0.95},
			{"biased", sometimes(0.5, constant), 0.3},
			{"cyclic", cyclic, 0.9},
			{"win-stay-lose-shift", winStayLoseShift, 0.85},
			{"Markov", sometimes(0.8, markov), 0.5},
		} {
			t.Run(v.Name+"/"+c.name, func(t *testing.T) {
				if got := sit(v, 1).play(c.player, rounds) / rounds; got < c.atLeast {
					t.Errorf("won %.2f a round, want at least %.2f", got, c.atLeast)
				}
			})
		}
	}
}

func TestFollowsAChangeOfHabit(t *testing.T) {
	game := sit(builtin("classic"), 1)
	game.play(constant, 300)
	if got := game.play(cyclic, 50); got < 35 {
		t.Errorf("won %.1f of the 50 rounds after the change, want at least 35", got)
	}
}

func TestLosesLittleToSomeoneWhoKnowsItsMix(t *testing.T) {
	for _, v := range append(engine.Builtins(), jumble(7)) {
		t.Run(v.Name, func(t *testing.T) {
			game := sit(v, 1)
			if lost := -game.play(knower, 1000); lost > 10 {
				t.Errorf("lost %.1f in 1,000 rounds to a stranger, want at most 10", lost)
			}
			if won := game.play(cyclic, 200); won < 120 {
				t.Errorf("won %.1f of 200 easy rounds afterwards, want at least 120", won)
			}
			if lost := -game.play(knower, 1000); lost > 15 {
				t.Errorf("lost %.1f in 1,000 rounds after being baited, want at most 15", lost)
			}
		})
	}
}

func TestMixIsSoundInAnyVariant(t *testing.T) {
	variants := []*engine.Variant{ladder(3), ladder(engine.MaxMoves)}
	for n := 3; n <= engine.MaxMoves; n++ {
		variants = append(variants, jumble(n))
	}
	for _, v := range variants {
		game, outclassed := sit(v, 1), v.Outclassed()
		for _, p := range slices.Repeat([]player{constant, constant, uniform, knower, unbeatable, cyclic}, 4) {
			game.play(p, 5)
			mix := game.Mix()
			if sum := floats.Sum(mix); len(mix) != len(v.Moves) || math.IsNaN(sum) || math.Abs(sum-1) > 1e-9 || slices.Min(mix) < 0 {
				t.Fatalf("%s: mix %v is no distribution", v.Name, mix)
			}
			for _, o := range outclassed {
				if mix[o.Move] > 0 {
					t.Fatalf("%s: mix %v plays move %d, which is never better than %d", v.Name, mix, o.Move, o.By)
				}
			}
			for _, state := range game.states() {
				if slices.ContainsFunc(state, func(x float32) bool { return math.IsNaN(float64(x)) }) {
					t.Fatalf("%s: learnt NaN", v.Name)
				}
			}
		}
	}
}

func TestLearnsWithFifteenMoves(t *testing.T) {
	wheel := invent("Wheel", 15, func(later, earlier engine.Move) bool { return later-earlier <= 7 })
	if got := sit(wheel, 1).play(cyclic, 200); got < 150 {
		t.Errorf("won %.1f of 200 rounds, want at least 150", got)
	}
}

func TestChooseFollowsTheMix(t *testing.T) {
	game := sit(builtin("spock"), 1)
	game.play(knower, 7) // half empties the purse, so that the mix is uneven
	const draws = 20_000
	shares := make([]float64, len(game.Mix()))
	for range draws {
		shares[game.Choose(game.rng)] += 1.0 / draws
	}
	if !floats.EqualApprox(shares, game.Mix(), 0.015) || slices.Max(shares) == 1 {
		t.Errorf("drew %v from the mix %v", shares, game.Mix())
	}
}

func TestEmbeddedWeightsFitTheCues(t *testing.T) {
	if w := embedded(); len(w.Amounts) != amountCount || len(w.Facts) != factCount {
		t.Error("the cues have changed: run rpsbench fit to make weights.json again")
	}
}

func TestFitCarriesAHabitToStrangers(t *testing.T) {
	v := builtin("classic")
	var lessons []Lesson
	for seed := range uint64(40) {
		game := sit(v, seed)
		game.play(sometimes(0.9, winStayLoseShift), 20)
		lessons = append(lessons, Study(v, game.past))
	}
	weights := Fit(lessons)
	var won float64
	for seed := range uint64(20) {
		game := sit(v, 100+seed)
		game.Learner = weights.New(v)
		game.play(uniform, 1)
		won += game.play(winStayLoseShift, 2) / 40
	}
	if won < 0.8 {
		t.Errorf("won %.2f a round in rounds 2 and 3, want at least 0.8", won)
	}
}

func benchmark(b *testing.B, each func(b *testing.B, game *table)) {
	for _, v := range append(engine.Builtins(), jumble(engine.MaxMoves)) {
		b.Run(v.Name, func(b *testing.B) {
			game := sit(v, 1)
			game.play(uniform, maxRounds-1)
			b.ReportAllocs()
			each(b, game)
		})
	}
}

// BenchmarkChoose times learning from a round and choosing the next move.
func BenchmarkChoose(b *testing.B) {
	benchmark(b, func(b *testing.B, game *table) {
		for b.Loop() {
			game.Observe(game.Choose(game.rng), uniform(game.Learner, nil, game.rng))
		}
	})
}

// BenchmarkPress times all that the bot asks for on a press.
func BenchmarkPress(b *testing.B) {
	benchmark(b, func(b *testing.B, game *table) {
		memory := game.Memory()
		for b.Loop() {
			l := Recall(game.variant, memory)
			l.Observe(0, 1)
			l.Choose(game.rng)
			l.Memory()
		}
		b.ReportMetric(float64(len(memory)), "stored-B")
	})
}

func BenchmarkHabit(b *testing.B) {
	benchmark(b, func(b *testing.B, game *table) {
		for b.Loop() {
			game.Habit()
		}
	})
}
