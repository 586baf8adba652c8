package engine

import (
	"math/big"
	"slices"
)

// tableau is the simplex method in whole numbers: an entry stands for itself
// over a common divisor. Exact arithmetic and Bland's rule make it certain to
// end, whereas gonum's lp.Simplex never returns on some valid house rules.
type tableau struct {
	rows    [][]big.Int // a constraint each, then the objective; the bound comes last in a row
	basis   []int       // the column that each constraint solves for
	divisor *big.Int
}

// optimalMix solves a zero-sum game in which both sides have the same payoffs.
// With those shifted above zero, the mix is the heaviest set of weights against
// which no move earns more than 1.
func optimalMix(payoffs [][]int) []float64 {
	const shift = 2
	n := len(payoffs)
	bound := 2 * n // after a weight and a slack for each move
	t := tableau{rows: make([][]big.Int, n+1), basis: make([]int, n), divisor: big.NewInt(1)}
	for i := range t.rows {
		t.rows[i] = make([]big.Int, bound+1)
	}
	objective := t.rows[n]
	for i, row := range payoffs {
		for j, payoff := range row {
			t.rows[i][j].SetInt64(int64(payoff + shift))
		}
		t.basis[i] = n + i
		t.rows[i][n+i].SetInt64(1)
		t.rows[i][bound].SetInt64(1)
		objective[i].SetInt64(-1)
	}

	for {
		column := slices.IndexFunc(objective, func(cost big.Int) bool { return cost.Sign() < 0 })
		if column < 0 {
			break
		}
		t.pivot(t.tightest(column, bound), column)
	}

	mix := make([]float64, n)
	for i, column := range t.basis {
		if column < n {
			mix[column], _ = new(big.Rat).SetFrac(&t.rows[i][bound], &objective[bound]).Float64()
		}
	}
	return mix
}

// tightest returns the constraint that first stops column from growing. Of
// equals it takes the lowest basis, which is what rules out a cycle.
func (t *tableau) tightest(column, bound int) int {
	best := -1
	var a, b big.Int
	for i := range t.basis {
		if t.rows[i][column].Sign() <= 0 {
			continue
		}
		if best >= 0 {
			order := a.Mul(&t.rows[i][bound], &t.rows[best][column]).Cmp(b.Mul(&t.rows[best][bound], &t.rows[i][column]))
			if order > 0 || order == 0 && t.basis[i] > t.basis[best] {
				continue
			}
		}
		best = i
	}
	return best
}

// pivot clears column from every other row. The divisions leave no remainder.
func (t *tableau) pivot(at, column int) {
	pivotRow := t.rows[at]
	var factor, kept, removed big.Int
	for i, row := range t.rows {
		if i == at {
			continue
		}
		factor.Set(&row[column])
		for j := range row {
			kept.Mul(&row[j], &pivotRow[column])
			removed.Mul(&factor, &pivotRow[j])
			row[j].Quo(kept.Sub(&kept, &removed), t.divisor)
		}
	}
	t.divisor.Set(&pivotRow[column])
	t.basis[at] = column
}
