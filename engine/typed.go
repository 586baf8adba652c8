package engine

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// MoveError is the refusal of a typed move.
type MoveError struct {
	cause   string
	choices string
}

// Error returns plain sentences for the player: the cause, a hint if there is
// one, and the choices.
func (e *MoveError) Error() string { return e.cause + " Choose from " + e.choices + "." }

// Choices numbers the moves in button order: "1 🪨 Rock, 2 📄 Paper, …".
func (v *Variant) Choices() string {
	choices := make([]string, len(v.Moves))
	for i := range choices {
		choices[i] = v.choice(Move(i))
	}
	return strings.Join(choices, ", ")
}

func (v *Variant) choice(m Move) string { return fmt.Sprintf("%d %s", m+1, v.Moves[m]) }

// ParseMove reads a typed move, ignoring case and surrounding spaces. It takes
// the move's name, number or emoji, its shortest unambiguous start, and a start
// of one or two letters that fits only it. Its error is always a *MoveError.
func (v *Variant) ParseMove(text string) (Move, error) {
	typed, emoji := Fold(text), bareEmoji(tidy(text))
	if typed == "" {
		return v.refuseMove("You didn't type a move.")
	}
	// In order of precedence: a move named Water is not a start of Water Gun.
	for _, fits := range []func(Move, Sign) bool{
		func(_ Move, s Sign) bool { return emoji == bareEmoji(s.Emoji) },
		func(_ Move, s Sign) bool { return typed == Fold(s.Name) },
		func(m Move, _ Sign) bool { return typed == strconv.Itoa(int(m)+1) },
		func(_ Move, s Sign) bool { return s.Emoji != "" && untoned(emoji) == untoned(bareEmoji(s.Emoji)) },
		// The move as a prompt or a button shows it.
		func(m Move, s Sign) bool { return typed == Fold(s.String()) || typed == Fold(v.choice(m)) },
	} {
		if moves := v.movesWhere(fits); len(moves) == 1 {
			return moves[0], nil
		}
	}

	starting := v.movesStarting(typed)
	switch {
	case len(starting) > 1:
		return v.refuseMove("%s could be %s.", quoted(text), v.listed(starting, "or"))
	case len(starting) == 1 && v.isShortStart(typed):
		return starting[0], nil
	case len(starting) == 0:
		starting = v.movesResembling(typed)
	}
	if len(starting) == 0 {
		return v.refuseMove("%s is not a move.", quoted(text))
	}
	return v.refuseMove("%s is not a move. Did you mean %s?", quoted(text), v.listed(starting, "or"))
}

func (v *Variant) refuseMove(format string, args ...any) (Move, error) {
	return NoMove, &MoveError{cause: fmt.Sprintf(format, args...), choices: v.Choices()}
}

func (v *Variant) movesWhere(fits func(Move, Sign) bool) []Move {
	var moves []Move
	for i, sign := range v.Moves {
		if fits(Move(i), sign) {
			moves = append(moves, Move(i))
		}
	}
	return moves
}

func (v *Variant) movesStarting(start string) []Move {
	return v.movesWhere(func(_ Move, s Sign) bool { return strings.HasPrefix(Fold(s.Name), start) })
}

// isShortStart reports whether a start that fits one move is meant as its
// abbreviation. A longer one, such as "roc", is more likely a slip.
func (v *Variant) isShortStart(start string) bool {
	letters := []rune(start)
	return len(letters) <= 2 || len(v.movesStarting(strings.TrimSpace(string(letters[:len(letters)-1])))) > 1
}

// movesResembling returns the moves that typed could be a misspelling of: up
// to two letters off, and no more than half of the name.
func (v *Variant) movesResembling(typed string) []Move {
	if utf8.RuneCountInString(typed) > 2*MaxNameLength {
		return nil
	}
	for slips := 1; slips <= 2; slips++ {
		moves := v.movesWhere(func(_ Move, s Sign) bool {
			name := Fold(s.Name)
			return 2*slips <= utf8.RuneCountInString(name) && levenshtein.ComputeDistance(typed, name) == slips
		})
		if moves != nil {
			return moves
		}
	}
	return nil
}
