package opponent

// levels is how deep a guess is second-guessed: answer it, answer that answer,
// and answer that too. With three moves this comes full circle.
const levels = 3

// abstains is the pick of a guess that leans nowhere.
const abstains = maxMoves

// A hedge lets every guess, at every level, vote for a move, and listens most
// to those that have been winning. It needs no fitted weights, and is quickest
// to catch on to a mechanical player.
type hedge struct {
	keep      float32 // how much of a score lasts another round
	tolerance float32 // how far behind the leader a voter is still heard
	scores    []float32
}

func newHedge(keep, tolerance float32) *hedge {
	return &hedge{keep, tolerance, make([]float32, guessCount*levels)}
}

func (h *hedge) advise(s *scene) (votes byMove) {
	var lead, total float32
	for i, pick := range s.picks {
		if h.scores[i] > lead && pick != abstains {
			lead = h.scores[i]
		}
	}
	for i, pick := range s.picks {
		if heard := 1 - (lead-h.scores[i])/h.tolerance; heard > 0 && pick != abstains {
			// The fourth power stands in for Hedge's exponential, at a fraction of its cost.
			heard *= heard
			heard *= heard
			votes[pick] += heard
			total += heard
		}
	}
	for m := range s.rules.moves {
		votes[m] /= total + 0.01
	}
	return votes
}

func (h *hedge) learn(s *scene, theirs uint8) {
	var earned [abstains + 1]float32
	for m := range s.rules.moves {
		earned[m] = s.rules.payoff[m][theirs]
	}
	for i, pick := range s.picks {
		h.scores[i] = h.keep*h.scores[i] + earned[pick]
	}
}

func (h *hedge) state() []float32 { return h.scores }
