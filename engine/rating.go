package engine

import (
	"math"
	"slices"
)

// The constants of the Elo rating.
const (
	FirstRating = 1000
	eloK        = 32  // the most that one match moves a rating
	eloScale    = 400 // the lead at which one is ten times as likely to win
)

// RatingChange returns what an outcome adds to a player's rating. The rival's
// moves by as much the other way.
func RatingChange(own, rival int, outcome Outcome) int {
	expected := 1 / (1 + math.Pow(10, float64(rival-own)/eloScale))
	actual := 0.5
	switch outcome {
	case Won:
		actual = 1
	case Lost:
		actual = 0
	case Drawn:
	case NoResult:
		return 0
	}
	return int(math.Round(eloK * (actual - expected)))
}

// RatingHistory is a player's latest ratings, up to the present one. It is
// empty until their first rated match.
type RatingHistory []int

const historyLength = 200

// After returns the history once a match has led to rating.
func (h RatingHistory) After(rating int) RatingHistory {
	if len(h) == 0 {
		h = RatingHistory{FirstRating}
	}
	return slices.Concat(h[max(0, len(h)+1-historyLength):], RatingHistory{rating})
}
