package opponent

import (
	"fmt"

	"gonum.org/v1/gonum/mathext"
)

const (
	// falseAlarms bounds the chance that a random player is told of a habit,
	// with all the habits that are tried taken together.
	falseAlarms = 0.04
	// Beyond lenientRounds the bound tightens in step with the history. A fluke
	// stays in a long history, and would be reported match after match.
	lenientRounds = 20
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
		holds func(last *round) bool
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
	occasions, responses := l.occasions(), l.responses()

	tried := float64(len(occasions)*len(responses) + len(l.variant.Moves))
	bar := falseAlarms * lenientRounds / float64(max(played, lenientRounds)) / tried
	consider := func(opening string, among []setting, r response) {
		if times, of, fluke := l.tally(among, r); fluke < bar {
			bar, ok = fluke, true
			sentence = fmt.Sprintf("%s %s %d times out of %d", opening, r.words, times, of)
		}
	}
	for _, r := range responses[:len(l.variant.Moves)] {
		consider("You", settings, r)
	}
	for _, o := range occasions {
		var among []setting
		for _, s := range settings {
			if s.last != nil && o.holds(s.last) {
				among = append(among, s)
			}
		}
		for _, r := range responses {
			consider(o.words, among, r)
		}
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
	had := func(t trait, value uint8) func(*round) bool {
		return func(last *round) bool { return last[t] == value }
	}
	occasions := []occasion{
		{"You", func(*round) bool { return true }},
		{"After a win you", had(outcome, beats)},
		{"After a loss you", had(outcome, loses)},
		{"After a tie you", had(outcome, ties)},
	}
	for m, sign := range l.variant.Moves {
		occasions = append(occasions,
			occasion{"After picking " + sign.Name + " you", had(theirMove, uint8(m))},
			occasion{"After the computer's " + sign.Name + " you", had(ownMove, uint8(m))})
	}
	return occasions
}

// responses begins with one for each move.
func (l *Learner) responses() []response {
	var responses []response
	for move, sign := range l.variant.Moves {
		responses = append(responses, response{"picked " + sign.Name, func(_ *round, m int) bool { return m == move }})
	}
	fares := func(how relation, t trait) func(*round, int) bool {
		return func(last *round, m int) bool { return l.scene.rules.relation[m][last[t]] == how }
	}
	return append(responses,
		response{"repeated your move", fares(ties, theirMove)},
		response{"changed your move", func(last *round, m int) bool { return m != int(last[theirMove]) }},
		response{"switched to a move that beats your last one", fares(beats, theirMove)},
		response{"switched to a move that loses to your last one", fares(loses, theirMove)},
		response{"copied the computer's last move", fares(ties, ownMove)},
		response{"picked a move that beats the computer's last one", fares(beats, ownMove)},
		response{"picked a move that loses to the computer's last one", fares(loses, ownMove)})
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
