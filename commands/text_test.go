package commands

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"rpsbot/internal/store"
)

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		" Ann \n Lee ":             "Ann Lee",
		"\u202eAnn\u200f\u2066":    "Ann",
		"\u3164\u2800\u200b\ufe0f": "",
		"👩\u200d🚀 ✂\ufe0f":         "👩\u200d🚀 ✂\ufe0f",
	} {
		if got := tidy(text); got != want {
			t.Errorf("tidy(%q) = %q, want %q", text, got, want)
		}
	}
}

// A "¦" stands for the invisible space.
func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"Rock breaks Mug. A.B": "Rock breaks Mug. A.B",
		"**a** ||b|| `c`":      "\\*\\*a\\*\\* \\|\\|b\\|\\| \\`c\\`",
		".@everyone <@1>":      `.@¦everyone \<¦@¦1\>`,
		"[a](https://b.gg)":    `\[a\](https:¦//b.¦gg)`,
		"-# small":             `\-\# small`,
		"12. list":             `12\. list`,
	} {
		if got := strings.ReplaceAll(escape(text), "\u200b", "¦"); got != want {
			t.Errorf("escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNamesDiffer(t *testing.T) {
	var players []store.Person
	for _, name := range []string{"Ann", "ann", "SCORE", "Score", "A very long name, number 1", "A very long name, number 2", "שלום"} {
		players = append(players, store.Person{ID: "1", Name: name})
	}
	want := []string{"Ann", "ann (2)", "SCORE (player)", "Score (2)", "A very long…r 1", "A very long…r 2", "\u2068שלום\u2069", formerPlayer}
	if diff := cmp.Diff(want, texts(names(append(players, store.Person{}), bracketName))); diff != "" {
		t.Error(diff)
	}
}

func FuzzShorten(f *testing.F) {
	for _, seed := range []string{strings.Repeat("<", 32), strings.Repeat("🦎", 32), "a" + strings.Repeat("\u0301", 99), "Ann"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if name = tidy(name); name == "" {
			return
		}
		if got := escape(shorten(name, bracketName)); got == "" || length(got) > bracketName*3/2 || !utf8.ValidString(got) {
			t.Errorf("%q became %q", name, got)
		}
	})
}

func TestListsStayWithinAnEmbed(t *testing.T) {
	for width := 1; width < maxFieldValue; width += 37 {
		e := &embed{Description: strings.Repeat("d", width)}
		addList(e, "List", strings.Fields(strings.Repeat(strings.Repeat("x", width)+" ", 4000)))
		last := e.Fields[len(e.Fields)-1].Value
		if size(e) > maxEmbed || length(last) > maxFieldValue || !strings.HasSuffix(last, " more") {
			t.Errorf("lines of %d: %d in all, ending %q", width, size(e), last)
		}
	}
}
