package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestTypedMovesInEveryForm(t *testing.T) {
	w := newWorld(t)
	for variant, forms := range map[string]map[string][]string{
		"classic": {
			"Rock":     {"rock", "ROCK", "r", "ro", "1", "🪨"},
			"Paper":    {"P", "2", "📄", "\u00a0Paper\u00a0"},
			"Scissors": {"s", "sc", "3", "✂️", "✂"},
		},
		"mug":   {"Mug": {"m", "4", "☕"}},
		"spock": {"Scissors": {"sc"}, "Lizard": {"l", "4"}, "Spock": {"sp", "5", "🖖"}},
	} {
		w.ann.Run("/rps start rounds:100 variant:" + variant)
		round := 1
		for move, texts := range forms {
			for _, text := range texts {
				round++
				answer := w.ann.Run("/rps pick move:" + text)
				wantForAll(t, answer, fmt.Sprintf("Round %d of 100", round))
				if got := answer.Message.Field("Ann"); !strings.HasSuffix(got, " "+move) {
					t.Errorf("in %s, %q played %q, want %s", variant, text, got, move)
				}
			}
		}
	}
}

func TestTypedRefusalsListTheChoicesAndCostNoRound(t *testing.T) {
	w := newWorld(t)
	w.ann.Run("/rps start variant:spock")
	for text, hint := range map[string]string{
		"s": "Scissors or Spock", "roc": "Did you mean Rock", "scissor": "Did you mean Scissors",
		"mug": "mug", "0": "0", "6": "6", strings.Repeat("*_", 2000): "not a move",
	} {
		wantPrivate(t, w.ann.Run("/rps pick move:"+text), hint, "1 🪨 Rock", "2 📄 Paper", "3 ✂️ Scissors", "4 🦎 Lizard", "5 🖖 Spock")
	}
	echo := w.ann.Run("/rps pick move:@everyone https://example.org **x**")
	wantNoneOf(t, echo.Message, "@everyone", "https://", "**")
	wantForAll(t, w.ann.Run("/rps pick move:r"), "Round 2 of 3")
}

func TestTypedOneChancePlaysARandomMoveTheSecondTime(t *testing.T) {
	w := newWorld(t)
	w.ann.Run("/rps start rounds:5 typos:one-chance")
	wantPrivate(t, w.ann.Run("/rps pick move:x"), "Rock", "Paper", "Scissors")
	random := w.ann.Run("/rps pick move:y")
	wantForAll(t, random, "random", "Round 2 of 5")
	if played := random.Message.Field("Ann"); !strings.Contains(random.Message.Content, played) {
		t.Errorf("the note does not name %s:\n%s", played, random.Message)
	}

	// The count starts afresh each round, however the last one ended.
	wantPrivate(t, w.ann.Run("/rps pick move:x"))
	wantNoneOf(t, w.ann.Press(random.Message, "Rock").Message, "random one")
	typo := w.Sent(w.ann.User.Run(w.Channel, "/rps pick move:x"))
	wantPrivate(t, w.Answer(typo))

	// One typo delivered twice is one typo, and a restart does not forget it.
	w.redeliver(typo)
	w.start()
	wantForAll(t, w.ann.Run("/rps pick move:x"), "random", "Round 4 of 5")
}

func TestTypedOneChanceIsCountedForEachDuellist(t *testing.T) {
	w := newWorld(t)
	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "typos:one-chance"), "T")
	wantPrivate(t, w.ann.Run("/rps pick move:x"), "Choose from")
	wantPrivate(t, w.ben.Run("/rps pick move:x"), "Choose from")
	wantPrivate(t, w.ben.Run("/rps pick move:x"), "second invalid", "random")
	wantNoneOf(t, w.AwaitText(card, "Ben has picked"), "Ann has picked")
}

func TestTypedMoveAutocompletesFromTheCallersGame(t *testing.T) {
	w := newWorld(t)
	wantPrivate(t, w.ann.Run("/rps pick move:rock"), "no game", "/rps start")
	w.ann.Run("/rps start variant:spock")
	w.ben.Run("/rps start variant:mug")
	wantSuggested(t, w.ann, "/rps pick move:S", "Scissors", "Spock")
	wantSuggested(t, w.ann, "/rps pick move:4", "Lizard")
	wantSuggested(t, w.ben, "/rps pick move:", "Rock", "Paper", "Scissors", "Mug")
	wantSuggested(t, w.cy, "/rps pick move:x")
}
