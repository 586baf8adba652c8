package opponent

import (
	"math"
	"math/rand/v2"
	"slices"

	"rpsbot/engine"
)

// A Round is a finished round of a recorded game.
type Round struct{ Own, Theirs engine.Move }

// A Lesson is one person's game, ready to be fitted on.
type Lesson struct{ examples []example }

type example struct {
	cues   []cues
	picked uint8
	weight float32
}

const (
	// epochs is how often each round is gone over. Stopping early keeps rare cues small.
	epochs = 6
	// fitRate is the size of the first step. The steps shrink evenly to nothing.
	fitRate = 0.004
	// shrink pulls the weights of the amounts, which overlap heavily, towards zero.
	shrink = 0.005
	// The first round counts double and round earlyRounds one and a half
	// times, because few people play for long.
	earlyRounds = 30
	// precision rounds the weights to four decimals.
	precision = 1e4
)

// Study works out the cues before each round of a game.
func Study(v *engine.Variant, game []Round) Lesson {
	s := newScene(tabulate(v))
	var lesson Lesson
	for i, r := range game {
		s.survey()
		e := example{picked: uint8(r.Theirs), weight: 1 + earlyRounds/float32(earlyRounds+i)}
		for _, c := range s.cues {
			e.cues = append(e.cues, cues{slices.Clone(c.amounts), slices.Clone(c.facts)})
		}
		lesson.examples = append(lesson.examples, e)
		for _, h := range s.hedges {
			h.learn(s, e.picked)
		}
		s.add(uint8(r.Own), e.picked)
	}
	return lesson
}

// Fit finds the weights under which the people's picks are likeliest, by
// stochastic gradient descent. The same lessons give the same weights.
func Fit(lessons []Lesson) *Weights {
	var examples []example
	for _, lesson := range lessons {
		examples = append(examples, lesson.examples...)
	}
	w := &Weights{make([]float32, amountCount), make([]float32, factCount)}
	rng := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		for i, at := range rng.Perm(len(examples)) {
			done := float32(epoch*len(examples)+i) / float32(epochs*len(examples))
			w.step(examples[at], fitRate*(1-done))
		}
	}
	for _, weights := range [][]float32{w.Amounts, w.Facts} {
		for i, weight := range weights {
			weights[i] = float32(math.Round(float64(weight)*precision) / precision)
		}
	}
	return w
}

func (w *Weights) step(e example, rate float32) {
	var odds byMove
	for move, c := range e.cues {
		odds[move] = w.weigh(c)
	}
	softmax(odds[:len(e.cues)])
	blas.Sscal(amountCount, 1-rate*shrink, w.Amounts, 1)
	for move, c := range e.cues {
		slope := rate * e.weight * surprise(&odds, move, e.picked)
		blas.Saxpy(amountCount, slope, c.amounts, 1, w.Amounts, 1)
		for _, fact := range c.facts {
			w.Facts[fact] += slope
		}
	}
}
