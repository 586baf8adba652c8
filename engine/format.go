package engine

import (
	"errors"
	"fmt"
)

// The bounds of a format.
const (
	DefaultRounds = 3
	MaxRounds     = 100
	MaxFirstTo    = 50
	// FirstToLimit is the round at which the score decides a first-to match.
	FirstToLimit = 500
)

// The ways NewFormat refuses.
var (
	ErrTwoFormats = errors.New("choose a number of rounds or a first-to score, not both")
	ErrRounds     = fmt.Errorf("the number of rounds must be from 1 to %d", MaxRounds)
	ErrFirstTo    = fmt.Errorf("the first-to score must be from 1 to %d", MaxFirstTo)
)

// Format says how long a match lasts: Rounds rounds, ties included, or until
// a player has won FirstTo of them, if that is set.
type Format struct {
	Rounds  int `json:"rounds"`
	FirstTo int `json:"first_to,omitempty"`
}

// NewFormat makes a format from a player's options; nil is one left out.
func NewFormat(rounds, firstTo *int) (Format, error) {
	switch {
	case rounds != nil && firstTo != nil:
		return Format{}, ErrTwoFormats
	case firstTo != nil:
		if *firstTo < 1 || *firstTo > MaxFirstTo {
			return Format{}, ErrFirstTo
		}
		return Format{Rounds: FirstToLimit, FirstTo: *firstTo}, nil
	case rounds != nil:
		if *rounds < 1 || *rounds > MaxRounds {
			return Format{}, ErrRounds
		}
		return Format{Rounds: *rounds}, nil
	}
	return Format{Rounds: DefaultRounds}, nil
}

// Heading names a round: "Round 2 of 3", or "Round 7 · First to 5".
func (f Format) Heading(round int) string {
	if f.FirstTo > 0 {
		return fmt.Sprintf("Round %d · First to %d", round, f.FirstTo)
	}
	return fmt.Sprintf("Round %d of %d", round, f.Rounds)
}

// Typos says what becomes of a typed move that is not valid.
type Typos string

// The typo policies.
const (
	AskAgain  Typos = "ask-again"  // refuse every time
	OneChance Typos = "one-chance" // the second in a round plays a random move
)
