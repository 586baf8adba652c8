package opponent

import "rpsbot/engine"

const maxMoves = engine.MaxMoves

// A relation is how one move fares against another.
type relation = uint8

const (
	ties relation = iota
	beats
	loses
	relations // how many there are
)

// rules is a variant as a table, for the inner loops.
type rules struct {
	moves    int
	relation [maxMoves][maxMoves]relation
	payoff   [maxMoves][maxMoves]float32 // +1, 0 or -1 for the first index
	strength byMove                      // what each move earns against an even mix
	counter  [maxMoves]uint8             // the strongest answer to each move
}

func tabulate(v *engine.Variant) *rules {
	r := &rules{moves: len(v.Moves)}
	for _, rule := range v.Rules {
		w, l := rule.Winner, rule.Loser
		r.relation[w][l], r.relation[l][w] = beats, loses
		r.payoff[w][l], r.payoff[l][w] = 1, -1
		r.strength[w] += 1 / float32(r.moves)
		r.strength[l] -= 1 / float32(r.moves)
	}
	for m := range r.moves {
		var worth byMove
		for answer := range r.moves {
			// Strengths differ by less than 2, so they only break ties.
			worth[answer] = 2*r.payoff[answer][m] + r.strength[answer]
		}
		r.counter[m] = best(worth[:r.moves])
	}
	return r
}

// A byMove holds one number for each move. The rest of it stays zero.
type byMove [maxMoves]float32

// against returns what each move earns against the given odds.
func (r *rules) against(odds *byMove) (earns byMove) {
	for m := range r.moves {
		for other, p := range odds[:r.moves] {
			earns[m] += p * r.payoff[m][other]
		}
	}
	return earns
}

// best returns the place of the largest value, the first among equals.
func best(values []float32) uint8 {
	top := 0
	for i, v := range values {
		if v > values[top] {
			top = i
		}
	}
	return uint8(top)
}
