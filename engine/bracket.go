package engine

import (
	"math/bits"
	"slices"
)

// The bounds of a tournament.
const (
	MinEntrants        = 2
	MaxEntrants        = 64
	DefaultBoutFirstTo = 2
	MaxBoutFirstTo     = 5
	// BoutRounds is the round after which the score, then the seed, decides a bout.
	BoutRounds = 25
)

// Seed is an entrant's rank in a tournament, from 0 for the strongest.
type Seed int

// What else a slot in a bracket can hold.
const (
	Nobody    Seed = -1 // a bye, or two no-shows
	Undecided Seed = -2
)

// Slot is a position in a bracket. Final holds the champion, and slot n holds
// whoever comes through from slots 2n and 2n+1.
type Slot int

// Final is the slot of the last bout.
const Final Slot = 1

// Stage returns how many stages come after the slot's: 0 for the final.
func (s Slot) Stage() int { return bits.Len(uint(s)) - 1 }

// Bracket is a knockout, indexed by Slot. Its JSON form is stored.
type Bracket []Seed

// NewBracket places the seeds so that the best meet last and get the byes.
func NewBracket(entrants int) Bracket {
	order := []Seed{0}
	for len(order) < entrants {
		wider := make([]Seed, 0, 2*len(order))
		for _, seed := range order {
			wider = append(wider, seed, Seed(2*len(order)-1)-seed)
		}
		order = wider
	}
	b := slices.Repeat(Bracket{Undecided}, len(order))
	for _, seed := range order {
		if int(seed) >= entrants {
			seed = Nobody
		}
		b = append(b, seed)
	}
	b.walkOver()
	return b
}

// Stages returns the number of stages, the final included.
func (b Bracket) Stages() int { return Slot(len(b) / 2).Stage() }

// Sides returns the two who meet for a slot.
func (b Bracket) Sides(slot Slot) (Seed, Seed) { return b[2*slot], b[2*slot+1] }

// Seats returns a ready bout's entrants by Seat: the higher seed first.
func (b Bracket) Seats(slot Slot) [2]Seed {
	one, other := b.Sides(slot)
	return [2]Seed{min(one, other), max(one, other)}
}

// Ready returns the undecided slots whose two players are known.
func (b Bracket) Ready() []Slot {
	var ready []Slot
	for slot := Final; int(slot) < len(b)/2; slot++ {
		if one, other := b.Sides(slot); b[slot] == Undecided && one >= 0 && other >= 0 {
			ready = append(ready, slot)
		}
	}
	return ready
}

// Settle returns the bracket after the bout for a ready slot has ended. A
// draw goes to the higher seed, and no result puts both out.
func (b Bracket) Settle(slot Slot, bout Board) Bracket {
	b = slices.Clone(b)
	b[slot] = Nobody
	if len(bout.Winners) > 0 {
		b[slot] = b.Seats(slot)[bout.Winners[0]]
	}
	b.walkOver()
	return b
}

// walkOver advances whoever has nobody to play.
func (b Bracket) walkOver() {
	for slot := Slot(len(b)/2 - 1); slot >= Final; slot-- {
		switch one, other := b.Sides(slot); {
		case b[slot] != Undecided:
		case one == Nobody:
			b[slot] = other
		case other == Nobody:
			b[slot] = one
		}
	}
}

// Entrants returns the number of seeds in the bracket.
func (b Bracket) Entrants() int {
	if len(b) == 0 {
		return 0
	}
	return int(slices.Max(b)) + 1
}
