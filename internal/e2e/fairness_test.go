package e2e

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

var (
	sealPattern  = regexp.MustCompile(`\b[0-9a-f]{64}\b`)
	saltPattern  = regexp.MustCompile(`\b[0-9a-f]{32}\b`)
	proofPattern = regexp.MustCompile(`printf '%s' '([^']+)' \| sha256sum`)
)

func footerSeal(t *testing.T, card discordsim.Message) string {
	t.Helper()
	seal := sealPattern.FindString(card.Embed().Footer.Text)
	if seal == "" {
		t.Fatalf("no hash in the footer of:\n%s", card)
	}
	return seal
}

// verifiedLines presses Verify and returns each line that it reveals, by its hash.
func verifiedLines(t *testing.T, p simtest.Player, card discordsim.Message) map[string]string {
	t.Helper()
	answer := p.Press(card, "Verify")
	wantPrivate(t, answer, "before")
	lines := map[string]string{}
	for _, command := range proofPattern.FindAllStringSubmatch(answer.Message.String(), -1) {
		hash := fmt.Sprintf("%x", sha256.Sum256([]byte(command[1])))
		wantText(t, answer.Message, hash)
		lines[hash] = command[1]
	}
	return lines
}

func TestSealsProveEachOfTheComputersMoves(t *testing.T) {
	w := newWorld(t)
	salts := map[string]bool{}
	for _, options := range []string{"variant:classic", "variant:spock difficulty:learning"} {
		start := w.Sent(w.ann.User.Run(w.Channel, "/rps start rounds:14 "+options))
		card := w.Answer(start).Message
		for round := 1; round <= 14; round++ {
			seal := footerSeal(t, card)
			if line := verifiedLines(t, w.ann, card)[seal]; line != "" {
				t.Fatalf("Verify revealed the open round: %s", line)
			}
			card = w.ann.Press(card, "Rock").Message
			line := verifiedLines(t, w.ann, card)[seal]
			_, move, _ := strings.Cut(card.Field("Computer"), " ")
			for _, part := range []string{start.ID, fmt.Sprint("round=", round, " "), move} {
				if !strings.Contains(line, part) {
					t.Errorf("round %d was sealed as %q, which lacks %q", round, line, part)
				}
			}
			salt := saltPattern.FindString(line)
			if salt == "" || salts[salt] {
				t.Errorf("no fresh salt in %q", line)
			}
			salts[salt] = true
		}
	}
}

func TestSealSurvivesRestartsTyposAndNewCards(t *testing.T) {
	w := newWorld(t)
	card := w.ann.Run("/rps start typos:one-chance difficulty:learning").Message
	seal := footerSeal(t, card)
	w.ann.Run("/rps pick move:x")
	w.start()
	if again := footerSeal(t, w.ann.Run("/rps score").Message); again != seal {
		t.Errorf("the seal went from %s to %s", seal, again)
	}
	if verifiedLines(t, w.ann, w.ann.Press(card, "Rock").Message)[seal] == "" {
		t.Error("the round played is not the one that was sealed")
	}
}

func TestVerifyNeverRevealsARoundThatWasNotPlayed(t *testing.T) {
	w := newWorld(t)
	card := w.soloRounds(w.ann, w.ann.Run("/rps start").Message, "W")
	if lines := verifiedLines(t, w.ben, card); len(lines) != 1 {
		t.Errorf("after one round an onlooker is shown %q", lines)
	}
	if lines := verifiedLines(t, w.ann, w.ann.Run("/rps quit").Message); len(lines) != 1 || lines[footerSeal(t, card)] != "" {
		t.Errorf("after one round and quitting, Verify shows %q", lines)
	}
}

func TestCardSaysWhichComputerIsPlaying(t *testing.T) {
	w := newWorld(t)
	for options, computer := range map[string]string{"": "Random", " difficulty:random": "Random", " difficulty:learning": "Learning"} {
		card := w.ann.Run("/rps start rounds:1" + options).Message
		wantText(t, card, computer)
		wantText(t, w.ann.Press(card, "Rock").Message, computer)
	}
}

// alwaysRock plays Rock through a match against the learning computer.
func alwaysRock(p simtest.Player, variant string, rounds int) discordsim.Message {
	card := p.Run(fmt.Sprintf("/rps start difficulty:learning variant:%s rounds:%d", variant, rounds)).Message
	for range rounds {
		card = p.Press(card, "Rock").Message
	}
	return card
}

func TestLearningComputerRemembersPerServerAndVariant(t *testing.T) {
	w := newWorld(t)
	card := alwaysRock(w.ann, "classic", 50)
	var won, lost int
	if _, err := fmt.Sscanf(card.Field("Score"), "Ann %d – %d Computer", &won, &lost); err != nil || lost < won+15 {
		t.Errorf("Rock every time should lose heavily (%v):\n%s", err, card)
	}
	if habit := card.Field("Habit"); !strings.Contains(habit, "Rock") || !strings.Contains(habit, " times out of ") {
		t.Errorf("want a habit with its counts in:\n%s", card)
	}

	// One round shows no habit, so any that is named comes from memory.
	w.start()
	wantText(t, alwaysRock(w.ann.In(w.Server.NewChannel("other")), "classic", 1), "Habit")
	wantField(t, alwaysRock(w.ben, "classic", 1), "Habit", "")
	wantField(t, alwaysRock(w.ann, "mug", 1), "Habit", "")
	wantField(t, alwaysRock(w.ann.In(w.NewServer("Elsewhere").NewChannel("general")), "classic", 1), "Habit", "")
	w.ann.Press(w.ann.Run("/rps forget").Message, "Confirm")
	wantField(t, alwaysRock(w.ann, "classic", 1), "Habit", "")
}
