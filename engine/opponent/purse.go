package opponent

const (
	// openingPurse and 1,000 allowances are the most that a stranger can expect
	// to win in 1,000 rounds, even one who knows the mix.
	openingPurse = 8.5
	// allowance is added each round, so that an empty purse can grow again.
	allowance = 0.001
	// fullPurse and 1,000 allowances are the same for any later 1,000 rounds.
	fullPurse = 13.9
	// boldPurse is the least at which all is staked. To stake 1/boldPurse of a
	// smaller purse is about the Kelly bet on a small edge.
	boldPurse = 3.5
)

// A purse is the net wins that the computer can afford to lose. The
// equilibrium cannot lose on average, so a round costs at most the stake, and
// the stake is never more than the purse holds.
type purse [1]float32 // an array, to be stored with the other states

// stake is the share of the mix that leaves the equilibrium for the favourite.
func (p *purse) stake() float64 {
	return min(float64(p[0])/boldPurse, 1)
}

// settle adds what the mix earned, on average, against the person's move.
func (p *purse) settle(earned float64) {
	p[0] = min(p[0]+float32(earned)+allowance, fullPurse)
}
