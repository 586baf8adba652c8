// Package opponent is how the computer chooses when it learns. It works from a
// variant's rules alone and sees only finished rounds. docs/opponent.md has
// the method and the figures.
package opponent

// Difficulty is how the computer plays. Its values are stored.
type Difficulty string

// The difficulties.
const (
	Random   Difficulty = "random"
	Learning Difficulty = "learning"
)
