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
	votes     byMove // shares, in the open round
}

// hedgeCount is how many hedges newHedges makes.
const hedgeCount = 3

// newHedges returns hedges that remember about 7, 50 and 2,000 rounds. Longer
// scores spread wider, so they need more tolerance.
func newHedges() [hedgeCount]*hedge {
	return [...]*hedge{newHedge(0.85, 5), newHedge(0.98, 10), newHedge(0.9995, 20)}
}

func newHedge(keep, tolerance float32) *hedge {
	return &hedge{keep: keep, tolerance: tolerance, scores: make([]float32, guessCount*levels)}
}

// poll counts the votes for the scene's picks.
func (h *hedge) poll(s *scene) {
	var lead float32
	for i, score := range h.scores {
		if score > lead && s.picks[i] != abstains {
			lead = score
		}
	}
	h.votes = byMove{}
	var total float32 = 0.01 // so that no votes at all divide safely
	floor := lead - h.tolerance
	for i, score := range h.scores {
		if score > floor && s.picks[i] != abstains {
			// The fourth power stands in for Hedge's exponential, at a fraction of its cost.
			heard := (score - floor) / h.tolerance
			heard *= heard
			heard *= heard
			h.votes[s.picks[i]] += heard
			total += heard
		}
	}
	for m := range h.votes {
		h.votes[m] /= total
	}
}

func (h *hedge) advise(*scene) byMove { return h.votes }

func (h *hedge) learn(s *scene, theirs uint8) {
	// The crumb keeps idle scores from fading into subnormal numbers, which are slow.
	const crumb = 1e-9
	var earned [abstains + 1]float32
	for m := range s.rules.moves {
		earned[m] = s.rules.payoff[m][theirs]
	}
	for i, pick := range s.picks {
		h.scores[i] = h.keep*h.scores[i] + earned[pick] + crumb
	}
}

func (h *hedge) state() []float32 { return h.scores }
