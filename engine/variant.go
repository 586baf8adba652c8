package engine

import "slices"

// Move is one of a variant's moves, counted from 0 in button order.
type Move int

// NoMove stands where a player has not picked.
const NoMove Move = -1

// Sign is how a move is shown.
type Sign struct {
	Name  string `json:"name"`
	Emoji string `json:"emoji,omitempty"`
}

// String returns the emoji, if any, and the name: "🪨 Rock".
func (s Sign) String() string {
	if s.Emoji == "" {
		return s.Name
	}
	return s.Emoji + " " + s.Name
}

// Rule settles one pair of moves.
type Rule struct {
	Winner Move   `json:"winner"`
	Loser  Move   `json:"loser"`
	Reason string `json:"reason"` // a sentence, with its full stop
}

// Variant is a set of moves with one rule for each pair. It never changes
// once made, so matches share it. Its JSON form is stored.
type Variant struct {
	Name  string `json:"name"`
	Moves []Sign `json:"moves"`
	Rules []Rule `json:"rules"`
}

// Rule returns the rule for a and b, in either order, or false if they tie.
func (v *Variant) Rule(a, b Move) (Rule, bool) {
	i := slices.IndexFunc(v.Rules, func(r Rule) bool {
		return r.Winner == a && r.Loser == b || r.Winner == b && r.Loser == a
	})
	if i < 0 {
		return Rule{}, false
	}
	return v.Rules[i], true
}

// Beats reports whether a wins against b.
func (v *Variant) Beats(a, b Move) bool {
	rule, ok := v.Rule(a, b)
	return ok && rule.Winner == a
}
