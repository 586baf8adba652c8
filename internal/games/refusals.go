package games

import (
	"errors"

	"rpsbot/internal/store"
)

// The ways a player is refused, beside those of package engine. Each leaves
// everything as it was.
var (
	ErrGone       = errors.New("no such game")
	ErrNotPlaying = errors.New("the caller is not in this match")
	ErrNotAsked   = errors.New("the challenge is for someone else")
	ErrSeatTaken  = errors.New("someone else has taken the seat")
	ErrPickStands = errors.New("a different move is already in")
	ErrNoMatch    = errors.New("the caller has no match in this channel")
	ErrSeveral    = errors.New("the caller has several matches in this channel")
	ErrRivalGone  = errors.New("the other player has been forgotten")

	ErrNotHost      = errors.New("only the host or an admin may run a tournament")
	ErrNotPartyHost = errors.New("only the host may reveal a party")

	ErrInDuel       = errors.New("the caller is already in a duel")
	ErrChallenging  = errors.New("the caller's own challenge is still open")
	ErrRematched    = errors.New("the pair already have a duel")
	ErrPartyOn      = errors.New("a party is already gathering")
	ErrTournamentOn = errors.New("the channel already has a tournament")

	ErrLobbyClosed = errors.New("the tournament has started")
	ErrLobbyFull   = errors.New("the tournament is full")
	ErrTooFew      = errors.New("the tournament has too few entrants")

	ErrNoSuchVariant = errors.New("no such variant")
	ErrBuiltin       = errors.New("a built-in variant cannot be changed")
)

// BlockedError is a refusal because of another game.
type BlockedError struct {
	Why error
	By  store.Game
}

func (e *BlockedError) Error() string { return e.Why.Error() }
func (e *BlockedError) Unwrap() error { return e.Why }
