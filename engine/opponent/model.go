package opponent

import "math"

// adjustKeep is how much of an adjustment lasts another round. It keeps
// adjustments bounded however long the history.
const adjustKeep = 0.9995

// A model is a softmax over the cues. It starts from the weights fitted on
// recorded people, and adjusts to the one it is playing.
type model struct {
	fitted *Weights
	rate   float32   // how far one round moves the adjustments
	adjust []float32 // added to the fitted weights of the amounts
	odds   byMove    // of the person's next move
}

// newSteadyModel stays close to the fitted weights, which suits most people.
func newSteadyModel(fitted *Weights) *model { return newModel(fitted, 0.002) }

// newEagerModel soon leaves them behind, for players unlike those recorded.
func newEagerModel(fitted *Weights) *model { return newModel(fitted, 0.15) }

func newModel(fitted *Weights, rate float32) *model {
	return &model{fitted: fitted, rate: rate, adjust: make([]float32, amountCount)}
}

func (m *model) advise(s *scene) byMove {
	for move, c := range s.cues {
		m.odds[move] = m.fitted.weigh(c) + blas.Sdot(amountCount, m.adjust, 1, c.amounts, 1)
	}
	softmax(m.odds[:len(s.cues)])
	return s.rules.against(&m.odds)
}

func (m *model) learn(s *scene, theirs uint8) {
	blas.Sscal(amountCount, adjustKeep, m.adjust, 1)
	for move, c := range s.cues {
		blas.Saxpy(amountCount, m.rate*surprise(&m.odds, move, theirs), c.amounts, 1, m.adjust, 1)
	}
}

func (m *model) state() []float32 { return m.adjust }

// surprise is the slope of the log likelihood along a move's score.
func surprise(odds *byMove, move int, picked uint8) float32 {
	if move == int(picked) {
		return 1 - odds[move]
	}
	return -odds[move]
}

// softmax turns scores into probabilities, in place.
func softmax(scores []float32) {
	top := scores[best(scores)]
	var total float32
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - top)))
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}
