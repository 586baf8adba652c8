package engine

import "slices"

// Ending is how a match ended. Its values are stored.
type Ending string

// The endings.
const (
	PlayedOut Ending = "played-out" // won or drawn over the board
	Forfeited Ending = "forfeited"  // a player quit
	TimedOut  Ending = "timed-out"
	Abandoned Ending = "abandoned" // called off, or too few came
	Declined  Ending = "declined"
)

// Outcome is what a match meant for one player.
type Outcome int

// The outcomes.
const (
	NoResult Outcome = iota
	Won
	Lost
	Drawn
)

// Outcome returns what the match goes on seat's record as. It takes a
// finished round to have a result, so a walkover is none.
func (b Board) Outcome(seat Seat) Outcome {
	switch {
	case len(b.Winners) == 0 || len(b.Rounds) == 0 || b.Rounds[0][seat] == NoMove:
		return NoResult
	case !slices.Contains(b.Winners, seat):
		return Lost
	case len(b.Winners) == b.Rounds[0].picks():
		return Drawn
	}
	return Won
}

// Quit returns the match after seat has walked away. Only a party goes on.
func (m Match) Quit(seat Seat) Match {
	if m.Over() || slices.Contains(m.Left, seat) {
		return m
	}
	if m.Mode == Party {
		return m.leaveParty(seat)
	}
	return m.forfeit(Forfeited, seat)
}

// TimeOut returns the match after its open round has run out of time.
func (m Match) TimeOut() Match {
	switch {
	case m.Over():
		return m
	case m.Mode == Party:
		return m.Reveal()
	case m.Picked(First):
		return m.forfeit(TimedOut, Second)
	case m.Picked(Second):
		return m.forfeit(TimedOut, First)
	case m.Score[First] == m.Score[Second]:
		return m.end(TimedOut)
	}
	return m.end(TimedOut, m.leaders()...)
}

// CallOff ends a match through nobody's fault. It has no result unless
// someone can no longer be caught.
func (m Match) CallOff(how Ending) Match {
	if m.Over() {
		return m
	}
	return m.end(how, m.uncatchable()...)
}

func (m Match) forfeit(how Ending, loser Seat) Match {
	m.Left = with(m.Left, loser)
	winner := loser.Other()
	switch safe := m.uncatchable(); {
	case len(safe) > 0:
		return m.end(how, safe...)
	case m.Mode == Solo && m.Score[loser] >= m.Score[winner],
		m.Mode == Duel && len(m.Rounds) == 0:
		return m.end(how)
	}
	return m.end(how, winner)
}

// end is the one way that a match ends. Pending picks go unseen.
func (m Match) end(how Ending, winners ...Seat) Match {
	m.Ending, m.Winners = how, winners
	m.Picks, m.Warned = emptyRound(m.Seats()), nil
	return m
}

// uncatchable returns the seat, if any, that wins a match for two whatever
// happens in the remaining rounds.
func (b Board) uncatchable() []Seat {
	if b.Mode == Party {
		return nil
	}
	remaining := b.Format.Rounds - len(b.Rounds)
	for seat := range Seat(b.Seats()) {
		if b.Score[seat] > b.Score[seat.Other()]+remaining {
			return []Seat{seat}
		}
	}
	return nil
}

// leaders returns those with the best score among the players still in.
func (b Board) leaders() []Seat {
	var leaders []Seat
	best := 0
	for seat := range Seat(b.Seats()) {
		switch score := b.Score[seat]; {
		case slices.Contains(b.Left, seat):
		case score > best:
			leaders, best = []Seat{seat}, score
		case score == best:
			leaders = append(leaders, seat)
		}
	}
	return leaders
}
