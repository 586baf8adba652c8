package games

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

const (
	tournamentPrefix = "t"
	// redrawGap merges a burst of results into one edit of the bracket.
	redrawGap = 1500 * time.Millisecond
)

func isTournament(game string) bool { return strings.HasPrefix(game, tournamentPrefix) }

func boutID(tournament string, slot engine.Slot) string {
	return fmt.Sprintf("%s-%d", strings.TrimPrefix(tournament, tournamentPrefix), slot)
}

// Standing is a tournament after a change, with the bouts that the change called off.
type Standing struct {
	store.Tournament
	CalledOff []View
}

// changeTournament locks a tournament, looks at its clock, lets step act on
// it and saves what follows. If step returns an error, nothing is saved.
func (g *Games) changeTournament(ctx context.Context, channel, id string, step func(*store.Tournament) error) (Standing, error) {
	unlock, err := g.channels.lock(ctx, channel, shared)
	if err != nil {
		return Standing{}, err
	}
	defer unlock()

	var standing Standing
	err = retry(func() error {
		before, err := g.db.Tournament(ctx, id)
		if err := here(before.Game, channel, err); err != nil {
			return err
		}
		now, after := time.Now(), before
		if after.Phase == store.Lobby {
			// Someone who has been forgotten leaves an empty seat.
			after.Players = slices.DeleteFunc(slices.Clone(before.Players), store.Person.Nobody)
			if !now.Before(after.Expires) {
				after.Phase = store.Lapsed
			}
		}
		standing = Standing{Tournament: before}
		if err := step(&after); err != nil || reflect.DeepEqual(before, after) {
			return err
		}
		return g.db.Write(ctx, func(tx *store.Tx) (err error) {
			standing, err = proceed(ctx, tx, before, after, now)
			return err
		})
	})
	if err != nil {
		return Standing{}, err
	}
	return standing, nil
}

// settleBracket carries a finished bout's result into its tournament.
func settleBracket(ctx context.Context, tx *store.Tx, bout store.Match, now time.Time) error {
	before, err := tx.Tournament(ctx, bout.Tournament)
	if err != nil || before.Over() {
		return err
	}
	if !slices.Contains(before.Bracket.Ready(), bout.Slot) {
		return store.ErrConflict // another process has just settled it
	}
	after := before
	after.Bracket = before.Bracket.Settle(bout.Slot, bout.Board)
	if len(bout.Rounds) > 0 {
		after.Scores = map[engine.Slot][]int{bout.Slot: bout.Score}
		maps.Copy(after.Scores, before.Scores)
	}
	_, err = proceed(ctx, tx, before, after, now)
	return err
}

// proceed saves a tournament with all that follows from its change: new
// bouts, a champion, or the end of the bouts being played.
func proceed(ctx context.Context, tx *store.Tx, before, after store.Tournament, now time.Time) (s Standing, err error) {
	if after.Phase == store.Underway {
		if after, err = openBouts(ctx, tx, before, after); err != nil {
			return s, err
		}
	}
	if after.Phase == store.Underway && after.Bracket[engine.Final] != engine.Undecided {
		after.Phase = store.Decided
		if err := crown(ctx, tx, after); err != nil {
			return s, err
		}
	}
	// The card is redrawn from the database, so a crash cannot leave it behind.
	news := after.Phase != before.Phase || !slices.Equal(after.Bracket, before.Bracket)
	if soon := now.Add(redrawGap); news && (after.Due.IsZero() || after.Due.After(soon)) {
		after.Due = soon
	}
	if s.Tournament, err = tx.SaveTournament(ctx, before, after, now); err != nil {
		return s, err
	}
	if after.Over() && after.Phase != store.Decided && !before.Over() {
		s.CalledOff, err = callOffBouts(ctx, tx, after, now)
	}
	return s, err
}

// openBouts creates the bouts that have just become ready. Someone who has
// been forgotten gives a walkover instead.
func openBouts(ctx context.Context, tx *store.Tx, before, t store.Tournament) (store.Tournament, error) {
	setup := Setup{Variant: t.Variant, Format: engine.Format{Rounds: engine.BoutRounds, FirstTo: t.FirstTo}, Typos: engine.AskAgain}
	opened := before.Bracket.Ready()
	for {
		fresh := slices.DeleteFunc(t.Bracket.Ready(), func(slot engine.Slot) bool { return slices.Contains(opened, slot) })
		if len(fresh) == 0 {
			return t, nil
		}
		slot := fresh[0]
		opened = append(opened, slot)

		var players []store.Person
		var walkover engine.Board
		for seat, seed := range t.Bracket.Seats(slot) {
			if p := t.Players[seed]; !p.Nobody() {
				players, walkover.Winners = append(players, p), []engine.Seat{engine.Seat(seat)}
			}
		}
		if len(players) < 2 {
			t.Bracket = t.Bracket.Settle(slot, walkover)
			continue
		}
		bout := opening(boutID(t.ID, slot), t.Place, engine.Bout, setup, players...)
		bout.match.Tournament, bout.match.Slot = t.ID, slot
		if _, err := bout.save(ctx, tx); err != nil {
			return t, err
		}
	}
}

func crown(ctx context.Context, tx *store.Tx, t store.Tournament) error {
	champion := t.Bracket[engine.Final]
	if champion == engine.Nobody || t.Players[champion].Nobody() {
		return nil
	}
	return tx.UpdateRecord(ctx, t.Place.Home, t.Players[champion], func(r engine.Record) engine.Record {
		r.Titles++
		return r
	})
}

func callOffBouts(ctx context.Context, tx *store.Tx, t store.Tournament, now time.Time) ([]View, error) {
	var views []View
	for _, slot := range t.Bracket.Ready() {
		m, err := tx.Match(ctx, boutID(t.ID, slot))
		if err != nil {
			return nil, err
		}
		ending := newTurn(m)
		ending.now = now
		ending.play(m.CallOff(engine.Abandoned))
		if m, err = ending.save(ctx, tx); err != nil {
			return nil, err
		}
		views = append(views, view(m))
	}
	return views, nil
}

// tournamentShown stops the redraws once the card is up to date.
func (g *Games) tournamentShown(ctx context.Context, channel, id string, version int64, message string) error {
	_, err := g.changeTournament(ctx, channel, id, func(t *store.Tournament) error {
		if t.Message == "" {
			t.Message = message
		}
		switch {
		case t.Version != version:
			t.Due = time.Now().Add(redrawGap)
		case t.Phase == store.Lobby:
			t.Due = t.Expires
		default:
			t.Due = time.Time{}
		}
		return nil
	})
	return err
}
