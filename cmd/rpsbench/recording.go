package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
)

const (
	// Fitting holds about 7 KB for each round, so this bounds it at under 2 GB.
	maxRecordedRounds = 250_000
	maxRecordingBytes = 16 << 20

	recordingHelp = `FILE is CSV with a header and one row for each person. The columns "human" and
"opponent" hold each side's moves, one letter a round: R, P or S. The column
"kind" is optional and groups the games.`
)

var classic, _ = engine.Builtin("classic")

// A recording is one person's game.
type recording struct {
	kind   string
	rounds []opponent.Round
}

func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one file of recorded games: %s", cmd.UseLine())
	}
	return nil
}

func withoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, textunicode.BOMOverride(transform.Nop))
}

func readRecordings(path string) ([]recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	limited := &io.LimitedReader{R: file, N: maxRecordingBytes + 1}
	games, err := parseRecordings(withoutBOM(limited))
	if limited.N == 0 {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxRecordingBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return games, nil
}

func parseRecordings(r io.Reader) ([]recording, error) {
	rows := csv.NewReader(r)
	header, err := rows.Read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the file is empty")
	} else if err != nil {
		return nil, err
	}
	column := func(name string) int {
		return slices.IndexFunc(header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), name) })
	}
	kind, human, computer := column("kind"), column("human"), column("opponent")
	if human < 0 || computer < 0 {
		return nil, errors.New(`line 1 must name the columns "human" and "opponent", separated by commas`)
	}

	var games []recording
	for total := 0; ; {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF) && len(games) == 0:
			return nil, errors.New("there are no games below the header")
		case errors.Is(err, io.EOF):
			return games, nil
		case err != nil:
			return nil, err
		}
		game := recording{kind: "all"}
		if kind >= 0 {
			game.kind = strings.ToLower(strings.TrimSpace(row[kind]))
		}
		if game.rounds, err = parseRounds(row[computer], row[human]); err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if total += len(game.rounds); total > maxRecordedRounds {
			return nil, fmt.Errorf("there are more rounds than the limit of %d", maxRecordedRounds)
		}
		games = append(games, game)
	}
}

func parseRounds(computer, human string) ([]opponent.Round, error) {
	theirs, err := parseMoves(human)
	if err != nil {
		return nil, fmt.Errorf("human: %w", err)
	}
	own, err := parseMoves(computer)
	if err != nil {
		return nil, fmt.Errorf("opponent: %w", err)
	}
	if len(theirs) != len(own) {
		return nil, fmt.Errorf("human has %d moves but opponent has %d", len(theirs), len(own))
	}
	if len(own) == 0 {
		return nil, errors.New("the game has no moves")
	}
	rounds := make([]opponent.Round, len(own))
	for i := range rounds {
		rounds[i] = opponent.Round{Own: own[i], Theirs: theirs[i]}
	}
	return rounds, nil
}

// parseMoves reads classic moves, one letter each.
func parseMoves(letters string) ([]engine.Move, error) {
	var moves []engine.Move
	for _, letter := range strings.TrimSpace(letters) {
		move := strings.IndexRune("RPS", unicode.ToUpper(letter))
		if move < 0 {
			return nil, fmt.Errorf("move %d is %q, not R, P or S", len(moves)+1, letter)
		}
		moves = append(moves, engine.Move(move))
	}
	return moves, nil
}
