package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
)

func runBench(input string, args ...string) (string, error) {
	var out strings.Builder
	root := rootCommand()
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	root.SetArgs(args)
	err := root.Execute()
	return out.String(), err
}

func gamesFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlayerAnswersEachLineWithTheLearnersMix(t *testing.T) {
	in, send := io.Pipe()
	receive, out := io.Pipe()
	go func() { out.CloseWithError(play(in, out)) }()
	defer send.Close()
	answers := bufio.NewReader(receive)

	var want *opponent.Learner
	for _, line := range []string{"new", "RP", "rp\r", " SP ", "PP", "RP", "new", "SR"} {
		if moves, err := parseMoves(line); err == nil {
			want.Observe(moves[0], moves[1])
		} else {
			want = opponent.New(classic)
		}
		fmt.Fprintln(send, line)
		var got [3]float64
		if _, err := fmt.Fscanln(answers, &got[0], &got[1], &got[2]); err != nil || got != [3]float64(want.Mix()) {
			t.Fatalf("after %q: got %v, %v; want %v", line, got, err, want.Mix())
		}
	}
}

func TestPlayerNamesABadLine(t *testing.T) {
	for _, line := range []string{"", "R", "RX", "RPS", strings.Repeat("R", 1<<17)} {
		_, err := runBench("new\n"+line+"\n", "player")
		if err == nil || !strings.HasPrefix(err.Error(), "line 2") || len(err.Error()) > 150 {
			t.Errorf("%.10q: got %v", line, err)
		}
	}
}

func TestBadRecordingsAreRefused(t *testing.T) {
	const header = "kind,human,opponent\n"
	for content, want := range map[string]string{
		"":                            "the file is empty",
		header:                        "no games",
		"human;opponent\nR;P\n":       `must name the columns "human" and "opponent"`,
		header + "a,R,P\na,RXS,RPS\n": "line 3: human: move 2 is 'X'",
		header + "a,RP,R\n":           "line 2: human has 2 moves but opponent has 1",
		header + "a,,\n":              "line 2: the game has no moves",
		header + "a,R\n":              "line 2: wrong number of fields",
		header + strings.Repeat("a,R,P\n", maxRecordedRounds+1): "more rounds than the limit",
		header + strings.Repeat("R", maxRecordingBytes):         "larger than the limit",
	} {
		for _, command := range []string{"fit", "replay"} {
			if _, err := runBench("", command, gamesFile(t, content)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s of %.40q: got %v, want %q", command, content, err, want)
			}
		}
	}
}

func TestFitIsRepeatableHoweverTheFileWasSaved(t *testing.T) {
	clean, err := runBench("", "fit", gamesFile(t, "human,opponent\nRRPS,PSSR\nSSP,RRP\n"))
	var weights opponent.Weights
	if err != nil || json.Unmarshal([]byte(clean), &weights) != nil || len(weights.Facts) == 0 {
		t.Fatalf("got %.40q, %v", clean, err)
	}
	saved, err := runBench("", "fit", gamesFile(t, "\ufeffOpponent, Human\r\n\"PSSR\",rrps \r\n\r\nRRP,SSP"))
	if err != nil || saved != clean {
		t.Errorf("got other weights, or the error %v", err)
	}
}

func TestReplayScoresEachKind(t *testing.T) {
	row := func(kind, human string) string {
		return kind + "," + strings.Repeat(human, 60/len(human)) + "," + strings.Repeat("RS", 30) + "\n"
	}
	path := gamesFile(t, "kind,human,opponent\n"+strings.Repeat(row("still", "R")+row("cyclic", "RPS"), 2))
	for method, args := range map[string][]string{
		"cross-validated by player in 4 folds":  {"replay", path},
		"embedded weights, NOT cross-validated": {"replay", "--embedded", path},
	} {
		out, err := runBench("", args...)
		lines := strings.Split(out, "\n")
		if err != nil || len(lines) != 5 || !strings.Contains(lines[0], method) {
			t.Fatalf("%v: got %q, %v", args, out, err)
		}
		for i, kind := range []string{"cyclic", "still"} {
			var first10, first30, all, margin float64
			_, err := fmt.Sscanf(lines[2+i], kind+" 2 %f ± %f %f ± %f %f ± %f", &first10, &margin, &first30, &margin, &all, &margin)
			if err != nil || all < 85 || all > 100 {
				t.Errorf("%v: got %q, %v; want nearly every round won", args, lines[2+i], err)
			}
		}
	}
}

func TestNobodyMeetsWeightsFittedOnThem(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	invent := func() (game recording) {
		for range 10 {
			game.rounds = append(game.rounds, opponent.Round{Own: engine.Move(rng.IntN(3)), Theirs: engine.Move(rng.IntN(3))})
		}
		return game
	}
	games := make([]recording, 2*folds)
	for i := range games {
		games[i] = invent()
	}
	before := fitFolds(games)
	const changed = folds + 2
	games[changed] = invent()
	for fold, weights := range fitFolds(games) {
		if same := fmt.Sprint(weights) == fmt.Sprint(before[fold]); same != (fold == changed%folds) {
			t.Errorf("fold %d: weights unchanged is %t", fold, same)
		}
	}
}
