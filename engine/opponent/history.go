package opponent

import (
	"math/bits"
	"slices"
)

const (
	// maxRounds bounds the history. A person's habits show within a few hundred rounds.
	maxRounds = 1024
	// keptRounds is what remains of a full history. Dropping many rounds at
	// once makes indexing them afresh rare.
	keptRounds = 768
)

// A trait is one way to describe a round. "Their" is the person and "own" the
// computer. All but the two moves are relations, which mean the same in every
// variant. The first round has none of those that follow outcome.
type trait int

const (
	theirMove trait = iota
	ownMove
	outcome    // their move against the computer's
	theirStep  // their move against their previous one
	ownStep    // the computer's move against its previous one
	theirReply // their move against the computer's previous one
	ownReply   // the computer's move against their previous one
	traits     // how many there are
)

// A round holds the value of each trait.
type round [traits]uint8

// history is the latest finished rounds, indexed by trait.
type history struct {
	rules  *rules
	rounds []round
	all    roundSet
	where  [traits][]roundSet // by value
}

func newHistory(r *rules) *history {
	h := &history{rules: r}
	for t := range h.where {
		h.where[t] = make([]roundSet, r.moves)
	}
	return h
}

func (h *history) add(own, theirs uint8) {
	if len(h.rounds) == maxRounds {
		kept := h.rounds[maxRounds-keptRounds:]
		*h = *newHistory(h.rules)
		for _, r := range kept {
			h.add(r[ownMove], r[theirMove])
		}
	}
	against := &h.rules.relation
	r := round{theirMove: theirs, ownMove: own, outcome: against[theirs][own]}
	known := r[:outcome+1]
	if len(h.rounds) > 0 {
		last := h.ago(1)
		r[theirStep], r[theirReply] = against[theirs][last[theirMove]], against[theirs][last[ownMove]]
		r[ownStep], r[ownReply] = against[own][last[ownMove]], against[own][last[theirMove]]
		known = r[:]
	}
	for t, value := range known {
		h.where[t][value].add(len(h.rounds))
	}
	h.all.add(len(h.rounds))
	h.rounds = append(h.rounds, r)
}

// ago returns the round lag rounds before the open one.
func (h *history) ago(lag int) *round {
	return &h.rounds[len(h.rounds)-lag]
}

// narrow keeps those rounds of s that had the same trait lag rounds before
// them as the open round has.
func (h *history) narrow(s *roundSet, t trait, lag int) {
	if lag > len(h.rounds) {
		*s = roundSet{}
		return
	}
	var carry uint64
	for i, word := range &h.where[t][h.ago(lag)[t]] {
		s[i] &= word<<lag | carry
		carry = word >> (64 - lag)
	}
}

// A roundSet has one bit for each round of the history, oldest first. Sets
// make counting quick enough that no counts need to be stored.
type roundSet [maxRounds / 64]uint64

func (s *roundSet) add(i int) { s[uint(i)/64] |= 1 << (uint(i) % 64) }

// shared counts the rounds that are in both sets.
func (s *roundSet) shared(other *roundSet) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// newestFirst yields the rounds of s.
func (s *roundSet) newestFirst(yield func(int) bool) {
	for i, word := range slices.Backward(s[:]) {
		for word != 0 {
			top := bits.Len64(word) - 1
			if !yield(i*64 + top) {
				return
			}
			word &^= 1 << top
		}
	}
}
