package opponent

// A predictor advises on the open round and learns from its end.
type predictor interface {
	// advise rates each of the computer's moves, up to 1 for a sure win.
	advise(*scene) byMove
	// learn is told the person's move, in the scene last advised on.
	learn(s *scene, theirs uint8)
	// state is all that it has learnt, to be read or overwritten.
	state() []float32
}

const (
	// scoreKeep is how much of a predictor's score lasts another round.
	scoreKeep = 0.998
	// trustRate is the log of how much more a predictor is trusted for each net win.
	trustRate = 0.5
	// headStart is the lead, in net wins, that the others need to rival the
	// first predictor. A smaller lead is usually luck.
	headStart = 12
)

// A mixer follows the predictors that have been winning.
type mixer struct {
	predictors []predictor
	scores     []float32 // recent net wins, had each played alone
	picks      []uint8   // what each would play in the open round
}

func newMixer(predictors ...predictor) *mixer {
	return &mixer{predictors, make([]float32, len(predictors)), make([]uint8, len(predictors))}
}

// favourite returns the move with the best advice.
func (x *mixer) favourite(s *scene) uint8 {
	trust := make([]float32, len(x.scores))
	for i, score := range x.scores {
		trust[i] = trustRate * score
	}
	trust[0] += trustRate * headStart
	softmax(trust)

	var total byMove
	for i, p := range x.predictors {
		advice := p.advise(s)
		x.picks[i] = best(advice[:s.rules.moves])
		for m := range s.rules.moves {
			total[m] += trust[i] * advice[m]
		}
	}
	return best(total[:s.rules.moves])
}

func (x *mixer) learn(s *scene, theirs uint8) {
	for i, p := range x.predictors {
		x.scores[i] = scoreKeep*x.scores[i] + s.rules.payoff[x.picks[i]][theirs]
		p.learn(s, theirs)
	}
}
