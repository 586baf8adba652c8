package games

import (
	"context"
	"errors"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

const (
	// SoloTime is how long a solo game waits for its next move.
	SoloTime = 90 * 24 * time.Hour
	// A challenge lasts a few turns, but ends while its token can still edit it.
	challengeTurns   = 5
	maxChallengeTime = 10 * time.Minute

	dueLimit = 1024
	// postsAtOnce keeps a channel's new bouts from queueing at Discord, where
	// the deadline on their cards would grow stale.
	postsAtOnce = 4
)

// allowance returns the time that the open round has.
func (g *Games) allowance(m store.Match) time.Duration {
	switch {
	case m.Mode == engine.Solo:
		return SoloTime
	case m.Challenge:
		return min(challengeTurns*g.turnTime, maxChallengeTime)
	}
	return g.turnTime
}

func (g *Games) startClock(t *turn) {
	if !unposted(t.match.Details) {
		t.match.Deadline = t.now.Add(g.allowance(t.match))
	}
}

// checkClock acts on a deadline that has passed. If the bot was down for any
// of the round, the round has its full time from when the bot came back.
func (g *Games) checkClock(t *turn) {
	m := &t.match
	if m.Over() || unposted(m.Details) || t.now.Before(m.Deadline) {
		return
	}
	fair := g.uptime.since(m.Place.ShardKey, t.now).Add(g.allowance(*m))
	switch {
	case m.Mode != engine.Solo && fair.After(t.now):
		m.Deadline, t.changed = fair, true
	case m.Challenge:
		t.play(m.CallOff(engine.TimedOut))
	default:
		t.play(m.TimeOut())
	}
}

// Due returns the games of the listening shards that need a Tick.
func (g *Games) Due(ctx context.Context) ([]store.Due, error) {
	now := time.Now()
	g.channels.evict(now)
	shards, count := g.uptime.listening()
	if len(shards) == 0 {
		return nil, nil
	}
	due, err := g.db.Due(ctx, now, shards, count, dueLimit)
	g.uptime.excuse(err)
	posts := map[string]int{}
	return slices.DeleteFunc(due, func(d store.Due) bool {
		if d.Unposted {
			posts[d.Channel]++
		}
		return d.Unposted && posts[d.Channel] > postsAtOnce
	}), err
}

// Changes holds the game, if any, whose card a Tick has put out of date.
type Changes struct {
	Match      *View
	Tournament *store.Tournament
}

// Tick looks at a game's clock, along the same path as a press.
func (g *Games) Tick(ctx context.Context, channel, game string) (Changes, error) {
	if isTournament(game) {
		s, err := g.changeTournament(ctx, channel, game, func(*store.Tournament) error { return nil })
		if err != nil {
			return Changes{}, ignoreGone(err)
		}
		return Changes{Tournament: &s.Tournament}, nil
	}
	var changed bool
	v, err := g.change(ctx, channel, game, func(t *turn) error {
		changed = t.changed
		return nil
	})
	switch {
	case err != nil:
		return Changes{}, ignoreGone(err)
	case v.Unposted() && !v.Over():
		v.Deadline = time.Now().Add(g.turnTime) // the real one, set by Shown, is no earlier
	case !changed || v.Mode == engine.Solo:
		return Changes{}, nil
	}
	return Changes{Match: &v}, nil
}

// ignoreGone is for the bot's own errands: a game that was erased needs none.
func ignoreGone(err error) error {
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}
