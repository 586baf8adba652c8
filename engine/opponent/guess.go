package opponent

// A context asks what came next on earlier occasions that looked like the
// open round, going back one round more for each depth.
type context struct {
	alike    []trait // what must have been the same
	from, to int     // depths, inclusive
	next     []trait // what is counted
}

var (
	bothMoves   = []trait{theirMove, ownMove}
	bothSteps   = []trait{theirStep, ownStep}
	bothReplies = []trait{theirReply, ownReply}
)

// The computer's own moves are counted too, because the other side may be
// counting them.
var contexts = []context{
	{[]trait{theirMove}, 0, 4, bothMoves},
	{[]trait{ownMove}, 1, 4, bothMoves},
	{bothMoves, 1, 3, bothMoves},
	{[]trait{theirStep}, 0, 4, bothSteps},
	{[]trait{ownStep}, 1, 3, bothSteps},
	{[]trait{outcome}, 1, 2, bothSteps},
	{[]trait{outcome, theirStep}, 1, 3, bothSteps},
	{[]trait{theirReply}, 0, 1, bothReplies},
	{[]trait{theirMove}, 1, 1, bothReplies},
	{[]trait{ownMove}, 1, 1, bothSteps},
}

// The ways to count a context. Each gives one guess.
const (
	evenly  = iota // all occasions count alike
	slowly         // older occasions fade by slowFade
	quickly        // older occasions fade by quickFade
	overdue        // the moves seen least, for those who like to even things out
	ways
)

const (
	// A fade is what an occasion is worth, relative to the one after it.
	slowFade  = 0.9
	quickFade = 0.5
	// fadeHorizon is how many occasions the fading counts reach back. The next
	// would be worth under a tenth of the newest.
	fadeHorizon = 24
	// doubt is added to the occasions seen, so that a few say little.
	doubt = 5
	// overdueLean puts the overdue guess on the scale of the others.
	overdueLean = 0.15
)

// guessCount is how many guesses the contexts give.
var guessCount = func() (n int) {
	for _, c := range contexts {
		n += (c.to - c.from + 1) * len(c.next) * ways
	}
	return n
}()

// guess counts every context. It sets lean[m][g] to how much likelier than
// the average move guess g finds move m.
func (h *history) guess(lean [][]float32) {
	var spreads [traits]spread
	for t := range traits {
		spreads[t] = h.spread(t)
	}
	g := 0
	for _, c := range contexts {
		occasions := h.all
		for depth := 0; depth <= c.to; depth++ {
			if depth >= c.from {
				var buffer [fadeHorizon]*round
				latest := h.latest(&occasions, buffer[:0])
				for _, t := range c.next {
					counts := h.count(&occasions, latest, t)
					for way := range counts {
						spreads[t].lean(&counts[way], lean, g+way)
					}
					leanOverdue(lean, g)
					g += ways
				}
			}
			for _, t := range c.alike {
				h.narrow(&occasions, t, depth+1)
			}
		}
	}
}

// latest fills the capacity of into with the newest occasions.
func (h *history) latest(occasions *roundSet, into []*round) []*round {
	for i := range occasions.newestFirst {
		if len(into) == cap(into) {
			break
		}
		into = append(into, &h.rounds[i])
	}
	return into
}

// count tallies the values that t had on the occasions, in each way before overdue.
func (h *history) count(occasions *roundSet, latest []*round, t trait) (counts [overdue]byMove) {
	if len(latest) == 0 {
		return counts
	}
	for value := range h.where[t] {
		counts[evenly][value] = float32(occasions.shared(&h.where[t][value]))
	}
	var slow, quick float32 = 1, 1
	for _, r := range latest {
		if t > outcome && r == &h.rounds[0] {
			break
		}
		counts[slowly][r[t]] += slow
		counts[quickly][r[t]] += quick
		slow *= slowFade
		quick *= quickFade
	}
	return counts
}

// A spread turns counts of a trait's values into counts of moves. Moves that
// would give the trait the same value in the open round share its count.
type spread struct {
	value [maxMoves]uint8
	share byMove
}

func (h *history) spread(t trait) (s spread) {
	var sharing byMove
	for m := range h.rules.moves {
		switch {
		case t <= outcome || len(h.rounds) == 0:
			s.value[m] = uint8(m)
		case t == theirStep || t == ownReply:
			s.value[m] = h.rules.relation[m][h.ago(1)[theirMove]]
		default:
			s.value[m] = h.rules.relation[m][h.ago(1)[ownMove]]
		}
		sharing[s.value[m]]++
	}
	for m := range h.rules.moves {
		s.share[m] = 1 / sharing[s.value[m]]
	}
	return s
}

// lean sets guess g from counts.
func (s *spread) lean(counts *byMove, lean [][]float32, g int) {
	var total float32
	for m := range lean {
		total += counts[s.value[m]] * s.share[m]
	}
	average, scale := total/float32(len(lean)), 1/(total+doubt)
	for m := range lean {
		lean[m][g] = (counts[s.value[m]]*s.share[m] - average) * scale
	}
}

// leanOverdue sets the overdue guess of the context whose guesses start at g.
func leanOverdue(lean [][]float32, g int) {
	var least, tied float32
	for _, guesses := range lean {
		if l := guesses[g+evenly]; l < least {
			least, tied = l, 1
		} else if l == least {
			tied++
		}
	}
	for _, guesses := range lean {
		guesses[g+overdue] = -overdueLean * tied / float32(len(lean))
		if guesses[g+evenly] == least {
			guesses[g+overdue] += overdueLean
		}
	}
}
