package opponent

import (
	_ "embed"
	"encoding/json"
	"sync"

	"rpsbot/engine"
)

// Weights say how much each cue makes people pick a move.
type Weights struct {
	Amounts []float32 `json:"amounts"`
	Facts   []float32 `json:"facts"`
}

// weightsJSON is the output of "rpsbench fit" on 201 games collected by Erik
// Brockbank and Edward Vul for "Repeated rock, paper, scissors play reveals
// limits in adaptive sequential behavior", Cognitive Psychology 151 (2024),
// 101654, and released under CC0 1.0.
//
//go:embed weights.json
var weightsJSON []byte

var embedded = sync.OnceValue(func() *Weights {
	var w Weights
	if err := json.Unmarshal(weightsJSON, &w); err != nil {
		panic("opponent: weights.json: " + err.Error())
	}
	return &w
})

// New returns a learner that starts from w, not from the embedded weights.
func (w *Weights) New(v *engine.Variant) *Learner {
	return newLearner(v, tabulate(v), w, v.Equilibrium())
}

func (w *Weights) weigh(c cues) float32 {
	sum := blas.Sdot(amountCount, w.Amounts, 1, c.amounts, 1)
	for _, fact := range c.facts {
		sum += w.Facts[fact]
	}
	return sum
}
