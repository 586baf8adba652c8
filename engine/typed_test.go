package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"rpsbot/engine"
)

func checkTyped(t *testing.T, v *engine.Variant, text string, want engine.Move) {
	t.Helper()
	got, err := v.ParseMove(text)
	if got != want {
		t.Errorf("%s: %+q is move %d (%v), want %d", v.Choices(), text, got, err, want)
	}
	if _, refused := errors.AsType[*engine.MoveError](err); refused != (want == engine.NoMove) {
		t.Errorf("%s: %+q gave the error %v", v.Choices(), text, err)
	}
}

func TestTypedMoves(t *testing.T) {
	tests := []struct {
		variant *engine.Variant
		byMove  [][]string
		refused []string
	}{
		{
			builtinNamed(t, "mug"),
			[][]string{
				{"r", "ro", " ROCK\t", "1", "１", "🪨", "🪨 Rock", "1 🪨 rock"},
				{"P", "pa", "\u00a0paper\r"},
				{"s", "sc", "\u2702", "\u2702\ufe0f"},
				{"m", "4", "\u2615\ufe0f"},
			},
			[]string{"", " ", "roc", "scissor", "rocks", "0", "5", "-1", "1.0", "l", "🪨📄", "🪨 Paper", "\ufe0f", "🏽"},
		},
		{
			builtinNamed(t, "spock"),
			[][]string{2: {"sc"}, 3: {"l", "li"}, 4: {"sp", "🖖", "🖖🏽"}},
			[]string{"s", "spo", "sci"},
		},
		{
			parsed(t, ladder("Water", "Water Gun", "Wall", "3D Printer", "石头")),
			[][]string{{"water"}, {"water g", "WATER  GUN"}, {"wal", "3"}, {"3d", "4"}, {"石"}},
			[]string{"w", "wa", "wat", "water gu", "gun"},
		},
		{
			parsed(t, houseRules("👍🏻 Ann, 👍🏿 Ben, \u24c2\ufe0f Cy, Max", ladder("Ann", "Ben", "Cy", "Max").Rules)),
			[][]string{{"👍🏻"}, {"👍🏿"}, {"\u24c2"}, {"m"}},
			[]string{"👍"},
		},
	}
	for _, tt := range tests {
		for move, texts := range tt.byMove {
			for _, text := range texts {
				checkTyped(t, tt.variant, text, engine.Move(move))
			}
		}
		for _, text := range tt.refused {
			checkTyped(t, tt.variant, text, engine.NoMove)
		}
	}
}

func TestRefusalsOfTypedMoves(t *testing.T) {
	const choices = " Choose from 1 🪨 Rock, 2 📄 Paper, 3 ✂️ Scissors, 4 🦎 Lizard, 5 🖖 Spock."
	for text, want := range map[string]string{
		"  ":                     "You didn't type a move.",
		"S":                      `"S" could be Scissors or Spock.`,
		"roc":                    `"roc" is not a move. Did you mean Rock?`,
		"scissor":                `"scissor" is not a move. Did you mean Scissors?`,
		"papre":                  `"papre" is not a move. Did you mean Paper?`,
		"sock":                   `"sock" is not a move. Did you mean Rock or Spock?`,
		"6":                      `"6" is not a move.`,
		"gun\n\x1b[2J":           `"gun �[2J" is not a move.`,
		strings.Repeat("x", 999): `"` + strings.Repeat("x", 59) + `…" is not a move.`,
	} {
		if _, err := builtinNamed(t, "spock").ParseMove(text); err == nil || err.Error() != want+choices {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

// Names drawn from three letters share their starts, and are often the start
// of one another.
func TestTypedMovesInRandomVariants(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 6))
	for range 200 {
		var names []string
		for size := engine.MinMoves + rng.IntN(engine.MaxMoves-engine.MinMoves+1); len(names) < size; {
			letters := make([]rune, 1+rng.IntN(6))
			for i := range letters {
				letters[i] = []rune("aéж")[rng.IntN(3)]
			}
			if !slices.Contains(names, string(letters)) {
				names = append(names, string(letters))
			}
		}
		v := parsed(t, ladder(names...))

		for move, name := range names {
			checkTyped(t, v, scruffy(rng, strconv.Itoa(move+1)), engine.Move(move))
			checkTyped(t, v, name+"x", engine.NoMove)
			shortestSeen := false
			for length := 1; length <= len([]rune(name)); length++ {
				start := string([]rune(name)[:length])
				alone := !slices.ContainsFunc(names, func(other string) bool { return other != name && strings.HasPrefix(other, start) })
				want := engine.Move(slices.Index(names, start))
				if alone && (length <= 2 || !shortestSeen) {
					want, shortestSeen = engine.Move(move), true
				}
				checkTyped(t, v, scruffy(rng, start), want)
			}
		}
		checkTyped(t, v, strconv.Itoa(len(names)+1), engine.NoMove)
	}
}

// scruffy changes the case of text at random and puts spaces round it.
func scruffy(rng *rand.Rand, text string) string {
	spaces := []string{"", " ", "\t", "\u00a0 "}
	return spaces[rng.IntN(len(spaces))] + strings.Map(func(r rune) rune {
		if rng.IntN(2) == 0 {
			return unicode.ToUpper(r)
		}
		return r
	}, text) + spaces[rng.IntN(len(spaces))]
}
