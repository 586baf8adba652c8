package opponent

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const (
	// flukes is the chance of a false alarm, shared out among the habits tried.
	// They overlap and counts are whole numbers, so far less of it is used: a
	// simulated random player is told of a habit in at most 3% of matches.
	flukes = 0.1
	// Beyond lenientRounds the chance shrinks in step with the history. A fluke
	// stays in a long history, and would be reported match after match.
	lenientRounds = 30
	// Plain habits are tried first. A later one must be this much more striking.
	plainness = 10
)

// A setting is the picks made after one kind of round, or in the first.
type setting struct {
	last  *round // nil for the first round
	picks [maxMoves]int
}

// An occasion selects settings, and a response selects moves in one.
type (
	occasion struct {
		words string
		trait trait // of the last round
		value uint8
	}
	response struct {
		words string
		is    func(last *round, m int) bool
	}
)

// Habit describes the person's most striking habit, in a plain-text sentence
// with its counts. It reports false when chance could explain them all.
func (l *Learner) Habit() (sentence string, ok bool) {
	settings := l.settings()
	played := len(l.scene.rounds)
	occasions, picks, turns := l.occasions(), l.picks(), l.turns()

	tried := (len(occasions) + 1) * (len(picks) + len(turns))
	bar := flukes * lenientRounds / float64(max(played, lenientRounds)*tried)
	consider := func(opening string, among []setting, responses []response) {
		for _, r := range responses {
			if times, of, fluke := l.tally(among, r); fluke < bar {
				bar, ok = fluke/plainness, true
				sentence = fmt.Sprintf("%s %s %d times out of %d", opening, r.words, times, of)
			}
		}
	}
	later := settings[min(1, len(settings)):] // the first round follows nothing
	consider("You", settings, picks)
	consider("You", later, turns)
	for _, o := range occasions {
		among := slices.DeleteFunc(slices.Clone(later), func(s setting) bool { return s.last[o.trait] != o.value })
		consider(o.words, among, picks)
		consider(o.words, among, turns)
	}
	switch {
	case !ok:
		return "", false
	case played >= keptRounds:
		return fmt.Sprintf("%s in your last %d rounds.", sentence, played), true
	default:
		return sentence + ".", true
	}
}

// settings sorts the rounds by what came before them, the first round first.
func (l *Learner) settings() []setting {
	var settings []setting
	place := map[[2]uint8]int{}
	for i, r := range l.scene.rounds {
		var last *round
		key := [2]uint8{maxMoves, maxMoves}
		if i > 0 {
			last = &l.scene.rounds[i-1]
			key = [2]uint8{last[ownMove], last[theirMove]}
		}
		at, seen := place[key]
		if !seen {
			at, place[key] = len(settings), len(settings)
			settings = append(settings, setting{last: last})
		}
		settings[at].picks[r[theirMove]]++
	}
	return settings
}

func (l *Learner) occasions() []occasion {
	occasions := []occasion{
		{"After a win you", outcome, beats},
		{"After a loss you", outcome, loses},
		{"After a tie you", outcome, ties},
	}
	for m, sign := range l.variant.Moves {
		occasions = append(occasions,
			occasion{"After your " + sign.Name + " you", theirMove, uint8(m)},
			occasion{"After the computer's " + sign.Name + " you", ownMove, uint8(m)})
	}
	return occasions
}

// picks are the responses that name a move.
func (l *Learner) picks() []response {
	var picks []response
	for move, sign := range l.variant.Moves {
		picks = append(picks, response{"picked " + sign.Name, func(_ *round, m int) bool { return m == move }})
	}
	return picks
}

// turns are the responses that depend on the last round.
func (l *Learner) turns() []response {
	fares := func(how relation, t trait) func(*round, int) bool {
		return func(last *round, m int) bool { return l.scene.rules.relation[m][last[t]] == how }
	}
	return []response{
		{"repeated your move", fares(ties, theirMove)},
		{"changed your move", func(last *round, m int) bool { return m != int(last[theirMove]) }},
		{"switched to a move that beats your last one", fares(beats, theirMove)},
		{"switched to a move that loses to your last one", fares(loses, theirMove)},
		{"copied the computer's last move", fares(ties, ownMove)},
		{"picked a move that beats the computer's last one", fares(beats, ownMove)},
		{"picked a move that loses to the computer's last one", fares(loses, ownMove)},
	}
}

// tally counts how many times, of how many, the person gave the response, and
// the chance that a random player would give it at least as often. Random means
// evenly or by the equilibrium, whichever explains the count better.
func (l *Learner) tally(among []setting, r response) (times, of int, fluke float64) {
	var byEven, byEquilibrium float64
	for _, s := range among {
		var rounds, fitting int
		var share float64
		for m, p := range l.equilibrium {
			rounds += s.picks[m]
			if r.is(s.last, m) {
				times += s.picks[m]
				fitting++
				share += p
			}
		}
		of += rounds
		byEven += float64(rounds*fitting) / float64(len(l.equilibrium))
		byEquilibrium += float64(rounds) * share
	}
	expected := max(byEven, byEquilibrium)
	if float64(times) < expected+1 {
		return times, of, 1
	}
	// The upper tail of the binomial distribution.
	return times, of, mathext.RegIncBeta(float64(times), float64(of-times+1), expected/float64(of))
}
