package games_test

import (
	"testing"
	"time"
)

func TestPingsAreSpacedOut(t *testing.T) {
	inRoom(t, func(r *room) {
		wantPing := func(when string, want bool) {
			r.t.Helper()
			if v := r.beat("Ann", "Ben"); v.Ping != want {
				r.t.Errorf("%s: ping is %v", when, v.Ping)
			}
		}
		wantPing("at first", true)
		r.after(59 * time.Second)
		wantPing("within the minute", false)
		r.after(time.Second)
		wantPing("after it", true)

		_, err := r.Decline(r.ctx, r.by("Ben"), r.challenge("Ann", "Ben", 1).ID)
		r.check(err)
		r.after(59 * time.Minute)
		wantPing("within the hour of a decline", false)
		if !r.beat("Ben", "Ann").Ping || !r.beat("Cy", "Ben").Ping {
			r.t.Error("the decline held back someone else's ping")
		}
		r.after(time.Minute)
		wantPing("after that hour", true)

		r.challenge("Ann", "Ben", 1)
		r.after(10 * time.Minute)
		r.after(59 * time.Minute)
		wantPing("within the hour of an expiry", false)
	})
}

func TestThreeRatedMatchesInADay(t *testing.T) {
	inRoom(t, func(r *room) {
		for i, want := range []bool{true, true, true, false, true, true, true, false} {
			if rated := len(r.beat("Ann", "Ben").Ratings) > 0; rated != want {
				r.t.Errorf("after %d hours: rated is %v", 6*i, rated)
			}
			r.after(6 * time.Hour)
			r.check(r.Sweep(r.ctx))
		}
	})
}

func TestRatedMatchesAreSweptAfterADay(t *testing.T) {
	inRoom(t, func(r *room) {
		played := time.Now()
		r.beat("Ann", "Ben")
		for _, want := range []int{1, 0} {
			r.after(13 * time.Hour)
			r.check(r.Sweep(r.ctx))
			// Asked as of then, so that only a deleted row goes uncounted.
			kept, err := r.db.RatedLately(r.ctx, r.place.Home, person("Ann").ID, person("Ben").ID, played)
			if err != nil || kept != want {
				r.t.Errorf("after %v: %d kept (%v), want %d", time.Since(played), kept, err, want)
			}
		}
	})
}

func TestBeingForgottenDoesNotRenewRatedMatches(t *testing.T) {
	inRoom(t, func(r *room) {
		r.beat("Cy", "Dee")
		for range 3 {
			r.beat("Ann", "Ben")
		}
		_, err := r.Forget(r.ctx, r.by("Ben"))
		r.check(err)
		if len(r.beat("Ann", "Ben").Ratings) > 0 || len(r.beat("Ann", "Cy").Ratings) == 0 {
			r.t.Error("want Ann unrated against Ben, and rated against Cy")
		}
	})
}

func TestMonthlyGainStartsAfresh(t *testing.T) {
	inRoom(t, func(r *room) {
		r.beat("Ann", "Ben")
		r.beat("Ann", "Cy")
		r.after(31 * day)
		gain := r.beat("Ben", "Ann").Ratings[0].Change
		month, err := r.Leaderboard(r.ctx, r.by("Ann"), true, 0)
		r.check(err)
		if len(month.Rungs) != 2 || month.Rungs[0].Points != gain || month.Own.Points != -gain || month.Own.Place != 2 {
			r.t.Errorf("Ben gained %d this month, but the ladder is %+v", gain, month)
		}
	})
}

func TestServerDataOutlastsRemovalByThirtyDays(t *testing.T) {
	inRoom(t, func(r *room) {
		wantKept := func(wait time.Duration, want bool) {
			r.t.Helper()
			time.Sleep(wait)
			r.check(r.Sweep(r.ctx))
			if kept := r.stats("Ann").People.Won == 1; kept != want {
				r.t.Fatalf("kept is %v", kept)
			}
		}
		home := []string{r.place.Home}
		r.check(r.InServers(r.ctx, onlyShard, home))
		duel := r.beat("Ann", "Ben")

		r.check(r.Removed(r.ctx, r.place.Home))
		wantKept(29*day, true)
		// It takes the bot back while the bot is off.
		r.restart()
		wantKept(2*day, true)
		r.check(r.InServers(r.ctx, onlyShard, home))
		wantKept(60*day, true)

		// It removes the bot while the bot is off.
		r.restart()
		r.check(r.InServers(r.ctx, onlyShard, nil))
		wantKept(29*day, true)
		wantKept(day, false)
		if _, err := r.View(r.ctx, r.by("Ann"), duel.ID); err == nil {
			r.t.Error("its match is still stored")
		}
	})
}
