package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

// partyRound has Ann, Ben, Cy and Dee press these moves in turn; "" sits out.
func (w *world) partyRound(card discordsim.Message, moves ...string) discordsim.Message {
	w.t.Helper()
	for i, move := range moves {
		if move != "" {
			[]simtest.Player{w.ann, w.ben, w.cy, w.dee}[i].Press(card, move)
		}
	}
	return w.Current(card)
}

// revealedParty is Ann's party after a first round of these moves.
func (w *world) revealedParty(options string, moves ...string) discordsim.Message {
	w.t.Helper()
	card := w.partyRound(w.ann.Run("/rps party "+options).Message, moves...)
	return w.ann.Press(card, "Reveal").Message
}

// runOutPartyRound lets the open round pass its deadline, and no later one.
func (w *world) runOutPartyRound(card discordsim.Message) discordsim.Message {
	w.t.Helper()
	db, edits := w.sql(), w.Current(card).Edits
	// The bot leaves a game's clock alone while its card is on the way.
	w.Intercept(func(c discordsim.Call) discordsim.Fault {
		if c.Route == discordsim.EditInChannel {
			if _, err := db.Exec(`UPDATE matches SET deadline = $1`, time.Now().Add(time.Hour).UnixMilli()); err != nil {
				w.t.Error(err)
			}
		}
		return discordsim.Fault{}
	})
	w.runOutClocks()
	w.Await("the round to close", func() bool { return w.Current(card).Edits > edits })
	w.Intercept(nil)
	w.turnTime = 10 * time.Minute
	w.start()
	return w.Current(card)
}

func wantStandings(t *testing.T, card discordsim.Message, lines ...string) {
	t.Helper()
	wantField(t, card, "Standings", strings.Join(lines, "\n"))
}

func TestAPartyScoresAPointForEachPlayerBeaten(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("rounds:2", "Rock", "Scissors", "Scissors", "Paper")
	wantText(t, card, "Rock (+2): Ann", "Scissors (+1): Ben, Cy", "Paper (+1): Dee", "Round 2 of 2")
	wantField(t, card, "Result", "Rock breaks Scissors.\nPaper covers Rock.\nScissors cut Paper.")
	wantStandings(t, card, "Ann · 2 points", "Ben · 1 point", "Cy · 1 point", "Dee · 1 point")
	wantField(t, card, "Winner", "")

	// A later round needs no Reveal.
	card = w.partyRound(card, "Rock", "Paper", "Paper", "Rock")
	wantStandings(t, card, "Ben · 3 points", "Cy · 3 points", "Ann · 2 points", "Dee · 1 point")
	wantField(t, card, "Winner", "Ben, Cy")
	if _, open := card.Button("Rock"); open || len(card.Pinged) > 0 || len(w.Channel.Messages()) != 1 {
		t.Errorf("want one finished card that pinged nobody:\n%v", w.Channel.Messages())
	}
}

func TestAPartyIsNotRated(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("rounds:1", "Rock", "Scissors", "Scissors")
	wantField(t, card, "Winner", "Ann")
	wantField(t, card, "Ratings", "")
	wantField(t, w.ann.Run("/rps stats").Message, "Rating", "")
}

func TestOnlyTheHostClosesAPartysFirstRoundEarly(t *testing.T) {
	w := newWorld(t)
	card := w.dee.Run("/rps party rounds:1").Message
	card = w.partyRound(card, "Rock", "Paper", "Paper")
	wantField(t, card, "Standings", "")
	wantPrivate(t, w.ben.Press(card, "Reveal"), "host")
	wantField(t, w.Current(card), "Standings", "")

	// The host has pressed no move, so is no player.
	wantStandings(t, w.dee.Press(card, "Reveal").Message, "Ben · 1 point", "Cy · 1 point", "Ann · 0 points")
}

func TestRevealPressedTwiceClosesOneRound(t *testing.T) {
	w := newWorld(t)
	first := w.partyRound(w.ann.Run("/rps party").Message, "Rock", "Paper", "Paper")
	w.ben.Press(w.ann.Press(first, "Reveal").Message, "Rock")
	wantText(t, w.ann.Press(first, "Reveal").Message, "Round 2 of 3", "✅ Ben")
}

func TestAPartysFirstRoundClosesAtItsDeadline(t *testing.T) {
	w := newWorld(t)
	card := w.partyRound(w.ann.Run("/rps party rounds:1").Message, "Rock", "Paper", "Rock")
	w.runOutClocks()
	wantField(t, w.AwaitText(card, "Winner"), "Winner", "Ben")
}

func TestAPartyOfFewerThanThreeHasNoResult(t *testing.T) {
	w := newWorld(t)
	revealed := w.revealedParty("", "Rock", "Scissors")
	lapsed := w.partyRound(w.ann.Run("/rps party").Message, "Rock", "Scissors")
	w.runOutClocks()
	for _, card := range []discordsim.Message{revealed, lapsed} {
		card = w.AwaitText(card, "No result")
		wantField(t, card, "Winner", "")
		if strings.Contains(card.String(), "Rock") {
			t.Errorf("a pick is shown:\n%s", card)
		}
	}
	wantText(t, w.ann.Run("/rps score").Message, "Ann 0 won · 0 lost · 0 drawn")
}

func TestAPartysPicksAreSecretAndFinal(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("variant:spock", "Rock", "Rock", "Rock")
	w.ann.Press(card, "Lizard")
	wantPrivate(t, w.ben.Run("/rps pick move:lizard"), "Lizard")
	wantPrivate(t, w.ann.Press(card, "Paper"), "already picked")
	w.AwaitText(card, "✅ Ann, Ben")
	w.cy.Run("/rps score")
	for _, m := range w.cy.Sees() {
		if text := strings.ReplaceAll(m.String(), "[Lizard]", ""); strings.Contains(text, "Lizard") || strings.Contains(text, "🦎") {
			t.Errorf("Cy sees a pick:\n%s", m)
		}
	}
	wantText(t, w.cy.Press(card, "Paper").Message, "Lizard (+1): Ann, Ben")
}

func TestAPartyIsJoinedOnlyInItsFirstRound(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("", "Rock", "Paper", "Scissors")
	wantPrivate(t, w.dee.Press(card, "Rock"), "first round", "/rps party")
}

func TestMissingAPartyRoundEjectsNobodyAndDelaysNoOther(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("rounds:5", "Rock", "Rock", "Paper")
	card = w.runOutPartyRound(w.partyRound(card, "Rock", "Scissors", ""))
	wantText(t, card, "Round 3 of 5")
	wantStandings(t, card, "Cy · 2 points", "Ann · 1 point", "Ben · 0 points")

	card = w.partyRound(card, "Rock", "Rock", "")
	wantText(t, card, "Round 4 of 5")

	// Cy is back, and is waited for again from then on.
	w.cy.Press(card, "Paper")
	card = w.partyRound(card, "Rock", "Rock")
	card = w.partyRound(card, "Rock", "Rock")
	wantText(t, card, "Round 5 of 5", "⏳ Cy")
	card = w.cy.Press(card, "Paper").Message
	wantStandings(t, card, "Cy · 6 points", "Ann · 1 point", "Ben · 0 points")
	wantField(t, card, "Winner", "Cy")
}

func TestARoundWithNoPicksEndsTheParty(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("rounds:9", "Rock", "Paper", "Rock")
	w.runOutClocks()
	card = w.AwaitText(card, "Winner")
	wantField(t, card, "Winner", "Ben")
	wantStandings(t, card, "Ben · 2 points", "Ann · 0 points", "Cy · 0 points")
}

func TestAPartyGoesOnWithoutThoseWhoQuitOrAreForgotten(t *testing.T) {
	w := newWorld(t)
	card := w.revealedParty("rounds:2", "Rock", "Rock", "Paper", "Paper")
	w.partyRound(card, "Rock", "Scissors")
	wantPrivate(t, w.cy.Run("/rps quit"), "left")
	w.dee.Press(w.dee.Run("/rps forget").Message, "Confirm")
	card = w.AwaitText(card, "Former player")
	wantField(t, card, "Winner", "Ann")
	wantStandings(t, card, "Ann · 1 point", "Ben · 0 points", "Cy · 2 points · left", "Former player · 2 points · left")
	w.wantNoTraceOf(w.dee.User)
}

func TestTwentyJoinAPartyAtOnceAndNoMore(t *testing.T) {
	w := newWorld(t)
	card := w.ann.Run("/rps party rounds:1").Message
	var presses []*discordsim.Interaction
	for i := range 20 {
		move := "Rock"
		if i == 7 {
			move = "Paper"
		}
		presses = append(presses, w.Sent(w.NewUser(troublesomeName(i)).Press(card, move)))
	}
	for _, press := range presses {
		w.Acknowledgement(press)
	}
	w.Await("the card to list all twenty", func() bool {
		return strings.Count(w.Current(card).Embed().Description, ", ") >= 20
	})
	wantPrivate(t, w.ben.Press(card, "Rock"), "full", "20")

	w.Acknowledgement(w.Sent(w.ann.User.Press(card, "Reveal")))
	card = w.AwaitText(card, "Winner")
	wantText(t, card, "Paper (+19)", fmt.Sprintf("%s · 19 points", card.Field("Winner")))
	if n := strings.Count(card.Field("Standings"), " point"); n != 20 {
		t.Errorf("the standings have %d players, want 20:\n%s", n, card)
	}
}
