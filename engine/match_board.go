package engine

// Seat is a player's place in a match, from 0. Whoever starts a match for
// two, or has the higher seed, sits first.
type Seat int

// The seats of a match for two.
const (
	First  Seat = 0
	Second Seat = 1
	// Computer is where the computer sits in a solo game.
	Computer = Second
)

// Other returns the opposite seat in a match for two.
func (s Seat) Other() Seat { return Second - s }

// Mode is the kind of match. Its values are stored.
type Mode string

// The modes.
const (
	Solo  Mode = "solo"
	Duel  Mode = "duel"
	Bout  Mode = "bout" // a duel in a tournament
	Party Mode = "party"
)

// Board is the part of a match that anyone may see.
type Board struct {
	Variant *Variant `json:"-"` // stored apart, once
	Mode    Mode     `json:"mode"`
	Format  Format   `json:"format"`
	Typos   Typos    `json:"typos"`

	Rounds []Round `json:"rounds,omitempty"` // the finished ones
	Score  []int   `json:"score"`            // by seat
	Left   []Seat  `json:"left,omitempty"`   // who quit, or let the clock run out alone

	Ending Ending `json:"ending,omitempty"`
	// Winners is every seat for a draw, and empty for no result.
	Winners []Seat `json:"winners,omitempty"`
}

// Seats returns the number of players.
func (b Board) Seats() int { return len(b.Score) }

// Over reports whether the match has ended.
func (b Board) Over() bool { return b.Ending != "" }

// Round returns the number of the open round, from 1, or of the last one
// played once the match is over.
func (b Board) Round() int {
	if b.Over() {
		return max(len(b.Rounds), 1)
	}
	return len(b.Rounds) + 1
}

// LastRound returns the latest finished round, or false before the first.
func (b Board) LastRound() (Round, bool) {
	if len(b.Rounds) == 0 {
		return nil, false
	}
	return b.Rounds[len(b.Rounds)-1], true
}

// Ties returns the number of tied rounds in a match for two.
func (b Board) Ties() int { return len(b.Rounds) - b.Score[First] - b.Score[Second] }

// Verdict explains a round for two: "Rock breaks Mug.", "Ann wins the round."
func (b Board) Verdict(round Round, names []string) (reason, upshot string) {
	rule, decided := b.Variant.Rule(round[First], round[Second])
	if !decided {
		return "Both picked " + b.Variant.Moves[round[First]].Name + ".", "It's a tie."
	}
	winner := First
	if rule.Winner == round[Second] {
		winner = Second
	}
	return rule.Reason, names[winner] + " wins the round."
}
