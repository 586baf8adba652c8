package games

import (
	"cmp"
	"context"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

// Unposted reports whether the match is a bout that waits for its card.
func (v View) Unposted() bool { return unposted(v.Details) }

func unposted(m store.Details) bool { return m.Tournament != "" && m.Message == "" }

// cardShown notes the message of a shared match, which starts a bout's clock.
func (g *Games) cardShown(t *turn, message string) {
	m := &t.match
	if m.Mode == engine.Solo || m.Message != "" || message == "" {
		return
	}
	m.Message, t.changed = message, true
	if m.Mode == engine.Bout {
		g.startClock(t)
	}
}

// Shown notes that a version of a shared game's card has reached Discord, as
// that message if it is known. It returns a match that changed on the way,
// before it had a card to edit or in another process, to be drawn again.
func (g *Games) Shown(ctx context.Context, channel, game string, version int64, message string) ([]View, error) {
	if isTournament(game) {
		return nil, ignoreGone(g.tournamentShown(ctx, channel, game, version, message))
	}
	var late bool
	v, err := g.change(ctx, channel, game, func(t *turn) error {
		// Nothing can have overtaken a first card: there was no message to edit.
		late = t.before.Version != version && (version > 1 || unposted(t.before.Details))
		// A deadline that has just passed is left to Tick, which redraws the card.
		if t.changed || t.match.Over() {
			t.changed = false
			return nil
		}
		g.cardShown(t, message)
		return nil
	})
	if err != nil || !late {
		return nil, ignoreGone(err)
	}
	v.Message = cmp.Or(v.Message, message)
	return []View{v}, nil
}

// Unreachable notes that a card from Tick can never be delivered. Other games
// go on without their cards, but a tournament cannot without its bouts': it
// is called off, and so are the bouts returned.
func (g *Games) Unreachable(ctx context.Context, channel, game string, version int64) ([]View, error) {
	if isTournament(game) {
		return g.Shown(ctx, channel, game, version, "")
	}
	m, err := g.load(ctx, channel, game)
	if err != nil || !unposted(m.Details) {
		return nil, ignoreGone(err)
	}
	s, err := g.changeTournament(ctx, channel, m.Tournament, func(t *store.Tournament) error {
		if !t.Over() {
			t.Phase = store.Silenced
		}
		return nil
	})
	return s.CalledOff, ignoreGone(err)
}
