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
	mixer       *mixer
	purse       purse
	favourite   engine.Move // NoMove until the open round has been thought about
}

// New returns a learner that meets a stranger.
func New(v *engine.Variant) *Learner { return embedded().New(v) }

func newLearner(v *engine.Variant, r *rules, w *Weights, equilibrium []float64) *Learner {
	s := newScene(r)
	predictors := []predictor{newSteadyModel(w), newEagerModel(w)}
	for _, h := range s.hedges {
		predictors = append(predictors, h)
	}
	return &Learner{
		variant:     v,
		equilibrium: equilibrium,
		scene:       s,
		mixer:       newMixer(predictors...),
		purse:       purse{openingPurse},
		favourite:   engine.NoMove,
	}
}

// Mix returns the probability of each move in the open round.
func (l *Learner) Mix() []float64 {
	if l.favourite == engine.NoMove {
		l.scene.survey()
		l.favourite = engine.Move(l.mixer.favourite(l.scene))
	}
	stake := l.purse.stake()
	mix := make([]float64, len(l.equilibrium))
	for m, p := range l.equilibrium {
		mix[m] = (1 - stake) * p
	}
	mix[l.favourite] += stake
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
	return l.favourite // the mix may add up to a hair under 1
}

// Observe learns from a finished round. Both moves must be of the variant.
func (l *Learner) Observe(own, theirs engine.Move) {
	var earned float64
	for m, p := range l.Mix() {
		earned += p * float64(l.scene.rules.payoff[m][theirs])
	}
	l.purse.settle(earned)
	l.mixer.learn(l.scene, uint8(theirs))
	l.scene.add(uint8(own), uint8(theirs))
	l.favourite = engine.NoMove
}

// states lists all that l has learnt besides the rounds.
func (l *Learner) states() [][]float32 {
	states := [][]float32{l.purse[:], l.mixer.scores}
	for _, p := range l.mixer.predictors {
		states = append(states, p.state())
	}
	return states
}
