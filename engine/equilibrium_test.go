package engine_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"rpsbot/engine"
)

func TestKnownEquilibria(t *testing.T) {
	const third, ninth = 1.0 / 3, 1.0 / 9
	// Three moves that chase each other stand together as one move of classic.
	nested := houseRules("A, B, C, D, E", "A>B\nB>C\nC>A\nA>D\nB>D\nC>D\nD>E\nE>A\nE>B\nE>C")
	tests := []struct {
		variant    *engine.Variant
		balanced   bool
		mix        []float64
		outclassed []engine.Outclassed
	}{
		{builtinNamed(t, "classic"), true, []float64{third, third, third}, nil},
		{builtinNamed(t, "spock"), true, []float64{.2, .2, .2, .2, .2}, nil},
		{builtinNamed(t, "mug"), false, []float64{third, third, third, 0}, []engine.Outclassed{{Move: 3, By: 0}}},
		{parsed(t, nested), false, []float64{ninth, ninth, ninth, third, third}, nil},
		{parsed(t, ladder("A", "B", "C")), false, []float64{1, 0, 0}, []engine.Outclassed{{Move: 1, By: 0}, {Move: 2, By: 0}}},
	}
	for _, tt := range tests {
		v := tt.variant
		if got := v.Balanced(); got != tt.balanced {
			t.Errorf("%s: Balanced() = %t", v.Choices(), got)
		}
		if diff := cmp.Diff(tt.mix, v.Equilibrium(), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s: %s", v.Choices(), diff)
		}
		if got := v.Outclassed(); !slices.Equal(got, tt.outclassed) {
			t.Errorf("%s: Outclassed() = %v, want %v", v.Choices(), got, tt.outclassed)
		}
	}
}

func variantWhere(moves int, beats func(a, b engine.Move) bool) *engine.Variant {
	v := &engine.Variant{Moves: make([]engine.Sign, moves)}
	for a := range engine.Move(moves) {
		for b := range a {
			rule := engine.Rule{Winner: b, Loser: a}
			if beats(a, b) {
				rule = engine.Rule{Winner: a, Loser: b}
			}
			v.Rules = append(v.Rules, rule)
		}
	}
	return v
}

func TestNoMoveGainsAgainstTheEquilibrium(t *testing.T) {
	// On these rules gonum's lp.Simplex never returns.
	stalling := []string{
		"", "L", "LW", "WWW", "WWWW", "WWWWW", "LLLLWL", "LLLWWLL",
		"LLLWWLLW", "WLLWLWWWW", "WLWWLLWLLW", "WLWWLLWLWLW",
	}
	variants := []*engine.Variant{
		variantWhere(len(stalling), func(a, b engine.Move) bool { return stalling[a][b] == 'W' }),
	}
	rng := rand.New(rand.NewPCG(3, 15))
	for range 300 {
		moves, lopsidedness := engine.MinMoves+rng.IntN(engine.MaxMoves-engine.MinMoves+1), rng.Float64()
		variants = append(variants, variantWhere(moves, func(_, _ engine.Move) bool { return rng.Float64() < lopsidedness }))
	}

	for _, v := range variants {
		mix := v.Equilibrium()
		gains := make([]float64, len(mix))
		for _, rule := range v.Rules {
			gains[rule.Winner] += mix[rule.Loser]
			gains[rule.Loser] -= mix[rule.Winner]
		}
		total := 0.0
		for _, share := range mix {
			total += share
		}
		if slices.Max(gains) > 1e-9 || slices.Min(mix) < 0 || math.Abs(total-1) > 1e-9 {
			t.Fatalf("rules %v: mix %v lets moves gain %v", v.Rules, mix, gains)
		}
		for _, o := range v.Outclassed() {
			if mix[o.Move] != 0 || !v.Beats(o.By, o.Move) {
				t.Fatalf("rules %v: %+v, with mix %v", v.Rules, o, mix)
			}
		}
	}
}
