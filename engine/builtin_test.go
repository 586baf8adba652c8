package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
)

func builtinNamed(t testing.TB, name string) *engine.Variant {
	t.Helper()
	v, ok := engine.Builtin(name)
	if !ok {
		t.Fatalf("no built-in variant %q", name)
	}
	return v
}

func TestEveryPairOfEveryBuiltin(t *testing.T) {
	// A row's move wins (W), loses (L) or ties (-) against each column's.
	tests := []struct {
		name, choices string
		outcomes      []string
	}{
		{"Classic", "1 🪨 Rock, 2 📄 Paper, 3 \u2702\ufe0f Scissors", []string{"-LW", "W-L", "LW-"}},
		{
			"Spock", "1 🪨 Rock, 2 📄 Paper, 3 \u2702\ufe0f Scissors, 4 🦎 Lizard, 5 🖖 Spock",
			[]string{"-LWWL", "W-LLW", "LW-WL", "LWL-W", "WLWL-"},
		},
		{"Mug", "1 🪨 Rock, 2 📄 Paper, 3 \u2702\ufe0f Scissors, 4 \u2615 Mug", []string{"-LWW", "W-LW", "LW-L", "LLW-"}},
	}
	reasons := map[string]string{
		"Paper Rock":      "Paper covers Rock.",
		"Rock Scissors":   "Rock breaks Scissors.",
		"Paper Scissors":  "Scissors cut Paper.",
		"Lizard Rock":     "Rock crushes Lizard.",
		"Lizard Paper":    "Lizard eats Paper.",
		"Lizard Scissors": "Scissors decapitate Lizard.",
		"Lizard Spock":    "Lizard poisons Spock.",
		"Rock Spock":      "Spock vaporizes Rock.",
		"Paper Spock":     "Paper disproves Spock.",
		"Scissors Spock":  "Spock smashes Scissors.",
		"Mug Rock":        "Rock breaks Mug.",
		"Mug Paper":       "Paper blocks Mug.",
		"Mug Scissors":    "Scissors fall in Mug.",
	}
	if got := len(engine.Builtins()); got != len(tests) {
		t.Fatalf("%d built-in variants, want %d", got, len(tests))
	}
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			v := engine.Builtins()[i]
			if v.Name != tt.name || v.Choices() != tt.choices {
				t.Fatalf("got %s with %s, want %s", v.Name, v.Choices(), tt.choices)
			}
			for a, row := range tt.outcomes {
				for b, outcome := range row {
					pair := []string{v.Moves[a].Name, v.Moves[b].Name}
					if got := v.Beats(engine.Move(a), engine.Move(b)); got != (outcome == 'W') {
						t.Errorf("Beats%v = %t, want %c", pair, got, outcome)
					}
					rule, ok := v.Rule(engine.Move(a), engine.Move(b))
					want := reasons[strings.Join(slices.Sorted(slices.Values(pair)), " ")]
					if ok != (outcome != '-') || rule.Reason != want {
						t.Errorf("Rule%v = %q, %t, want %q", pair, rule.Reason, ok, want)
					}
				}
			}
		})
	}
}

func TestBuiltinNames(t *testing.T) {
	for name, want := range map[string]int{
		"classic": 0, " CLASSIC\u00a0": 0, "spock": 1, "Lizard-Spock": 1, "lizard  spock": 1, "RPSLS": 1, "ｍｕｇ": 2,
	} {
		if got := builtinNamed(t, name); got != engine.Builtins()[want] {
			t.Errorf("Builtin(%q) = %s", name, got.Name)
		}
	}
	for _, name := range []string{"", "class", "lizard", "mugs"} {
		if v, ok := engine.Builtin(name); ok {
			t.Errorf("Builtin(%q) = %s, want none", name, v.Name)
		}
	}
	if got := builtinNamed(t, "spock").Aliases(); !slices.Equal(got, []string{"lizard-spock", "rpsls"}) {
		t.Errorf("Spock's aliases = %q", got)
	}
	if got := builtinNamed(t, "mug").Aliases(); got != nil {
		t.Errorf("Mug's aliases = %#v, want nil", got)
	}
}

func TestStoredVariantIsAnEqualCopy(t *testing.T) {
	spock := builtinNamed(t, "spock")
	stored, err := json.Marshal(spock)
	if err != nil {
		t.Fatal(err)
	}
	var loaded engine.Variant
	if err := json.Unmarshal(stored, &loaded); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(spock, &loaded); diff != "" {
		t.Error(diff)
	}
	if !spock.IsBuiltin() || loaded.IsBuiltin() || loaded.Aliases() != nil {
		t.Error("only the original should be built in and have aliases")
	}
}
