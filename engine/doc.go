// Package engine holds the rules of the game as values: variants, typed
// moves, matches, commitments, brackets and ratings. It does no I/O and is
// handed its randomness, so Discord and the terminal play the same game.
package engine
