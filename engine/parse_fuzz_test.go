package engine_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"rpsbot/engine"
)

var problemShape = regexp.MustCompile(`^(Name|Moves|Rules)(, line \d+)?: .+\.$`)

func FuzzParseVariant(f *testing.F) {
	add := func(d engine.Draft) { f.Add(d.Name, d.Moves, d.Rules) }
	for _, moves := range untidyMoves {
		add(houseRules(moves, elementRules))
	}
	for _, rules := range untidyRules {
		add(houseRules(elementMoves, rules))
	}
	for _, tt := range wordings {
		add(wordingDraft(tt.first, tt.second, tt.third, tt.rule))
	}
	for _, tt := range refusedDrafts {
		if len(tt.draft.Rules) <= engine.MaxInputLength {
			add(tt.draft)
		}
	}
	f.Fuzz(func(t *testing.T, name, moves, rules string) {
		checkDraft(t, engine.Draft{Name: name, Moves: moves, Rules: rules})
	})
}

// FuzzMoveNames keeps the rules in step with the moves, so that odd names get
// as far as being accepted.
func FuzzMoveNames(f *testing.F) {
	for _, tt := range wordings {
		f.Add(tt.first, tt.second, tt.third)
	}
	f.Add("🔥 Fire", "1. Ice.", "Water (💧)")
	f.Fuzz(func(t *testing.T, a, b, c string) { checkDraft(t, ladder(a, b, c)) })
}

// checkDraft demands a refusal fit to show, or a variant fit to play.
func checkDraft(t *testing.T, d engine.Draft) {
	v, err := engine.ParseVariant(d)
	if err != nil {
		problems, _ := errors.AsType[engine.Problems](err)
		if len(problems) == 0 {
			t.Fatalf("refused with %#v", err)
		}
		for _, problem := range problems {
			checkShowable(t, problem, 2000)
			if !problemShape.MatchString(problem) {
				t.Errorf("problem %q", problem)
			}
		}
		return
	}

	checkShowable(t, v.Name, engine.MaxNameLength)
	if _, taken := engine.Builtin(v.Name); taken {
		t.Errorf("%q replaces a built-in", v.Name)
	}
	n := len(v.Moves)
	if n < engine.MinMoves || n > engine.MaxMoves || len(v.Rules) != n*(n-1)/2 {
		t.Fatalf("%d moves and %d rules", n, len(v.Rules))
	}
	for _, rule := range v.Rules {
		checkShowable(t, rule.Reason, engine.MaxReasonLength)
	}
	for a := range engine.Move(n) {
		sign := v.Moves[a]
		checkShowable(t, sign.Name, engine.MaxNameLength)
		checkTyped(t, v, sign.Name, a)
		if sign.Emoji != "" {
			checkTyped(t, v, sign.Emoji, a)
		}
		if uniseg.GraphemeClusterCount(sign.Emoji) > 1 {
			t.Errorf("emoji %+q", sign.Emoji)
		}
		for b := range a {
			if v.Beats(a, b) == v.Beats(b, a) {
				t.Errorf("%s against %s is not settled", sign, v.Moves[b])
			}
		}
	}
}

func checkShowable(t *testing.T, text string, most int) {
	t.Helper()
	hidden := strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	if hidden || engine.Fold(text) == "" || !utf8.ValidString(text) || len(utf16.Encode([]rune(text))) > most {
		t.Errorf("%+q cannot be shown in %d characters", text, most)
	}
}
