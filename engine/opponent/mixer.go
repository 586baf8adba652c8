package opponent

// A predictor advises on the open round and learns from its end.
type predictor interface {
	// advise rates each of the computer's moves; higher is better.
	advise(*scene) byMove
	// learn is told the person's move, in the scene last advised on.
	learn(s *scene, theirs uint8)
	// state is all that it has learnt, to be read or overwritten.
	state() []float32
}

const (
	mixKeep    = 0.99
	mixRate    = 0.3
	headStart  = 2.0
	hedgeScale = 0.3
	slowRate   = 0.005
	slowKeep   = 0.9995
	fastRate   = 0.04
	fastKeep   = 0.995
)

func (l *Learner) favourite() uint8 {
	var trust byMove
	for i, score := range l.scores {
		trust[i] = mixRate * score
	}
	trust[hedgeCount] += headStart
	softmax(trust[:len(l.scores)])
	var total byMove
	for i, advice := range l.advice {
		if i < hedgeCount {
			trust[i] *= hedgeScale
		}
		for m := range l.scene.rules.moves {
			total[m] += trust[i] * advice[m]
		}
	}
	return best(total[:l.scene.rules.moves])
}
