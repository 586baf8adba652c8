package games_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

// waitingForBen returns a duel in its second round, which Ben leads and only Ann has picked in.
func (r *room) waitingForBen() games.View {
	v := r.challenge("Ann", "Ben", 3)
	return r.press("Ann", r.press("Ben", r.press("Ann", v, rock), paper), rock)
}

func TestEachRoundHasItsOwnClock(t *testing.T) {
	inRoom(t, func(r *room) {
		v := r.challenge("Ann", "Ben", 3)
		r.after(9 * time.Minute)
		v = r.press("Ben", v, paper)
		r.after(turnTime - time.Second)
		v = r.press("Ann", v, rock)
		r.after(turnTime - time.Second)
		r.press("Ann", v, rock)
		r.wantRunning(v)
		r.after(time.Second)
		r.wantEnd(v, engine.TimedOut, engine.First)
	})
}

func TestLatePressLooksAtTheClockFirst(t *testing.T) {
	inRoom(t, func(r *room) {
		v := r.waitingForBen()
		time.Sleep(turnTime)
		if v = r.press("Ben", v, paper); len(v.Rounds) != 1 {
			r.t.Errorf("the late pick played round %d", len(v.Rounds))
		}
		r.wantEnd(v, engine.TimedOut, engine.First)
	})
}

func TestChallengeExpires(t *testing.T) {
	for turn, lasts := range map[time.Duration]time.Duration{time.Minute: 5 * time.Minute, 10 * time.Minute: 10 * time.Minute} {
		t.Run(turn.String(), func(t *testing.T) {
			inRoom(t, func(r *room) {
				r.Games = games.New(r.db, turn)
				r.Listening(onlyShard, true)
				v := r.press("Ann", r.challenge("Ann", "Ben", 1), rock)
				r.after(lasts - time.Second)
				r.wantRunning(v)
				r.after(time.Second)
				r.wantEnd(v, engine.TimedOut)
			})
		})
	}
}

func TestDowntimeForfeitsNobody(t *testing.T) {
	for name, downtime := range map[string]func(*room, games.View){
		"a quick restart": func(r *room, _ games.View) {
			time.Sleep(turnTime / 2)
			r.restart()
		},
		"a long outage": func(r *room, _ games.View) {
			time.Sleep(day)
			r.restart()
		},
		"a lost gateway": func(r *room, _ games.View) {
			r.Listening(onlyShard, false)
			r.after(time.Hour)
			r.Listening(onlyShard, true)
		},
		"deadlines that could not be read": func(r *room, _ games.View) {
			time.Sleep(turnTime)
			late, cancel := context.WithTimeout(r.ctx, 0)
			defer cancel()
			if _, err := r.Due(late); err == nil {
				r.t.Fatal("the deadlines were read")
			}
		},
		"a pick that the database did not take": func(r *room, v games.View) {
			time.Sleep(turnTime - time.Second)
			late, cancel := context.WithTimeout(r.ctx, 0)
			defer cancel()
			if _, err := r.Press(late, r.by("Ben"), pressOn(v, rock)); err == nil {
				r.t.Fatal("the pick was saved")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(r *room) {
				v := r.waitingForBen()
				downtime(r, v)
				r.after(turnTime - time.Second)
				r.wantRunning(v)
				r.after(time.Second)
				r.wantEnd(v, engine.TimedOut, engine.First)
			})
		})
	}
}

func TestOnlyItsShardActsOnADeadline(t *testing.T) {
	inRoom(t, func(r *room) {
		r.place.ShardKey = 11
		v := r.waitingForBen()
		r.Games = games.New(r.db, turnTime)
		r.Listening(games.Shard{ID: 1, Count: 12}, true)
		r.after(day)
		r.wantRunning(v)
		r.Listening(games.Shard{ID: 11, Count: 12}, true)
		r.after(turnTime)
		r.wantEnd(v, engine.TimedOut, engine.First)
	})
}

func TestSoloGameWaitsNinetyDaysForEachMove(t *testing.T) {
	inRoom(t, func(r *room) {
		v := r.solo("Ann", 9)
		r.after(89 * day)
		v = r.press("Ann", v, rock)
		r.after(89 * day)
		r.wantRunning(v)
		r.after(day)
		if v = r.now(v); v.Ending != engine.TimedOut || len(v.Rounds) != 1 {
			r.t.Errorf("ending %q after %d rounds", v.Ending, len(v.Rounds))
		}
	})
}

func TestLobbyLapses(t *testing.T) {
	inRoom(t, func(r *room) {
		r.lobby(2)
		r.after(29 * time.Minute)
		if _, err := r.OpenLobby(r.ctx, r.by("Ben"), engine.Builtins()[0], 1); !errors.Is(err, games.ErrTournamentOn) {
			r.t.Fatalf("a second lobby: %v", err)
		}
		r.after(time.Minute)
		if _, err := r.db.RunningTournament(r.ctx, r.place.Channel); !errors.Is(err, store.ErrNotFound) {
			r.t.Errorf("the lobby is still there: %v", err)
		}
	})
}
