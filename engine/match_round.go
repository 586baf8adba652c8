package engine

import "fmt"

// Round holds each seat's move, or NoMove.
type Round []Move

func emptyRound(seats int) Round {
	round := make(Round, seats)
	for seat := range round {
		round[seat] = NoMove
	}
	return round
}

// Points returns how many of the other moves in the round seat's move beats.
func (r Round) Points(v *Variant, seat Seat) int {
	points := 0
	for _, other := range r {
		if v.Beats(r[seat], other) {
			points++
		}
	}
	return points
}

// picks counts the seats that have a move.
func (r Round) picks() int {
	n := 0
	for _, move := range r {
		if move != NoMove {
			n++
		}
	}
	return n
}

// MarshalText writes a letter a seat, "a" for the first move and "-" for
// none. Every press saves all of a match's rounds, so they are kept short.
func (r Round) MarshalText() ([]byte, error) {
	text := make([]byte, len(r))
	for seat, move := range r {
		text[seat] = '-'
		if move != NoMove {
			text[seat] = 'a' + byte(move)
		}
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote.
func (r *Round) UnmarshalText(text []byte) error {
	*r = emptyRound(len(text))
	for seat, letter := range text {
		switch {
		case 'a' <= letter && letter <= 'z':
			(*r)[seat] = Move(letter - 'a')
		case letter != '-':
			return fmt.Errorf("%q is not a round", text)
		}
	}
	return nil
}
