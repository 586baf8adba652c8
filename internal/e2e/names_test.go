package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

// cardsNaming returns every kind of card on which p's name can stand, beside
// rival's. The simulator holds each to Discord's limits.
func (w *world) cardsNaming(p, rival simtest.Player) (cards []discordsim.Message) {
	w.t.Helper()
	keep := func(m discordsim.Message) discordsim.Message {
		cards = append(cards, m)
		return m
	}
	channel := w.NewServer("Games").NewChannel("general")
	channel.Server.SetAdmin(rival.User, true)
	p, rival = p.In(channel), rival.In(channel)
	keep(p.Run("/rps stats").Message)
	keep(w.soloRounds(p, keep(p.Run("/rps start rounds:1").Message), "W"))
	keep(rival.Press(keep(challengeCard(p, rival, "")), "Decline").Message)
	keep(duelMatch(p, rival, "W"))
	keep(duelRounds(rival, p, keep(challengeCard(rival, p, "")), "L"))
	keep(p.Run("/rps score").Message)
	keep(p.Run("/rps quit").Message)
	keep(p.Press(keep(p.Run("/rps party").Message), "Rock").Message)
	keep(p.Press(keep(p.Run("/rps tournament").Message), "Join").Message)
	keep(p.Run("/rps leaderboard").Message)
	keep(p.Run("/rps stats").Message)
	keep(rival.Run("/rps stats").Message)
	keep(rival.Run("/rps-admin reset player:" + p.Mention()).Message)
	return cards
}

func TestHostileNamesStayTextOnEveryCard(t *testing.T) {
	w := newWorld(t)
	// Each name goes with what Discord would act on, were it left as it is.
	for name, markup := range map[string]string{
		"@everyone @here":               `@everyone|@here`,
		"<@&123456789012345678>":        `<@&`,
		"<#123456789012345678> <t:1:R>": `<#123|<t:1:R`,
		"**x** __y__ ~~z~~ ||s|| `c`":   "\\*\\*x|__y|~~z|\\|\\|s|`c`",
		"[free](https://evil.example)":  `https://evil`,
		"http://evil.example":           `http://evil`,
		"discord.gg/evil":               `discord\.gg`,
		"# Big":                         `(?m)^# Big[^:]*$`,
		"> quoted":                      `(?m)^> quoted[^:]*$`,
		"-# small":                      `(?m)^-# small[^:]*$`,
		"\u202eevil\u200f\u2067":        "[\u202e\u200f\u2067]",
		"two\nlines":                    "two\nlines",
	} {
		p, live := w.NewPlayer(name), regexp.MustCompile(markup)
		for _, card := range w.cardsNaming(p, w.ben) {
			if found := live.FindString(card.String()); found != "" {
				t.Errorf("the name %q leaves %q in:\n%s", name, found, card)
			}
			if card.PingedEveryone || len(card.PingedRoles) > 0 || len(card.Pinged) > 1 {
				t.Errorf("the name %q pings on:\n%s", name, card)
			}
		}
	}
}

func TestLongNamesFitEveryCard(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{strings.Repeat("🦎", 32), strings.Repeat("*", 32), strings.Repeat("<@", 16), "a" + strings.Repeat("\u0301", 31)} {
		w.cardsNaming(w.NewPlayer(name), w.NewPlayer(name))
	}
	wide := w.NewPlayer(strings.Repeat("🦎", 32))
	wantField(t, w.soloMatch(wide, "W"), "Winner", wide.Name)

	// The fullest lists: every line has two long names.
	for i := range 12 {
		p, rival := w.NewPlayer(strings.Repeat("_", 30)+fmt.Sprint(i)), w.NewPlayer(strings.Repeat("🦎", 30)+fmt.Sprint(i))
		duelMatch(p, rival, "W")
		w.awaitCardKnown(challengeCard(p, rival, ""))
	}
	wantForAll(t, wide.Run("/rps leaderboard"), "10. ")
	wantForAll(t, wide.Run("/rps score"), "1 won", "discord.com/channels")
	wide.Run("/rps start")
	wantForAll(t, wide.Run("/rps score"), "1 won", "[Rock]")
}

// seenText leaves out what takes no room on the screen.
func seenText(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\u2800' || unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, text))
}

func TestNamesNeitherVanishNorPassForFixedWords(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{
		"\u200b", "\u3164", "\u2800", "\u200d", "\ufe0f", "\u00a0", "\U000e0041",
		"Score", "score", "Score\u200d", "Sco\u200bre\ufe0f", "Result", "Winner", "Computer", " Computer ", "Draw", "Ratings", "Ben",
	} {
		p := w.NewPlayer(name)
		for _, card := range []discordsim.Message{w.soloMatch(p, "W"), duelMatch(p, w.ben, "W")} {
			taken := map[string]bool{}
			for _, field := range card.Embed().Fields {
				label := strings.ToLower(seenText(field.Name))
				if label == "" || seenText(field.Value) == "" || taken[label] {
					t.Errorf("the name %q empties or repeats the field %q in:\n%s", name, field.Name, card)
				}
				taken[label] = true
			}
			if winner := seenText(card.Field("Winner")); winner == "Draw" || winner == "Computer" {
				t.Errorf("the name %q passes for %s in:\n%s", name, winner, card)
			}
		}
	}
}

func TestRightToLeftNamesLeaveTheScoreInOrder(t *testing.T) {
	w := newWorld(t)
	card := duelMatch(w.NewPlayer("שרה"), w.NewPlayer("علي"), "W")
	wantField(t, card, "Score", "\u2068שרה\u2069 1 – 0 \u2068علي\u2069 · 0 ties")
}

func TestOrdinaryNamesAreShownAsTheyAre(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"Zoë", "O'Brien", "J. R.", "小明", "👩‍👩‍👧 Mum", "snake_case"} {
		card := w.soloMatch(w.NewPlayer(name), "W")
		if label := card.Embed().Fields[0].Name; label != name {
			t.Errorf("%q is shown as %q", name, label)
		}
	}
	w.Server.SetNick(w.ben.User, "Benny")
	wantField(t, duelMatch(w.ann, w.ben, "L"), "Winner", "Benny")
}
