package commands

import (
	"context"
	"errors"
	"fmt"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

// refusal is a sentence for the player that says why not, and what to do instead.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errUnknown = refusal("I don't know that one. It may be from an older version of me: `/rps help` lists what I can do.")
	pickStands = "You've already picked this round, and a pick can't be changed. Wait for the round to close."
	apology    = "Sorry, something went wrong on my side. Please try again."
)

var refusals = []struct {
	err      error
	sentence string
}{
	{engine.ErrTwoFormats, "Give `rounds` or `first_to`, not both."},
	{engine.ErrRounds, fmt.Sprintf("`rounds` must be from 1 to %d.", engine.MaxRounds)},
	{engine.ErrFirstTo, fmt.Sprintf("`first_to` must be from 1 to %d.", engine.MaxFirstTo)},
	{engine.ErrOver, "That match is over. Start another with `/rps start`."},
	{engine.ErrAlreadyPicked, pickStands},
	{engine.ErrNoSuchMove, string(errUnknown)},
	{engine.ErrLeft, "You've left this party. Join the next one, or start it with `/rps party`."},
	{engine.ErrPartyBegun, "This party could be joined only in its first round. Start another with `/rps party`."},
	{engine.ErrPartyFull, fmt.Sprintf("This party is full, with %d players. Once it's under way, start another with `/rps party`.", engine.MaxParty)},

	{games.ErrGone, "I no longer have that game. Start a new one with `/rps start`."},
	{games.ErrNotPlaying, "That's someone else's game. Start your own with `/rps start`."},
	{games.ErrNotAsked, "Only the player who was challenged can decline. To withdraw your own challenge, use `/rps quit`."},
	{games.ErrSeatTaken, "Someone else took that seat first. Post your own challenge with `/rps start open:true`."},
	{games.ErrPickStands, pickStands},
	{games.ErrNoMatch, "You have no game running in this channel. Start one with `/rps start`. For a challenge, party or tournament that you aren't playing in yet, use the buttons on its card."},
	{games.ErrSeveral, "You're in several matches here, so I can't tell which you mean. Use the buttons on its card: `/rps score` links to each."},
	{games.ErrRivalGone, "The other player has erased their data. Challenge someone with `/rps start opponent:`."},
	{games.ErrNotHost, "Only the host, or a member with Manage Server, can do that. Ask them."},
	{games.ErrNotPartyHost, "Only the host can reveal the picks early. Ask them, or wait for the round to close."},
	{games.ErrInDuel, "You're already in a duel in this channel. Finish it, or forfeit with `/rps quit`."},
	{games.ErrChallenging, "You already have a challenge open in this channel, and you can have one duel at a time. Withdraw it with `/rps quit`, which costs nothing."},
	{games.ErrRematched, "You two already have a new match. Pick your move on its card."},
	{games.ErrPartyOn, "A party is already gathering here. Press a move on its card to join."},
	{games.ErrTournamentOn, "This channel already has a tournament. Wait for it to end, or use another channel."},
	{games.ErrLobbyClosed, "The tournament has started, so its entrants are fixed. To drop out, use `/rps quit` in your match."},
	{games.ErrLobbyFull, fmt.Sprintf("The tournament is full, with %d players. Hold another in a different channel.", engine.MaxEntrants)},
	{games.ErrTooFew, fmt.Sprintf("A tournament needs at least %d players. Press Join if you want to play too.", engine.MinEntrants)},
	{games.ErrNoSuchVariant, "This server has no variant of that name now. Type `/rps start variant:` to see those it has."},
	{games.ErrBuiltin, "The built-in variants can't be changed. Make your own with `/rps-admin variant add`."},
}

// explain words an error for the player, and returns it too if it is a fault.
func explain(r request, err error) (sentence string, fault error) {
	if worded, ok := errors.AsType[refusal](err); ok {
		return string(worded), nil
	}
	for _, known := range refusals {
		if !errors.Is(err, known.err) {
			continue
		}
		if blocked, ok := errors.AsType[*games.BlockedError](err); ok && blocked.By.Message != "" {
			return known.sentence + " " + r.link("Go to the card", blocked.By), nil
		}
		return known.sentence, nil
	}
	switch {
	case errors.Is(err, games.ErrPartlyDone):
		return "I couldn't finish, so only part of that is done. Press Confirm again for the rest.", err
	case errors.Is(err, store.ErrUncertain):
		return "I couldn't confirm that, so it may not have counted. Try again: a button never counts twice, and `/rps score` shows where you stand.", err
	case errors.Is(err, store.ErrUnavailable), errors.Is(err, store.ErrConflict), errors.Is(err, context.DeadlineExceeded):
		return "I couldn't reach my database, so that didn't count. Try again in a moment.", err
	}
	return apology, err
}
