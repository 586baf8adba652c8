package engine

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// payoffs returns, for each move against each other, 1 for a win, 0 for a tie
// and -1 for a loss.
func (v *Variant) payoffs() [][]float64 {
	table := make([][]float64, len(v.Moves))
	for i := range table {
		table[i] = make([]float64, len(v.Moves))
	}
	for _, r := range v.Rules {
		table[r.Winner][r.Loser], table[r.Loser][r.Winner] = 1, -1
	}
	return table
}

// Balanced reports whether every move beats as many moves as it loses to, so
// that none is a better pick than another.
func (v *Variant) Balanced() bool {
	return !slices.ContainsFunc(v.payoffs(), func(row []float64) bool { return floats.Sum(row) != 0 })
}

// Equilibrium returns how often to play each move so that no way of playing
// comes out ahead. There is exactly one such mix, as only equal moves tie.
func (v *Variant) Equilibrium() []float64 {
	n := len(v.Moves)
	if v.Balanced() {
		return slices.Repeat([]float64{1 / float64(n)}, n)
	}

	// With the payoffs shifted above zero, the mix is the heaviest set of
	// weights against which no move earns more than 1. Each row has a slack.
	const shift, tolerance = 2, 1e-9
	earnings := mat.NewDense(n, 2*n, nil)
	cost := make([]float64, 2*n)
	for i, row := range v.payoffs() {
		for j, payoff := range row {
			earnings.Set(i, j, payoff+shift)
		}
		earnings.Set(i, n+i, 1)
		cost[i] = -1
	}
	_, weights, err := lp.Simplex(cost, earnings, slices.Repeat([]float64{1}, n), tolerance, nil)
	if err != nil {
		// The program is feasible and bounded whatever the rules are.
		panic(fmt.Sprintf("equilibrium of %q: %v", v.Name, err))
	}

	mix := weights[:n:n]
	for i, weight := range mix {
		if weight < tolerance {
			mix[i] = 0
		}
	}
	floats.Scale(1/floats.Sum(mix), mix)
	return mix
}

// Outclassed says that Move is never better than By, whatever the other side plays.
type Outclassed struct{ Move, By Move }

// Outclassed returns each move that is never better than some other, in button
// order, with the strongest such other.
func (v *Variant) Outclassed() []Outclassed {
	table := v.payoffs()
	var all []Outclassed
	for move, row := range table {
		by, strength := NoMove, floats.Sum(row)
		for other, otherRow := range table {
			if sum := floats.Sum(otherRow); sum > strength && neverBetter(row, otherRow) {
				by, strength = Move(other), sum
			}
		}
		if by != NoMove {
			all = append(all, Outclassed{Move: Move(move), By: by})
		}
	}
	return all
}

func neverBetter(payoffs, others []float64) bool {
	for i := range payoffs {
		if payoffs[i] > others[i] {
			return false
		}
	}
	return true
}
