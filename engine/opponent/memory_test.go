package opponent

import (
	"bytes"
	"slices"
	"testing"

	"rpsbot/engine"
)

func TestRecallBehavesAsTheLearnerThatWroteIt(t *testing.T) {
	for _, v := range []*engine.Variant{builtin("classic"), builtin("mug")} {
		game := sit(v, 1)
		var memory []byte
		for i := range maxRounds + 20 {
			game.play(sometimes(0.3, markov), 1)
			recalled := Recall(v, memory)
			recalled.Observe(game.past[i].Own, game.past[i].Theirs)
			memory = recalled.Memory()
			if !bytes.Equal(memory, game.Memory()) || !slices.Equal(recalled.Mix(), game.Mix()) {
				t.Fatalf("%s: the two differ after round %d", v.Name, i+1)
			}
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	game := sit(jumble(engine.MaxMoves), 1)
	game.play(cyclic, maxRounds)
	full := len(game.Memory())
	if full > 16<<10 {
		t.Errorf("a full memory is %d bytes, want at most 16 KiB", full)
	}
	game.play(cyclic, 1)
	if size := len(game.Memory()); size >= full {
		t.Errorf("memory went from %d to %d bytes, want old rounds dropped", full, size)
	}
}

func TestRecallMeetsAStrangerUnlessMemoryFits(t *testing.T) {
	classic := builtin("classic")
	game := sit(classic, 1)
	game.play(constant, 30)
	memory := game.Memory()
	flipped := slices.Clone(memory)
	flipped[len(flipped)/2] ^= 1
	renamed, reversed := *classic, *classic
	renamed.Moves = ladder(3).Moves
	reversed.Rules = nil
	for _, r := range classic.Rules {
		reversed.Rules = append(reversed.Rules, engine.Rule{Winner: r.Loser, Loser: r.Winner})
	}

	for name, c := range map[string]struct {
		variant *engine.Variant
		memory  []byte
	}{
		"nil":         {classic, nil},
		"a few bytes": {classic, memory[:5]},
		"cut short":   {classic, memory[:len(memory)-1]},
		"flipped bit": {classic, flipped},
		"more moves":  {builtin("spock"), memory},
		"other moves": {&renamed, memory},
		"other rules": {&reversed, memory},
	} {
		if !bytes.Equal(Recall(c.variant, c.memory).Memory(), New(c.variant).Memory()) {
			t.Errorf("%s: something was recalled", name)
		}
	}
}

func TestRoundsSurviveNewWeights(t *testing.T) {
	game := sit(builtin("classic"), 1)
	game.play(constant, 30)
	memory := game.Memory()
	order.PutUint32(memory[4:], fingerprint()+1)
	order.PutUint32(memory, checksum(game.variant, game.scene.rules, memory[4:]))

	recalled := Recall(game.variant, memory)
	if !slices.Equal(recalled.scene.rounds, game.scene.rounds) {
		t.Error("the rounds were lost")
	}
	if !slices.EqualFunc(recalled.states(), New(game.variant).states(), slices.Equal) {
		t.Error("what was learnt under the old weights was kept")
	}
}
