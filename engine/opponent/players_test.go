package opponent

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"rpsbot/engine"
)

// A player picks from the finished rounds. Only knower looks at the learner.
type player func(l *Learner, past []Round, rng *rand.Rand) engine.Move

func constant(*Learner, []Round, *rand.Rand) engine.Move { return 1 }

func uniform(l *Learner, _ []Round, rng *rand.Rand) engine.Move {
	return engine.Move(rng.IntN(len(l.variant.Moves)))
}

func unbeatable(l *Learner, _ []Round, rng *rand.Rand) engine.Move {
	left := rng.Float64()
	return engine.Move(slices.IndexFunc(l.equilibrium, func(p float64) bool { left -= p; return left < 0 }))
}

func cyclic(l *Learner, past []Round, _ *rand.Rand) engine.Move {
	return engine.Move(len(past) % len(l.variant.Moves))
}

// sometimes follows p in the given share of rounds, and is otherwise random.
func sometimes(share float64, p player) player {
	return func(l *Learner, past []Round, rng *rand.Rand) engine.Move {
		if len(past) > 0 && rng.Float64() < share {
			return p(l, past, rng)
		}
		return uniform(l, past, rng)
	}
}

func winStayLoseShift(l *Learner, past []Round, _ *rand.Rand) engine.Move {
	if len(past) == 0 {
		return 0
	}
	last := past[len(past)-1]
	if l.variant.Beats(last.Theirs, last.Own) {
		return last.Theirs
	}
	return (last.Theirs + 1) % engine.Move(len(l.variant.Moves))
}

// markov follows from its own last two moves.
func markov(l *Learner, past []Round, rng *rand.Rand) engine.Move {
	if len(past) < 2 {
		return uniform(l, past, rng)
	}
	return (past[len(past)-1].Theirs + past[len(past)-2].Theirs + 1) % engine.Move(len(l.variant.Moves))
}

// knower gives the best answer to the learner's mix.
func knower(l *Learner, _ []Round, _ *rand.Rand) engine.Move {
	earns := make([]float64, len(l.variant.Moves))
	for m := range earns {
		earns[m] = expected(l, engine.Move(m))
	}
	return engine.Move(slices.Index(earns, slices.Min(earns)))
}

// expected is what the learner's mix earns against a move.
func expected(l *Learner, theirs engine.Move) (earned float64) {
	for m, p := range l.Mix() {
		if l.variant.Beats(engine.Move(m), theirs) {
			earned += p
		} else if l.variant.Beats(theirs, engine.Move(m)) {
			earned -= p
		}
	}
	return earned
}

// A table is a learner and its game so far.
type table struct {
	*Learner
	past []Round
	rng  *rand.Rand
}

func sit(v *engine.Variant, seed uint64) *table {
	return &table{Learner: New(v), rng: rand.New(rand.NewPCG(seed, 0))}
}

// play returns the learner's expected net wins.
func (t *table) play(p player, rounds int) (net float64) {
	for range rounds {
		r := Round{Own: t.Choose(t.rng), Theirs: p(t.Learner, t.past, t.rng)}
		net += expected(t.Learner, r.Theirs)
		t.Observe(r.Own, r.Theirs)
		t.past = append(t.past, r)
	}
	return net
}

func builtin(name string) *engine.Variant {
	v, _ := engine.Builtin(name)
	return v
}

// invent makes a variant of n moves. laterWins settles each pair.
func invent(name string, n int, laterWins func(later, earlier engine.Move) bool) *engine.Variant {
	v := &engine.Variant{Name: name}
	for later := range engine.Move(n) {
		v.Moves = append(v.Moves, engine.Sign{Name: fmt.Sprint("Move ", later)})
		for earlier := range later {
			rule := engine.Rule{Winner: earlier, Loser: later}
			if laterWins(later, earlier) {
				rule = engine.Rule{Winner: later, Loser: earlier}
			}
			v.Rules = append(v.Rules, rule)
		}
	}
	return v
}

func ladder(n int) *engine.Variant {
	return invent("Ladder", n, func(_, _ engine.Move) bool { return true })
}

func jumble(n int) *engine.Variant {
	rng := rand.New(rand.NewPCG(uint64(n), 0))
	return invent(fmt.Sprint("Jumble", n), n, func(_, _ engine.Move) bool { return rng.IntN(2) == 0 })
}
