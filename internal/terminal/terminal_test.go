package terminal_test

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/terminal"
)

func options(variant string, rounds int, difficulty opponent.Difficulty) terminal.Options {
	v, _ := engine.Builtin(variant)
	return terminal.Options{Variant: v, Format: engine.Format{Rounds: rounds}, Typos: engine.AskAgain, Difficulty: difficulty}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func play(t *testing.T, input string, rng *rand.Rand, o terminal.Options) string {
	t.Helper()
	var out strings.Builder
	if err := terminal.Play(strings.NewReader(input), &out, rng, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// lastMove makes the random computer pick the variant's last move every time.
type lastMove struct{}

func (lastMove) Uint64() uint64 { return math.MaxUint64 }

func TestTranscript(t *testing.T) {
	got := play(t, "n\nr\nscissor\ns\nm\n", rand.New(lastMove{}), options("mug", 3, opponent.Random))
	want := `Welcome to Rock-Paper-Scissors!
Mug · 3 rounds
You are playing the random computer. It picks every move by chance.

Would you like the instructions? (y/n)
Round 1 of 3
1 🪨 Rock, 2 📄 Paper, 3 ✂️ Scissors, 4 ☕ Mug
Your move:
You picked 🪨 Rock. The computer picked ☕ Mug.
Rock breaks Mug. Player wins the round.
Score: Player 1 – 0 Computer · 0 ties

Round 2 of 3
1 🪨 Rock, 2 📄 Paper, 3 ✂️ Scissors, 4 ☕ Mug
Your move:
"scissor" is not a move. Did you mean Scissors? Choose from 1 🪨 Rock, 2 📄 Paper, 3 ✂️ Scissors, 4 ☕ Mug.
Your move:
You picked ✂️ Scissors. The computer picked ☕ Mug.
Scissors fall in Mug. Computer wins the round.
Score: Player 1 – 1 Computer · 0 ties

Round 3 of 3
1 🪨 Rock, 2 📄 Paper, 3 ✂️ Scissors, 4 ☕ Mug
Your move:
You picked ☕ Mug. The computer picked ☕ Mug.
Both picked Mug. It's a tie.
Score: Player 1 – 1 Computer · 1 tie

The match is a draw.
Play again? (y/n)
Thanks for playing. Goodbye!
`
	if diff := cmp.Diff(want, strings.ReplaceAll(got, " \n", "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestWinner(t *testing.T) {
	for move, want := range map[string]string{"rock": "Player is the winner!", "paper": "Computer is the winner!"} {
		if got := play(t, "n\n"+move+"\n", rand.New(lastMove{}), options("classic", 1, opponent.Random)); !strings.Contains(got, want) {
			t.Errorf("%s against Scissors: want %q in\n%s", move, want, got)
		}
	}
}

func TestInputAsSavedOnWindows(t *testing.T) {
	o := options("classic", 2, opponent.Random)
	want := play(t, "y\nr\np\nyes\ns\n", seeded(), o)
	if diff := cmp.Diff(want, play(t, "\ufeffy\r\nr\r\np \r\nyes\r\ns", seeded(), o)); diff != "" {
		t.Error(diff)
	}
}

func TestHugeLineIsOneTypo(t *testing.T) {
	got := play(t, "n\n"+strings.Repeat("x", 1<<20)+"\nr\n", seeded(), options("classic", 1, opponent.Random))
	if strings.Count(got, "is not a move") != 1 || !strings.Contains(got, "You picked 🪨 Rock") || len(got) > 2000 {
		t.Errorf("got\n%.2000s", got)
	}
}

// No single round shows a habit, so only a memory of earlier matches can.
func TestLearnerRemembersAcrossMatches(t *testing.T) {
	const matches = 60
	got := play(t, "n\n"+strings.Repeat("r\ny\n", matches), seeded(), options("classic", 1, opponent.Learning))
	if lost := strings.Count(got, "Computer is the winner"); lost < matches*3/5 {
		t.Errorf("the computer won %d of %d against Rock alone", lost, matches)
	}
	if !strings.Contains(got, "noticed a habit") {
		t.Error("no habit was told")
	}
}

func TestBrokenInputOrOutput(t *testing.T) {
	o := options("classic", 1, opponent.Random)
	broken := errors.New("broken")
	if err := terminal.Play(iotest.ErrReader(broken), io.Discard, seeded(), o); !errors.Is(err, broken) {
		t.Errorf("reading: got %v", err)
	}
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	if err := terminal.Play(strings.NewReader("n\nr\n"), writer, seeded(), o); !errors.Is(err, broken) {
		t.Errorf("writing: got %v", err)
	}
}
