package engine

import "slices"

// payoffs returns, for each move against each other, 1 for a win, 0 for a tie
// and -1 for a loss.
func (v *Variant) payoffs() [][]int {
	table := make([][]int, len(v.Moves))
	for i := range table {
		table[i] = make([]int, len(v.Moves))
	}
	for _, r := range v.Rules {
		table[r.Winner][r.Loser], table[r.Loser][r.Winner] = 1, -1
	}
	return table
}

// Balanced reports whether every move beats as many moves as it loses to, so
// that none is a better pick than another.
func (v *Variant) Balanced() bool {
	return !slices.ContainsFunc(v.payoffs(), func(row []int) bool { return netWins(row) != 0 })
}

// Equilibrium returns how often to play each move so that no way of playing
// comes out ahead. There is exactly one such mix, as only equal moves tie.
func (v *Variant) Equilibrium() []float64 {
	if n := len(v.Moves); v.Balanced() {
		return slices.Repeat([]float64{1 / float64(n)}, n)
	}
	return optimalMix(v.payoffs())
}

// Outclassed says that Move is never better than By, whatever the other side plays.
type Outclassed struct{ Move, By Move }

// Outclassed returns each move that is never better than some other, in button
// order, with the strongest such other.
func (v *Variant) Outclassed() []Outclassed {
	table := v.payoffs()
	var all []Outclassed
	for move, row := range table {
		by, strength := NoMove, netWins(row)
		for other, otherRow := range table {
			if sum := netWins(otherRow); sum > strength && neverBetter(row, otherRow) {
				by, strength = Move(other), sum
			}
		}
		if by != NoMove {
			all = append(all, Outclassed{Move: Move(move), By: by})
		}
	}
	return all
}

func neverBetter(payoffs, others []int) bool {
	for i := range payoffs {
		if payoffs[i] > others[i] {
			return false
		}
	}
	return true
}

func netWins(payoffs []int) int {
	sum := 0
	for _, payoff := range payoffs {
		sum += payoff
	}
	return sum
}
