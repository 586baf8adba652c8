package engine_test

import (
	"slices"
	"testing"

	"rpsbot/engine"
)

// Elo's formula expects 0.50 between equals, 0.64 at 100 points ahead, 0.76 at
// 200 and 0.91 at 400.
func TestRatingChange(t *testing.T) {
	for _, c := range []struct{ lead, won, drawn, lost int }{
		{0, 16, 0, -16}, {100, 12, -4, -20}, {200, 8, -8, -24}, {400, 3, -13, -29}, {-400, 29, 13, -3},
	} {
		for outcome, want := range map[engine.Outcome]int{engine.Won: c.won, engine.Drawn: c.drawn, engine.Lost: c.lost, engine.NoResult: 0} {
			if got := engine.RatingChange(1000+c.lead, 1000, outcome); got != want {
				t.Errorf("%d ahead, outcome %d: %+d, want %+d", c.lead, outcome, got, want)
			}
		}
	}
}

func TestRatingHistoryKeepsTheLatest(t *testing.T) {
	history := engine.RatingHistory{}.After(1)
	if !slices.Equal(history, engine.RatingHistory{1000, 1}) {
		t.Errorf("after one match: %v", history)
	}
	for rating := 2; rating <= 300; rating++ {
		history = history.After(rating)
	}
	if len(history) != 200 || history[0] != 101 || history[199] != 300 {
		t.Errorf("after 300 matches: %v", history)
	}
}
