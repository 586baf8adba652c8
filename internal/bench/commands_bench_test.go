package bench

import (
	"fmt"
	"strings"
	"testing"

	"rpsbot/engine"
	"rpsbot/internal/discordsim"
)

// A scene leads up to one interaction, which is timed, and whose answer holds want.
type scene struct {
	name, want string
	// play may return a function that tidies up.
	play func(w *world) (tidy func())
}

func command(name, text, want string) scene {
	return scene{name, want, func(w *world) func() { w.run(w.heavy, text); return nil }}
}

// pressing is the heavy player's command, and then a press of each label.
func pressing(name, text, want string, labels ...string) scene {
	return scene{name, want, func(w *world) func() {
		card := w.run(w.heavy, text)
		for _, label := range labels {
			card = w.press(w.heavy, card, label)
		}
		return nil
	}}
}

// during is a scene in a game that the heavy player starts, and afterwards quits.
func during(name, start, want string, play func(w *world, card discordsim.Message)) scene {
	return scene{name, want, func(w *world) func() {
		play(w, w.run(w.heavy, start))
		return func() { w.run(w.heavy, "/rps quit") }
	}}
}

// challenge is a scene after the heavy player has challenged someone new, so
// that the duel is rated.
func challenge(name, want string, play func(w *world, rival *discordsim.User, card discordsim.Message)) scene {
	return scene{name, want, func(w *world) func() {
		rival := w.anyone()
		play(w, rival, w.run(w.heavy, "/rps start rounds:1 opponent:"+rival.Mention()))
		return func() { w.run(w.heavy, "/rps quit") }
	}}
}

// party is a scene in which the heavy player's party of one round is gathering.
func party(name, want string, guests int, then ...string) scene {
	return scene{name, want, func(w *world) func() {
		card := w.run(w.heavy, "/rps party rounds:1")
		for i := range guests {
			card = w.press(w.anyone(), card, moves[i%len(moves)])
		}
		for _, label := range then {
			card = w.press(w.heavy, card, label)
		}
		return func() {
			for i := guests; i < engine.MinParty; i++ {
				card = w.press(w.anyone(), card, "Rock")
			}
			if playable(card) {
				w.press(w.heavy, card, "Reveal")
			}
		}
	}}
}

// lobby is a scene in a tournament that the heavy player hosts and enters last.
func lobby(name, want string, others int, labels ...string) scene {
	return scene{name, want, func(w *world) func() {
		card := w.run(w.heavy, "/rps tournament")
		for range others {
			card = w.press(w.anyone(), card, "Join")
		}
		for _, label := range labels {
			card = w.press(w.heavy, card, label)
		}
		return func() {
			if _, running := card.Button("Cancel"); running {
				w.press(w.heavy, card, "Cancel")
			}
		}
	}}
}

// largest is house rules with the most moves, each beating the next seven.
func largest(name string) map[string]string {
	signs := strings.Fields("Rock Fire Scissors Snake Human Tree Wolf Sponge Paper Air Water Dragon Devil Lightning Gun")
	var rules []string
	for i, winner := range signs {
		for ahead := 1; ahead <= len(signs)/2; ahead++ {
			rules = append(rules, winner+" beats "+signs[(i+ahead)%len(signs)])
		}
	}
	return map[string]string{"Name": name, "Moves": strings.Join(signs, ", "), "Rules": strings.Join(rules, "\n")}
}

func (w *world) addVariant(name string) {
	w.run(w.heavy, "/rps-admin variant add")
	w.submit(largest(name))
	w.want("Saved")
}

// longGame presses through matches of the most rounds.
func longGame(name, options string) scene {
	var card discordsim.Message
	var playing *world
	return scene{name, "Result", func(w *world) func() {
		if playing != w || !playable(card) {
			playing, card = w, w.run(w.heavy, fmt.Sprint("/rps start rounds:", engine.MaxRounds, " ", options))
		}
		w.turn++
		card = w.press(w.heavy, card, moves[w.turn*w.turn/7%len(moves)])
		return nil
	}}
}

const solo = "/rps start"

// scenes need house rules named Fifteen. Those that erase records come last.
func scenes() []scene {
	return []scene{
		command("help", "/rps help", "Rock-Paper-Scissors"),
		command("rules", "/rps rules variant:spock", "Lizard"),
		command("score", "/rps score", "Score in this channel"),
		command("leaderboard", "/rps leaderboard", "Your place"),
		command("leaderboard-month", "/rps leaderboard period:month", "Rating gained"),
		pressing("leaderboard-next", "/rps leaderboard", "\n11. ", "Next"),
		{"leaderboard-anyone", "Your place", func(w *world) func() { w.run(w.anyone(), "/rps leaderboard"); return nil }},
		command("stats-heavy", "/rps stats", "Chief rival"),
		{"stats-anyone", "Stats", func(w *world) func() { w.run(w.anyone(), "/rps stats"); return nil }},

		command("start", solo, "Round 1 of 3"),
		pressing("press", solo, "Round 2 of 3", "Rock"),
		pressing("press-last", "/rps start rounds:1", "Winner", "Rock"),
		pressing("press-rules", solo, "/rps pick", "Rules"),
		pressing("press-verify", solo, "Round 3", "Rock", "Paper", "Rock", "Verify"),
		pressing("press-again", "/rps start rounds:1", "Round 1 of 1", "Rock", "Play again"),
		longGame("press-random", ""),
		longGame("press-learning", "difficulty:learning"),
		during("pick", solo, "Round 2 of 3", func(w *world, _ discordsim.Message) { w.run(w.heavy, "/rps pick move:r") }),
		during("quit", solo, "You quit", func(w *world, _ discordsim.Message) { w.run(w.heavy, "/rps quit") }),
		during("suggest-move", solo, "Rock", func(w *world, _ discordsim.Message) { w.suggest(w.heavy, "/rps pick move:r") }),
		{"suggest-variant", "Fifteen", func(w *world) func() { w.suggest(w.heavy, "/rps start variant:f"); return nil }},

		challenge("duel-start", "challenges you", func(*world, *discordsim.User, discordsim.Message) {}),
		challenge("duel-decline", "declined", func(w *world, rival *discordsim.User, card discordsim.Message) {
			w.press(rival, card, "Decline")
		}),
		challenge("duel-accept", "has picked", func(w *world, rival *discordsim.User, card discordsim.Message) {
			w.press(rival, card, "Rock")
		}),
		challenge("duel-last", "Head to head", func(w *world, rival *discordsim.User, card discordsim.Message) {
			w.press(w.heavy, w.press(rival, card, "Rock"), "Paper")
		}),

		party("party", "throwing a party", 0),
		party("party-join", "✅", engine.MaxParty-1),
		party("party-reveal", "That's the party", engine.MaxParty-1, "Reveal"),

		lobby("tournament", "hosting a knockout", 0),
		lobby("tournament-join", "8 of 64", 7, "Join"),
		lobby("tournament-leave", "7 of 64", 7, "Join", "Leave"),
		lobby("tournament-start", "Quarter-finals", 7, "Join", "Start"),
		lobby("tournament-cancel", "cancelled", 7, "Join", "Start", "Cancel"),

		command("fifteen-add", "/rps-admin variant add", "House rules"),
		command("fifteen-edit", "/rps-admin variant edit variant:Fifteen", "House rules"),
		{"fifteen-save", "Saved", func(w *world) func() {
			w.addVariant("Spare")
			return func() { w.run(w.heavy, "/rps-admin variant remove variant:Spare") }
		}},
		{"fifteen-remove", "is removed", func(w *world) func() {
			w.addVariant("Spare")
			w.run(w.heavy, "/rps-admin variant remove variant:Spare")
			return nil
		}},
		{"fifteen-fix", "House rules", func(w *world) func() {
			w.run(w.heavy, "/rps-admin variant add")
			w.press(w.heavy, w.submit(largest("Fifteen")), "Fix")
			return nil
		}},
		command("fifteen-rules", "/rps rules variant:Fifteen", "Lightning"),
		command("fifteen-start", "/rps start variant:Fifteen", "Fifteen · Round 1"),
		longGame("fifteen-press", "variant:Fifteen"),
		longGame("fifteen-press-learning", "variant:Fifteen difficulty:learning"),

		command("forget", "/rps forget", "Erase your id"),
		pressing("forget-cancel", "/rps forget", "Nothing was changed", "Cancel"),
		command("reset", "/rps-admin reset", "everyone"),
		{"reset-anyone", "Done", func(w *world) func() {
			w.press(w.heavy, w.run(w.heavy, "/rps-admin reset player:"+w.anyone().Mention()), "Confirm")
			return nil
		}},
		{"forget-anyone", "Done", func(w *world) func() {
			member := w.anyone()
			w.press(member, w.run(member, "/rps forget"), "Confirm")
			return nil
		}},
	}
}

// finales leave nothing to erase a second time.
var finales = []scene{
	pressing("once-forget-heavy", "/rps forget", "Done", "Confirm"),
	pressing("once-reset-server", "/rps-admin reset", "Done", "Confirm"),
}

func (w *world) stage(s scene) reply {
	tidy := s.play(w)
	w.want(s.want)
	timed := w.last
	if tidy != nil {
		tidy()
	}
	return timed
}

// BenchmarkCommands times each command and button, one at a time, from the
// gateway event to the answer.
func BenchmarkCommands(b *testing.B) {
	eachSize(b, func(b *testing.B, matches int) {
		sim := startSim(b)
		file, large := seed(b, sim, matches, matches/100)
		eachEngine(b, file, func(b *testing.B, database string) {
			w := newWorld(b, sim, large, database)
			w.addVariant("Fifteen")
			for _, s := range scenes() {
				b.Run(s.name, func(b *testing.B) {
					w.tb = b
					var waits Durations
					for b.Loop() {
						waits = append(waits, w.stage(s).Took)
					}
					report(b, waits)
				})
			}
			for _, s := range finales {
				b.Run(s.name, func(b *testing.B) {
					w.tb = b
					var waits Durations
					for b.Loop() {
						if waits == nil {
							waits = Durations{w.stage(s).Took}
						}
					}
					report(b, waits)
				})
			}
		})
	})
}

func TestEverySceneCanBePlayedTwice(t *testing.T) {
	t.Parallel()
	sim := startSim(t)
	file, large := seed(t, sim, 500, 5)
	w := newWorld(t, sim, large, file)
	w.addVariant("Fifteen")
	for _, s := range append(scenes(), finales...) {
		t.Run(s.name, func(t *testing.T) {
			w.tb = t
			w.stage(s)
			w.stage(s)
		})
	}
}
