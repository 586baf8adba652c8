package opponent

import "gonum.org/v1/gonum/blas/gonum"

var blas gonum.Implementation

// A scene is all that the finished rounds say about the open one. None of it
// depends on fitted weights.
type scene struct {
	*history
	picks  []uint8 // the move that each guess suggests, at each level
	hedges [hedgeCount]*hedge
	cues   []cues // by move
}

func newScene(r *rules) *scene {
	s := &scene{
		history: newHistory(r),
		picks:   make([]uint8, guessCount*levels),
		hedges:  newHedges(),
		cues:    make([]cues, r.moves),
	}
	for m := range s.cues {
		s.cues[m].amounts = make([]float32, amountCount)
	}
	return s
}

// survey brings the scene up to date with its history.
func (s *scene) survey() {
	var leans, edges [maxMoves][]float32
	lean, edge := leans[:len(s.cues)], edges[:len(s.cues)]
	for m, c := range s.cues {
		lean[m], edge[m] = c.amounts[:guessCount], c.amounts[guessCount:2*guessCount]
	}
	s.guess(lean)
	for m := range edge {
		clear(edge[m])
		for other := range lean {
			blas.Saxpy(guessCount, s.rules.payoff[m][other], lean[other], 1, edge[m], 1)
		}
	}
	s.suggest(edge)
	for _, h := range s.hedges {
		h.poll(s)
	}
	s.describe()
}

// suggest sets the picks. edge[m][g] is how much more move m earns against
// guess g than against an even mix.
func (s *scene) suggest(edge [][]float32) {
	const roundingError = 1e-6
	for g := range guessCount {
		pick, most := uint8(abstains), float32(roundingError)
		for m := range edge {
			if earns := s.rules.strength[m] + edge[m][g]; earns > most {
				pick, most = uint8(m), earns
			}
		}
		for level := range levels {
			s.picks[g*levels+level] = pick
			if pick != abstains {
				pick = s.rules.counter[pick]
			}
		}
	}
}
