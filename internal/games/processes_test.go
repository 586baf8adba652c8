package games_test

import (
	"errors"
	"sync"
	"testing"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

func TestStaleCacheNeverAnswers(t *testing.T) {
	inRoom(t, func(r *room) {
		stale := r.Games
		first := r.solo("Ann", 9)
		r.restart()
		third := r.press("Ann", r.press("Ann", first, rock), rock)

		r.Games = stale
		if v := r.press("Ann", first, paper); v.Round() != 3 || v.Rounds[0][engine.First] != rock {
			r.t.Errorf("an old button gave round %d after %v", v.Round(), v.Rounds)
		}
		if v := r.press("Ann", third, rock); v.Round() != 4 {
			r.t.Errorf("a fresh button gave round %d", v.Round())
		}
	})
}

func TestEveryDeliveryToTwoProcessesCountsOnce(t *testing.T) {
	inRoom(t, func(r *room) {
		processes := []*games.Games{r.Games, r.process(), r.Games}
		everywhere := func(c games.Caller, do func(*games.Games, games.Caller) error) {
			var all sync.WaitGroup
			for _, g := range processes {
				all.Go(func() {
					if err := do(g, c); err != nil {
						r.t.Error(err)
					}
				})
			}
			all.Wait()
		}
		pick := func(g *games.Games, c games.Caller) error {
			_, err := g.Pick(r.ctx, c, "rock")
			return err
		}
		solo := r.solo("Ann", 9)
		for range 5 {
			start := r.by("Ann")
			everywhere(start, func(g *games.Games, c games.Caller) error {
				_, err := g.Challenge(r.ctx, c, classic(1), person("Ben"))
				return err
			})
			everywhere(r.by("Ben"), func(g *games.Games, c games.Caller) error {
				_, err := g.Press(r.ctx, c, games.Press{Match: start.Interaction, Round: 1, Move: scissors})
				return err
			})
			everywhere(r.by("Ann"), pick) // ends the duel, and must not spill into the solo game
		}
		everywhere(r.by("Ann"), pick)
		if won, rounds := r.stats("Ann").People.Won, len(r.now(solo).Rounds); won != 5 || rounds != 1 {
			r.t.Errorf("%d duels won and %d solo rounds, want 5 and 1", won, rounds)
		}
	})
}

func TestBothAnswersToATypedPickShowItPlayed(t *testing.T) {
	inRoom(t, func(r *room) {
		processes := []*games.Games{r.Games, r.process(), r.process()}
		r.solo("Ann", engine.MaxRounds)
		for round := 1; round <= engine.MaxRounds; round++ {
			c := r.by("Ann")
			var all sync.WaitGroup
			for _, g := range processes {
				all.Go(func() {
					if p, err := g.Pick(r.ctx, c, "rock"); err != nil || len(p.Rounds) != round {
						r.t.Errorf("pick %d was answered with %d rounds played (%v)", round, len(p.Rounds), err)
					}
				})
			}
			all.Wait()
		}
	})
}

func TestNoCacheWritesAForgottenPlayerBack(t *testing.T) {
	inRoom(t, func(r *room) {
		solo := r.solo("Ben", 1)
		duel := r.press("Ben", r.challenge("Ann", "Ben", 1), rock)
		_, err := r.process().Forget(r.ctx, r.by("Ben"))
		r.check(err)

		if v := r.press("Ann", duel, paper); !v.Players[engine.Second].Nobody() {
			r.t.Errorf("the card still seats %v", v.Players)
		}
		if _, err := r.Press(r.ctx, r.by("Ben"), pressOn(solo, rock)); !errors.Is(err, games.ErrGone) {
			r.t.Errorf("the solo game went on: %v", err)
		}
		if stats := r.stats("Ben"); len(stats.Moves) > 0 {
			r.t.Errorf("Ben has a record again: %+v", stats)
		}
	})
}
