package opponent

import (
	"math/rand/v2"

	"rpsbot/engine"
)

// A Learner plays one person in one variant. It is not safe for concurrent use.
type Learner struct {
	variant     *engine.Variant
	equilibrium []float64
	scene       *scene
	predictors  []predictor
	scores      []float32
	advice      []byMove
	purse       purse
	ready       bool
	pick        uint8
}

// New returns a learner that meets a stranger.
func New(v *engine.Variant) *Learner { return embedded().New(v) }

func newLearner(v *engine.Variant, r *rules, w *Weights, equilibrium []float64) *Learner {
	l := &Learner{variant: v, equilibrium: equilibrium, scene: newScene(r), purse: purse{openingPurse}}
	for _, h := range l.scene.hedges {
		l.predictors = append(l.predictors, h)
	}
	l.predictors = append(l.predictors, newModel(w, slowRate, slowKeep), newModel(w, fastRate, fastKeep))
	l.scores = make([]float32, len(l.predictors))
	l.advice = make([]byMove, len(l.predictors))
	return l
}

// Mix returns the probability of each move in the open round.
func (l *Learner) Mix() []float64 {
	if !l.ready {
		l.scene.survey()
		copy(l.advice, l.scene.votes)
		for i := hedgeCount; i < len(l.predictors); i++ {
			l.advice[i] = l.predictors[i].advise(l.scene)
		}
		l.pick = l.favourite()
		l.ready = true
	}
	stake := l.purse.stake()
	mix := make([]float64, len(l.equilibrium))
	for m, p := range l.equilibrium {
		mix[m] = (1 - stake) * p
	}
	mix[l.pick] += stake
	return mix
}

// Choose draws a move from the mix.
func (l *Learner) Choose(rng *rand.Rand) engine.Move {
	left := rng.Float64()
	for m, p := range l.Mix() {
		if left -= p; left < 0 {
			return engine.Move(m)
		}
	}
	return engine.Move(l.pick)
}

// Observe learns from a finished round.
func (l *Learner) Observe(own, theirs engine.Move) {
	r := l.scene.rules
	var earned float64
	for m, p := range l.Mix() {
		earned += p * float64(r.payoff[m][theirs])
	}
	l.purse.settle(earned)
	for i, p := range l.predictors {
		l.scores[i] = mixKeep*l.scores[i] + r.payoff[best(l.advice[i][:r.moves])][theirs]
		p.learn(l.scene, uint8(theirs))
	}
	l.scene.add(uint8(own), uint8(theirs))
	l.ready = false
}

// states lists all that l has learnt besides the rounds.
func (l *Learner) states() [][]float32 {
	states := [][]float32{l.purse[:], l.scores}
	for _, p := range l.predictors {
		states = append(states, p.state())
	}
	return states
}
