package engine

import (
	"cmp"
	"maps"
	"slices"
)

// Tally counts matches by outcome.
type Tally struct {
	Won   int `json:"won,omitempty"`
	Lost  int `json:"lost,omitempty"`
	Drawn int `json:"drawn,omitempty"`
}

// Add returns the tally with one more match.
func (t Tally) Add(outcome Outcome) Tally {
	switch outcome {
	case Won:
		t.Won++
	case Lost:
		t.Lost++
	case Drawn:
		t.Drawn++
	case NoResult:
	}
	return t
}

// Played returns the number of matches with a result.
func (t Tally) Played() int { return t.Won + t.Lost + t.Drawn }

// Run is a tally with its winning streaks.
type Run struct {
	Tally
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
}

func (r Run) add(outcome Outcome) Run {
	r.Tally = r.Add(outcome)
	switch outcome {
	case Won:
		r.Streak++
	case Lost, Drawn:
		r.Streak = 0
	case NoResult:
	}
	r.BestStreak = max(r.BestStreak, r.Streak)
	return r
}

// Record is a player's career. Its JSON form is stored.
type Record struct {
	People   Run            `json:"people,omitzero"`
	Computer Run            `json:"computer,omitzero"`
	Titles   int            `json:"titles,omitempty"`
	Moves    map[string]int `json:"moves,omitempty"` // times played, by name
}

// After returns the record with what seat did in a finished match.
func (r Record) After(b Board, seat Seat) Record {
	if b.Mode == Solo {
		r.Computer = r.Computer.add(b.Outcome(seat))
	} else {
		r.People = r.People.add(b.Outcome(seat))
	}
	moves := make(map[string]int, len(r.Moves))
	maps.Copy(moves, r.Moves)
	for _, round := range b.Rounds {
		if move := round[seat]; move != NoMove {
			moves[b.Variant.Moves[move].Name]++
		}
	}
	r.Moves = moves
	return r
}

// Favourites returns the names of the moves played, most often first.
func (r Record) Favourites() []string {
	return slices.SortedFunc(maps.Keys(r.Moves), func(a, b string) int {
		return cmp.Or(r.Moves[b]-r.Moves[a], cmp.Compare(a, b))
	})
}
