package games_test

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store/storetest"
)

// testdata/release-1.db was written by the first release. Every later release
// must open it whole, so never write it again: add another beside it.
func TestDatabaseOfTheFirstReleaseOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/release-1.db")
	if err != nil {
		t.Fatal(err)
	}
	path := storetest.File(t)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	r := openRoom(t, path)
	r.ids = 1000 // past the interactions in the file
	stored := func(id string) games.View {
		v, err := r.View(r.ctx, r.by(""), id)
		r.check(err)
		return v
	}
	same := func(what string, diff string) {
		t.Helper()
		if diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}

	ann := r.stats("Ann")
	same("Ann's ratings", cmp.Diff(engine.RatingHistory{1000, 1016}, ann.Ratings))
	same("Ann's rival", cmp.Diff(person("Ben"), ann.Rival.Person))

	house, err := r.HouseRules(r.ctx, r.place, "elements")
	r.check(err)
	same("the house variant's moves", cmp.Diff("1 🔥 Fire, 2 🧊 Ice, 3 💧 Water", house.Variant.Choices()))
	same("its text", cmp.Diff("Fire melts Ice\nIce freezes Water\nWater douses Fire", house.Draft.Rules))

	// Ann has won a round of Elements, and has Water waiting in the second.
	const fire, ice, water engine.Move = 0, 1, 2
	duel := r.press("Ben", stored("1005"), fire)
	same("the duel's rounds", cmp.Diff([]engine.Round{{fire, ice}, {water, fire}}, duel.Rounds))
	_, err = r.Quit(r.ctx, r.by("Ben"))
	r.check(err)
	same("the head to head", cmp.Diff(engine.Tally{Won: 2}, r.now(duel).HeadToHead))

	proofs, err := r.Proofs(r.ctx, r.by("Cy"), "1009")
	r.check(err)
	same("Cy's first seal", cmp.Diff("0036b199aab76c1a3ae090ee09cca18088445efb6d6dbc4d6b26acecdd60689b", proofs[0].Hash()))
	if memory, err := r.db.Memory(r.ctx, r.place.Home, person("Cy").ID, engine.Builtins()[0]); err != nil || len(memory) == 0 {
		t.Errorf("the computer has forgotten Cy: %v", err)
	}

	// P0 has won one semi-final, and the other has not begun.
	for range 2 {
		bout := r.bouts()[0]
		for _, p := range bout.Players {
			move := scissors
			if p.Name == "P0" || p.Name == "P2" && !slices.Contains(bout.Players, person("P0")) {
				move = rock
			}
			r.press(p.Name, bout, move)
		}
	}
	champion := r.stats("P0")
	same("the champion's wins and titles", cmp.Diff([]int{2, 1}, []int{champion.People.Won, champion.Titles}))
}
