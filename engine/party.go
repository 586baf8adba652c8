package engine

import (
	"errors"
	"slices"
)

// The size of a party.
const (
	MinParty = 3
	MaxParty = 20
)

// The ways Join refuses.
var (
	ErrPartyBegun = errors.New("the party's first round has closed")
	ErrPartyFull  = errors.New("the party is full")
)

// Gathering reports whether the match is a party that can still be joined.
func (b Board) Gathering() bool { return b.Mode == Party && len(b.Rounds) == 0 && !b.Over() }

// Join adds a seat to a party.
func (m Match) Join() (Match, Seat, error) {
	switch {
	case !m.Gathering():
		return m, 0, ErrPartyBegun
	case m.Seats() == MaxParty:
		return m, 0, ErrPartyFull
	}
	m.Score, m.Picks = with(m.Score, 0), with(m.Picks, NoMove)
	return m, Seat(m.Seats() - 1), nil
}

// Reveal closes a party's open round with the picks that are in.
func (m Match) Reveal() Match {
	switch picks := m.Picks.picks(); {
	case m.Over():
		return m
	case m.Gathering() && picks < MinParty:
		return m.end(Abandoned)
	case picks == 0:
		return m.end(TimedOut, m.leaders()...)
	}
	return m.finishRound()
}

func (m Match) leaveParty(seat Seat) Match {
	m.Left = with(m.Left, seat)
	m.Picks = slices.Clone(m.Picks)
	m.Picks[seat] = NoMove
	if m.allPicked() && m.Picks.picks() > 0 {
		return m.finishRound()
	}
	return m
}
