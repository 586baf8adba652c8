package opponent

import "math/bits"

// cues describe one move that the person might pick next. Each has a weight in
// a model.
type cues struct {
	amounts []float32 // from the guesses and the hedges
	facts   []uint16  // which case of each tendency holds
}

// A move has two amounts for each guess: how likely the guess finds it, and
// what it would earn if the guess were true. It has the same two for each
// hedge, kept apart by the last outcome.
var amountCount = 2*guessCount + 2*hedgeCount*int(relations)

// A mark is a trait of the round that lies lag rounds back.
type mark struct {
	trait trait
	lag   int
}

// A tendency is a table of cases: how the move fares against an earlier one,
// crossed with some relations of the latest rounds.
type tendency struct {
	against mark
	given   []mark
}

var tendencies = []tendency{
	{mark{theirMove, 1}, []mark{{outcome, 1}}},
	{mark{theirMove, 2}, []mark{{outcome, 2}}},
	{mark{theirMove, 3}, []mark{{outcome, 3}}},
	{mark{theirMove, 4}, nil},
	{mark{theirMove, 5}, nil},
	{mark{theirMove, 6}, nil},
	{mark{ownMove, 1}, []mark{{outcome, 1}}},
	{mark{ownMove, 2}, []mark{{outcome, 1}}},
	{mark{ownMove, 3}, nil},
	{mark{ownMove, 4}, nil},
	{mark{theirMove, 1}, []mark{{outcome, 1}, {theirStep, 1}, {outcome, 2}}},
	{mark{theirMove, 1}, []mark{{theirStep, 1}, {theirStep, 2}, {theirStep, 3}}},
	{mark{ownMove, 1}, []mark{{ownStep, 1}, {ownStep, 2}, {outcome, 1}}},
	{mark{theirMove, 1}, []mark{{outcome, 1}, {theirStep, 1}, {theirStep, 2}}},
}

const (
	// markCases are the relations, and a round that has not been played.
	markCases = int(relations) + 1
	// places tells the first three buttons apart, which people favour
	// unevenly, above all in their first round.
	places = 4
	// gaps are how long ago a move was last picked: never, 1, 2-3, 4-7, or more rounds.
	gaps = 5
)

// factCount is how many cases there are in all.
var factCount = func() int {
	n := 2*places + gaps
	for _, t := range tendencies {
		cases := markCases
		for range t.given {
			cases *= markCases
		}
		n += cases
	}
	return n
}()

// describe fills in the cues that the guesses have not.
func (s *scene) describe() {
	for m := range s.cues {
		clear(s.cues[m].amounts[2*guessCount:])
		s.cues[m].facts = s.facts(m, s.cues[m].facts[:0])
	}
	if len(s.rounds) == 0 {
		return
	}
	for i, h := range s.hedges {
		earns := s.rules.against(&h.votes)
		at := 2*guessCount + 2*(i*int(relations)+int(s.ago(1)[outcome]))
		for m, c := range s.cues {
			c.amounts[at], c.amounts[at+1] = h.votes[m], earns[m]
		}
	}
}

// facts appends the cases that would hold if the person picked m.
func (h *history) facts(m int, into []uint16) []uint16 {
	first := 0
	note := func(which, cases int) {
		into = append(into, uint16(first+which))
		first += cases
	}
	played := len(h.rounds)
	note(min(m, places-1)+places*min(played, 1), 2*places)

	gap := 0
	for i := range h.where[theirMove][m].newestFirst {
		gap = min(bits.Len(uint(played-i)), gaps-1)
		break
	}
	note(gap, gaps)

	for _, t := range tendencies {
		which, cases := markCases-1, markCases
		if t.against.lag <= played {
			which = int(h.rules.relation[m][h.ago(t.against.lag)[t.against.trait]])
		}
		for _, g := range t.given {
			value := markCases - 1
			if g.lag < played || g.lag == played && g.trait == outcome {
				value = int(h.ago(g.lag)[g.trait])
			}
			which, cases = which*markCases+value, cases*markCases
		}
		note(which, cases)
	}
	return into
}
