package engine

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// The ways a pick is refused.
var (
	ErrOver          = errors.New("the match is over")
	ErrWrongRound    = errors.New("that round is not the open one")
	ErrAlreadyPicked = errors.New("a pick cannot be changed")
	ErrNoSuchMove    = errors.New("the variant has no such move")
	ErrLeft          = errors.New("the player has left the match")
)

// Match is a Board and the secrets of its open round. Its methods return the
// next match and leave their receiver unchanged. Its JSON form is stored.
type Match struct {
	Board
	Picks Round `json:"picks"`
	// Warned is who has used up their one chance in the open round.
	Warned []Seat `json:"warned,omitempty"`
}

// NewMatch starts a match for two, or a party that nobody has joined yet.
func NewMatch(v *Variant, mode Mode, format Format, typos Typos) Match {
	seats := 2
	if mode == Party {
		seats = 0
	}
	return Match{
		Board: Board{Variant: v, Mode: mode, Format: format, Typos: typos, Score: make([]int, seats)},
		Picks: emptyRound(seats),
	}
}

// Picked reports whether seat has a move in the open round.
func (m Match) Picked(seat Seat) bool { return m.Picks[seat] != NoMove }

// Pick plays move for seat in the round of that number, and finishes the
// round if nobody else is awaited.
func (m Match) Pick(seat Seat, round int, move Move) (Match, error) {
	if err := m.mayPick(seat, round); err != nil {
		return m, err
	}
	if move < 0 || int(move) >= len(m.Variant.Moves) {
		return m, ErrNoSuchMove
	}
	m.Picks = slices.Clone(m.Picks)
	m.Picks[seat] = move
	if m.allPicked() {
		return m.finishRound(), nil
	}
	return m, nil
}

// Typed is what came of a typed move.
type Typed struct {
	Move Move // NoMove if none was played
	// Typo is why the text was not valid. Beside a Move, that move is random.
	Typo error
}

// Type plays the move that text names, in the open round. A typo is not an
// error, since under OneChance it changes the match.
func (m Match) Type(seat Seat, text string, rng *rand.Rand) (Match, Typed, error) {
	if err := m.mayPick(seat, m.Round()); err != nil {
		return m, Typed{Move: NoMove}, err
	}
	move, typo := m.Variant.ParseMove(text)
	switch {
	case typo == nil:
	case slices.Contains(m.Warned, seat):
		move = m.Variant.RandomMove(rng)
	case m.Typos == OneChance:
		m.Warned = with(m.Warned, seat)
		fallthrough
	default:
		return m, Typed{Move: NoMove, Typo: typo}, nil
	}
	m, err := m.Pick(seat, m.Round(), move)
	return m, Typed{Move: move, Typo: typo}, err
}

// RandomMove picks uniformly among the variant's moves.
func (v *Variant) RandomMove(rng *rand.Rand) Move { return Move(rng.IntN(len(v.Moves))) }

func (m Match) mayPick(seat Seat, round int) error {
	switch {
	case m.Over():
		return ErrOver
	case slices.Contains(m.Left, seat):
		return ErrLeft
	case round != m.Round():
		return ErrWrongRound
	case m.Picked(seat):
		return ErrAlreadyPicked
	}
	return nil
}

// Awaited reports whether the open round waits for seat. A party does not
// wait for someone who missed the round before.
func (m Match) Awaited(seat Seat) bool {
	last, played := m.LastRound()
	missed := played && last[seat] == NoMove
	return !m.Over() && !m.Picked(seat) && !missed && !slices.Contains(m.Left, seat)
}

func (m Match) allPicked() bool {
	for seat := range Seat(m.Seats()) {
		if m.Awaited(seat) {
			return false
		}
	}
	return !m.Gathering()
}

func (m Match) finishRound() Match {
	m.Rounds = with(m.Rounds, m.Picks)
	m.Score = slices.Clone(m.Score)
	for seat := range Seat(m.Seats()) {
		m.Score[seat] += m.Picks.Points(m.Variant, seat)
	}
	m.Picks, m.Warned = emptyRound(m.Seats()), nil

	reached := m.Format.FirstTo > 0 && slices.Max(m.Score) >= m.Format.FirstTo
	if reached || len(m.Rounds) == m.Format.Rounds {
		return m.end(PlayedOut, m.leaders()...)
	}
	return m
}

// with appends to a copy, so that earlier matches keep their own slice.
func with[S ~[]E, E any](s S, e E) S { return append(slices.Clip(s), e) }
