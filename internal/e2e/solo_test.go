package e2e

import (
	"fmt"
	"strings"
	"testing"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

func TestSoloStartsWithNoOptions(t *testing.T) {
	w := newWorld(t)
	start := w.ann.Run("/rps start")
	card := start.Message
	wantForAll(t, start, "Welcome", "Ann")
	wantHeading(t, card, "Classic · Round 1 of 3")
	wantButtonRows(t, card, "Rock, Paper, Scissors", "Rules, Verify")
	wantField(t, card, "Winner", "")
	if len(card.Pinged) > 0 {
		t.Errorf("a solo game pinged %v", card.Pinged)
	}
	wantPrivate(t, w.ann.Press(card, "Rules"), "Rock breaks Scissors.", "Paper covers Rock.", "Scissors cut Paper.")
}

func TestSoloVariantsByAnyOfTheirNames(t *testing.T) {
	w := newWorld(t)
	mug := w.ann.Run("/rps start variant:MUG rounds:3").Message
	wantHeading(t, mug, "Mug · Round 1 of 3")
	wantButtonRows(t, mug, "Rock, Paper, Scissors, Mug", "Rules, Verify")
	for _, name := range []string{"spock", "Lizard-Spock", "RPSLS"} {
		wantButtonRows(t, w.ann.Run("/rps start variant:"+name).Message, "Rock, Paper, Scissors", "Lizard, Spock", "Rules, Verify")
	}
	wantPrivate(t, w.ann.Run("/rps start variant:chess"), "chess", "classic", "spock", "mug")

	wantSuggested(t, w.ann, "/rps start variant:", "classic", "spock", "mug")
	wantSuggested(t, w.ann, "/rps start variant:MU", "mug")
	wantSuggested(t, w.ann, "/rps rules variant:liz", "spock")
}

// The reasons are written here apart from the variants' data.
var (
	classicReasons = map[[2]string]string{
		{"Rock", "Scissors"}: "Rock breaks Scissors.", {"Paper", "Rock"}: "Paper covers Rock.", {"Scissors", "Paper"}: "Scissors cut Paper.",
	}
	furtherReasons = map[string]map[[2]string]string{
		"classic": {},
		"mug":     {{"Mug", "Scissors"}: "Scissors fall in Mug.", {"Paper", "Mug"}: "Paper blocks Mug.", {"Rock", "Mug"}: "Rock breaks Mug."},
		"spock": {
			{"Rock", "Lizard"}: "Rock crushes Lizard.", {"Paper", "Spock"}: "Paper disproves Spock.",
			{"Scissors", "Lizard"}: "Scissors decapitate Lizard.", {"Lizard", "Paper"}: "Lizard eats Paper.",
			{"Lizard", "Spock"}: "Lizard poisons Spock.", {"Spock", "Rock"}: "Spock vaporizes Rock.",
			{"Spock", "Scissors"}: "Spock smashes Scissors.",
		},
	}
)

func TestEveryPairOfMovesHasItsReason(t *testing.T) {
	w := newWorld(t)
	for variant, further := range furtherReasons {
		rules := w.ann.Run("/rps rules variant:" + variant)
		card := challengeCard(w.ann, w.ben, fmt.Sprintf("variant:%s rounds:%d", variant, 2*(len(classicReasons)+len(further))))
		for _, reasons := range []map[[2]string]string{classicReasons, further} {
			for moves, reason := range reasons {
				wantPrivate(t, rules, reason)
				for i, winner := range []string{"Ann", "Ben"} {
					w.ann.Press(card, moves[i])
					card = w.ben.Press(card, moves[1-i]).Message
					wantField(t, card, "Result", reason+" "+winner+" wins the round.")
				}
			}
		}
		wantField(t, card, "Winner", "Draw")
	}
}

func TestSoloPressUpdatesTheCardInOneCall(t *testing.T) {
	w := newWorld(t)
	signs := []string{"🪨 Rock", "📄 Paper", "✂️ Scissors"}
	reasons := []string{"Paper covers Rock.", "Scissors cut Paper.", "Rock breaks Scissors."}
	calls := w.callsFor(func() {
		first := w.ann.Run("/rps start").Message
		theirs := w.sealedMove(w.ann)
		card := w.soloRounds(w.ann, first, "W")
		if card.ID != first.ID {
			t.Error("the press posted a new message")
		}
		wantHeading(t, card, "Classic · Round 2 of 3")
		wantField(t, card, "Ann", signs[(theirs+1)%3])
		wantField(t, card, "Computer", signs[theirs])
		wantField(t, card, "Result", reasons[theirs]+" Ann wins the round.")
		wantField(t, card, "Score", "Ann 1 – 0 Computer · 0 ties")

		theirs = w.sealedMove(w.ann)
		card = w.soloRounds(w.ann, card, "T")
		wantField(t, card, "Result", "Both picked "+classicMoves[theirs]+". It's a tie.")
		wantField(t, card, "Score", "Ann 1 – 0 Computer · 1 tie")
		w.soloRounds(w.ann, card, "L")
	})
	if calls != 4 {
		t.Errorf("a start and three presses took %d calls, want 4", calls)
	}
}

func TestSoloFormats(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ options, results, title, winner string }{
		{"rounds:3", "WW", "Round 3 of 3", ""},
		{"rounds:3", "WWL", "Round 3 of 3", "Ann"},
		{"rounds:3", "TLT", "Round 3 of 3", "Computer"},
		{"rounds:3", "WTL", "Round 3 of 3", "Draw"},
		{"rounds:1", "T", "Round 1 of 1", "Draw"},
		{"rounds:100", "W", "Round 2 of 100", ""},
		{"first_to:2", "TWTLTT", "Round 7 · First to 2", ""},
		{"first_to:2", "TWLW", "Round 4 · First to 2", "Ann"},
		{"first_to:1", "TTL", "Round 3 · First to 1", "Computer"},
	} {
		card := w.soloRounds(w.ann, w.ann.Run("/rps start "+c.options).Message, c.results)
		wantHeading(t, card, "Classic · "+c.title)
		wantField(t, card, "Winner", c.winner)
		if c.winner != "" {
			wantButtonRows(t, card, "Play again, Verify")
		}
	}
}

func TestSoloRefusesBadFormatsAndKeepsTheGame(t *testing.T) {
	w := newWorld(t)
	card := w.ann.Run("/rps start").Message
	wantPrivate(t, w.ann.Run("/rps start rounds:3 first_to:2"), "rounds", "first_to")
	for option, limit := range map[string]int{"rounds": 100, "first_to": 50} {
		for _, n := range []int{0, limit + 1} {
			data := fmt.Sprintf(`{"type":1,"name":"rps","options":[{"type":1,"name":"start","options":[{"type":4,"name":%q,"value":%d}]}]}`, option, n)
			wantPrivate(t, w.Answer(w.Sent(w.ann.RunRaw(w.Channel, data))), option, fmt.Sprint("1 to ", limit))
		}
	}
	wantHeading(t, w.ann.Press(card, "Rock").Message, "Classic · Round 2 of 3")
}

func TestSoloCardListsTheLastFiveRounds(t *testing.T) {
	w := newWorld(t)
	history := w.soloMatch(w.ann, "TTTTTTT").Embed().Description
	for round := 1; round <= 7; round++ {
		if listed := strings.Contains(history, fmt.Sprint(round, ". ")); listed != (round > 2) {
			t.Errorf("round %d listed: %t, in %q", round, listed, history)
		}
	}
}

func TestSoloPlayAgain(t *testing.T) {
	w := newWorld(t)
	over := w.ann.Press(w.ann.Run("/rps start variant:mug rounds:1 typos:one-chance difficulty:learning").Message, "Mug").Message
	wantPrivate(t, w.ben.Press(over, "Play again"), "/rps start")

	again := w.ann.Press(over, "Play again")
	wantForAll(t, again, "Mug · Round 1 of 1", "Learning")
	if again.Message.ID == over.ID || w.Current(over).Field("Winner") == "" {
		t.Error("Play again took the finished card's place")
	}
	w.ann.Run("/rps pick move:x")
	wantForAll(t, w.ann.Run("/rps pick move:x"), "random", "Winner")

	w.soloRounds(w.ann, w.ann.Run("/rps start rounds:5").Message, "L")
	shown := w.ann.Press(over, "Play again").Message
	wantHeading(t, shown, "Classic · Round 2 of 5")
	wantField(t, w.soloRounds(w.ann, shown, "W"), "Score", "Ann 1 – 1 Computer · 0 ties")
}

func TestSoloRefusesOthersAndUnknownButtons(t *testing.T) {
	w := newWorld(t)
	card := w.ann.Run("/rps start").Message
	wantPrivate(t, w.ben.Press(card, "Rock"), "someone else", "/rps start")
	rock, _ := card.Button("Rock")
	for _, id := range []string{"nonsense", "move:1:0:", "move:1:0:999", "move:-1:0:1", strings.Replace(rock.CustomID, ":0:", ":7:", 1)} {
		wantPrivate(t, w.ann.PressID(card, id), "/rps")
	}
	if now := w.Current(card); now.Edits > 0 {
		t.Errorf("the card changed:\n%s", now)
	}
	wantHeading(t, w.ann.Press(card, "Rock").Message, "Classic · Round 2 of 3")
}

func TestSoloDoubleClicksAndOldCardsPlayNothing(t *testing.T) {
	w := newWorld(t)
	first := w.ann.Run("/rps start").Message
	clicks := []*discordsim.Interaction{w.Sent(w.ann.User.Press(first, "Rock")), w.Sent(w.ann.User.Press(first, "Rock"))}
	for _, click := range clicks {
		wantForAll(t, w.Acknowledgement(click))
	}
	second := w.AwaitText(first, "Round 2 of 3")

	late := w.ann.Press(first, "Paper")
	wantForAll(t, late, "Round 2 of 3")
	wantField(t, late.Message, "Ann", "🪨 Rock")

	over := w.soloRounds(w.ann, second, "TT")
	wantForAll(t, w.ann.Press(second, "Paper"), "Score: "+over.Field("Score"), "Winner")
}

func TestSoloInteractionsDeliveredTwiceCountOnce(t *testing.T) {
	w := newWorld(t)
	twice := func(i *discordsim.Interaction, err error) discordsim.Message {
		t.Helper()
		m := w.Answer(w.Sent(i, err)).Message
		w.redeliver(i)
		return m
	}
	start := w.Sent(w.ann.User.Run(w.Channel, "/rps start rounds:5"))
	card := w.soloRounds(w.ann, w.Answer(start).Message, "L")
	w.redeliver(start)
	twice(w.ann.User.Press(card, "Rock"))
	twice(w.ann.User.Run(w.Channel, "/rps pick move:rock"))
	wantText(t, w.ann.Run("/rps score").Message, "Round 4 of 5", "Ann 0 won · 0 lost · 0 drawn")

	quit := w.Sent(w.ann.User.Run(w.Channel, "/rps quit"))
	next := twice(w.ann.User.Press(w.Answer(quit).Message, "Play again"))
	w.redeliver(quit)
	wantHeading(t, w.ann.Press(next, "Rock").Message, "Classic · Round 2 of 5")
}

func TestSoloEndsByQuittingOrStartingAnother(t *testing.T) {
	w := newWorld(t)
	for _, command := range []string{"/rps quit", "/rps start"} {
		for _, c := range []struct{ options, results, says, total string }{
			{"rounds:3", "", "no result", "0 won · 0 lost"},
			{"rounds:3", "WL", "no result", "0 won · 0 lost"},
			{"rounds:3", "WT", "no result", "0 won · 0 lost"},
			{"first_to:3", "WW", "no result", "0 won · 0 lost"},
			{"rounds:3", "L", "a loss", "0 won · 1 lost"},
			{"first_to:3", "TL", "a loss", "0 won · 1 lost"},
			{"rounds:3", "WW", "a win", "1 won · 0 lost"},
		} {
			ann := w.ann.In(w.Server.NewChannel("games"))
			card := w.soloRounds(ann, ann.Run("/rps start "+c.options).Message, c.results)
			wantText(t, ann.Run(command).Message, c.says)
			wantText(t, ann.Run("/rps score").Message, "Ann "+c.total+" · 0 drawn")
			wantButtonRows(t, ann.Press(card, "Rock").Message, "Play again, Verify")
		}
	}
	wantPrivate(t, w.ben.Run("/rps quit"), "no game", "/rps start")
}

func TestSoloManyPlayAtOnceInChannelsThreadsAndDMs(t *testing.T) {
	w := newWorld(t)
	thread := w.Channel.NewThread("games")
	var players []simtest.Player
	for _, p := range []simtest.Player{w.ann, w.ben, w.cy, w.dee} {
		players = append(players, p, p.In(thread), p.In(w.NewBotDM(p.User)))
	}
	cards := make([]discordsim.Message, len(players))
	for i, p := range players {
		cards[i] = p.Run("/rps start").Message
	}
	for range 3 {
		presses := make([]*discordsim.Interaction, len(players))
		for i, p := range players {
			presses[i] = w.Sent(p.User.Press(cards[i], classicMoves[(w.sealedMove(p)+1)%3]))
		}
		for i, press := range presses {
			cards[i] = w.Answer(press).Message
		}
	}
	for i, p := range players {
		wantField(t, cards[i], "Score", p.Name+" 3 – 0 Computer · 0 ties")
		wantText(t, p.Run("/rps score").Message, p.Name+" 1 won · 0 lost · 0 drawn")
	}
}

func TestSoloGameOutlastsClocksAndRestarts(t *testing.T) {
	w := newWorld(t)
	card := w.soloRounds(w.ann, w.ann.Run("/rps start").Message, "W")
	wantNoneOf(t, card, "<t:")
	duel := challengeCard(w.ben, w.cy, "")
	w.runOutClocks()
	w.AwaitText(duel, "expired")
	wantField(t, w.soloRounds(w.ann, card, "LW"), "Score", "Ann 2 – 1 Computer · 0 ties")
}

func TestHelpAndRulesAnswerPrivately(t *testing.T) {
	w := newWorld(t)
	wantPrivate(t, w.ann.Run("/rps rules"), "Classic", "1. 🪨 Rock", "2. 📄 Paper", "3. ✂️ Scissors")
	wantPrivate(t, w.ann.Run("/rps rules variant:spock"), "4. 🦎 Lizard", "5. 🖖 Spock")
	help := w.ann.Run("/rps help")
	wantPrivate(t, help, "/rps start variant:mug rounds:3", "/rps score", "/rps quit")
	wantNoneOf(t, help.Message, "Privacy", "Support")

	w.links = commands.Links{Privacy: "https://example.org/privacy", Support: "https://example.org/help"}
	w.start()
	wantPrivate(t, w.ann.Run("/rps help"), w.links.Privacy, w.links.Support)
}
