package opponent

import "gonum.org/v1/gonum/blas/gonum"

var blas gonum.Implementation

// A scene is all that the finished rounds say about the open one.
type scene struct {
	*history
	hedges []*hedge
	picks  []uint8 // the move that each guess suggests, level by level
	votes  []byMove
	cues   []cues // by move
}

// hedgeCount is how many memory lengths the hedges have.
const hedgeCount = 3

func newScene(r *rules) *scene {
	s := &scene{
		history: newHistory(r),
		hedges:  []*hedge{newHedge(0.8, 4), newHedge(0.96, 10), newHedge(0.998, 30)},
		picks:   make([]uint8, guessCount*levels),
		votes:   make([]byMove, hedgeCount),
		cues:    make([]cues, r.moves),
	}
	for m := range s.cues {
		s.cues[m].amounts = make([]float32, amountCount)
	}
	return s
}

// survey brings the scene up to date with its history.
func (s *scene) survey() {
	n := s.rules.moves
	var lean, edge [maxMoves][]float32
	for m := range n {
		amounts := s.cues[m].amounts
		lean[m], edge[m] = amounts[:guessCount], amounts[guessCount:2*guessCount]
	}
	s.guess(lean[:n])
	for m := range n {
		clear(edge[m])
		for other := range n {
			blas.Saxpy(guessCount, s.rules.payoff[m][other], lean[other], 1, edge[m], 1)
		}
	}
	for g := range guessCount {
		pick, most := uint8(abstains), float32(1e-6)
		for m := range n {
			if edge[m][g] > most {
				pick, most = uint8(m), edge[m][g]
			}
		}
		for level := range levels {
			s.picks[g*levels+level] = pick
			if pick != abstains {
				pick = s.rules.counter[pick]
			}
		}
	}
	for i, h := range s.hedges {
		s.votes[i] = h.advise(s)
	}
	s.describe()
}
