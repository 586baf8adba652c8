package opponent

const (
	openingPurse = 8.5
	allowance    = 0.001
	fullPurse    = 30.0
	boldAbove    = 2.0
)

// A purse is the net wins that the computer can afford to lose.
type purse [1]float32

// stake is the share of the mix that leaves the equilibrium.
func (p *purse) stake() float64 {
	return min(float64(p[0])/boldAbove, 1)
}

func (p *purse) settle(earned float64) {
	p[0] = min(max(p[0]+float32(earned)+allowance, 0), fullPurse)
}
