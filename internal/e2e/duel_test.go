package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

var countdownPattern = regexp.MustCompile(`<t:(\d+):R>`)

// wantCountdown checks the clock of a card that was drawn after since.
func wantCountdown(t *testing.T, card discordsim.Message, since time.Time, length time.Duration) {
	t.Helper()
	found := countdownPattern.FindStringSubmatch(card.String())
	if found == nil {
		t.Fatalf("no relative time in:\n%s", card)
	}
	end, _ := strconv.ParseInt(found[1], 10, 64)
	if end < since.Add(length).Unix() || end > time.Now().Add(length).Unix() {
		t.Errorf("the clock has %v, want %v", time.Unix(end, 0).Sub(since), length)
	}
}

func TestDuelOfOneRoundCostsThreeCalls(t *testing.T) {
	w := newWorld(t)
	calls := w.callsFor(func() {
		card := w.ann.Run("/rps start opponent:@Ben rounds:1").Message
		if len(card.Pinged) != 1 || !card.Pings(w.ben.User) {
			t.Errorf("the challenge pinged %v, want Ben alone", card.Pinged)
		}
		wantButtonRows(t, card, "Rock, Paper, Scissors", "Rules, Decline")
		accepted := w.ben.Press(card, "Scissors").Message
		wantButtonRows(t, accepted, "Rock, Paper, Scissors", "Rules")

		card = w.ann.Press(card, "Rock").Message
		wantField(t, card, "Ann", "🪨 Rock")
		wantField(t, card, "Ben", "✂️ Scissors")
		wantField(t, card, "Score", "Ann 1 – 0 Ben · 0 ties")
		wantField(t, card, "Winner", "Ann")
		wantButtonRows(t, card, "Play again")
	})
	if posted := len(w.Channel.Messages()); calls != 3 || posted != 1 {
		t.Errorf("%d calls and %d messages, want 3 and 1", calls, posted)
	}
}

func TestDuelToAScore(t *testing.T) {
	w := newWorld(t)
	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "variant:spock first_to:2"), "TLWTL")
	wantHeading(t, card, "Spock · Round 5 · First to 2")
	wantField(t, card, "Score", "Ann 1 – 2 Ben · 2 ties")
	wantField(t, card, "Winner", "Ben")
}

func TestDuelIsDeclinedOnlyByWhoIsAskedAndUntilTheyPick(t *testing.T) {
	w := newWorld(t)
	card := challengeCard(w.ann, w.ben, "")
	w.ann.Press(card, "Rock")
	wantPrivate(t, w.cy.Press(card, "Rock"), "someone else")
	wantPrivate(t, w.cy.Press(card, "Decline"))
	wantPrivate(t, w.ann.Press(card, "Decline"), "/rps quit")
	declined := w.ben.Press(card, "Decline").Message
	wantText(t, declined, "Ben declined")
	wantField(t, declined, "Winner", "")
	wantNoneOf(t, declined, "Rock", "🪨")
	wantForAll(t, w.ben.Press(card, "Paper"), "Ben declined")

	card = challengeCard(w.ann, w.ben, "rounds:1")
	w.ben.Press(card, "Rock")
	w.ben.Press(card, "Decline")
	wantField(t, w.ann.Press(card, "Paper").Message, "Winner", "Ann")
}

func TestDuelOpenSeatGoesToOneOfTwoWhoPressTogether(t *testing.T) {
	w := newWorld(t)
	for range 5 {
		card := w.ann.Run("/rps start open:true rounds:1").Message
		if len(card.Pinged) > 0 {
			t.Errorf("an open challenge pinged %v", card.Pinged)
		}
		wantField(t, w.ann.Press(card, "Rock").Message, "Winner", "")
		ben, cy := w.Sent(w.ben.User.Press(card, "Paper")), w.Sent(w.cy.User.Press(card, "Paper"))
		seated, late := "Ben", w.Answer(cy)
		if answer := w.Answer(ben); answer.Message.Private() {
			seated, late = "Cy", answer
		}
		wantPrivate(t, late, "seat")
		wantField(t, w.Current(card), "Winner", seated)
	}
}

func TestDuelCardLooksTheSameWhateverWasPicked(t *testing.T) {
	w := newWorld(t)
	// Ids and times are the only long numbers, and differ from match to match.
	longNumbers := regexp.MustCompile(`\d{10,}`)
	looks := map[string]bool{}
	for _, move := range classicMoves {
		channel := w.Server.NewChannel("games")
		ann, ben := w.ann.In(channel), w.ben.In(channel)
		opening := ann.Press(challengeCard(ann, ben, ""), move).Message
		wantText(t, opening, "Ann has picked")
		ann, ben = w.cy.In(channel), w.dee.In(channel)
		later := ben.Press(duelRounds(ann, ben, challengeCard(ann, ben, ""), "T"), move).Message
		wantText(t, later, "Dee has picked")
		wantNoneOf(t, later, "Cy has picked")

		look, err := json.Marshal([]any{opening.Content, opening.Embeds, opening.Rows, later.Content, later.Embeds, later.Rows})
		if err != nil {
			t.Fatal(err)
		}
		looks[longNumbers.ReplaceAllString(string(look), "N")] = true
	}
	if len(looks) != 1 {
		t.Errorf("the card tells the picks apart: %v", looks)
	}
}

func TestDuelPickCannotBeChanged(t *testing.T) {
	w := newWorld(t)
	first := challengeCard(w.ann, w.ben, "")
	w.ann.Press(first, "Rock")
	wantForAll(t, w.ann.Press(first, "Rock"), "Ann has picked")
	wantPrivate(t, w.ann.Press(first, "Paper"), "can't be changed")
	wantPrivate(t, w.ann.Run("/rps pick move:paper"), "can't be changed")
	w.ben.Press(first, "Scissors")
	wantField(t, w.AwaitText(first, "Round 2"), "Ann", "🪨 Rock")

	old := w.ann.Press(first, "Paper")
	wantForAll(t, old, "Round 2 of 3")
	wantNoneOf(t, old.Message, "has picked")
}

func TestDuelTypedPickIsPrivateAndEditsTheCard(t *testing.T) {
	w := newWorld(t)
	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "rounds:2"), "T")
	calls := w.callsFor(func() {
		wantPrivate(t, w.ann.Run("/rps pick move:paper"), "Paper")
		wantNoneOf(t, w.AwaitText(card, "Ann has picked"), "📄")
		wantPrivate(t, w.ben.Run("/rps pick move:scissors"), "Scissors")
		wantField(t, w.AwaitText(card, "Winner"), "Winner", "Ben")
	})
	if seen := len(w.cy.Sees()); calls != 4 || seen != 1 {
		t.Errorf("two typed picks took %d calls and an onlooker sees %d messages, want 4 and 1", calls, seen)
	}
}

func TestDuelTypedPickDeliveredTwicePlaysOnce(t *testing.T) {
	w := newWorld(t)
	card := challengeCard(w.ann, w.ben, "")
	w.ben.Press(card, "Rock")
	pick := w.Sent(w.ann.User.Run(w.Channel, "/rps pick move:paper"))
	w.Answer(pick)
	w.redeliver(pick)
	wantText(t, w.ben.Press(w.AwaitText(card, "Round 2"), "Rock").Message, "Round 2 of 3", "Ann is choosing")
}

func TestDuelCardFollowsCommandsThatOutrunItsPosting(t *testing.T) {
	w := newWorld(t)
	for command, shows := range map[string]string{"/rps pick move:rock": "Ann has picked", "/rps quit": "withdrew"} {
		ann := w.ann.In(w.Server.NewChannel("games"))
		w.FailNext(1, discordsim.Callback, discordsim.Fault{Linger: 300 * time.Millisecond})
		card := challengeCard(ann, w.ben, "")
		wantPrivate(t, ann.Run(command))
		w.AwaitText(card, shows)
	}
}

func TestDuelSimultaneousPicksEndOnTheNewestCard(t *testing.T) {
	w := newWorld(t)
	const rounds = 8
	card := challengeCard(w.ann, w.ben, fmt.Sprint("rounds:", rounds))
	w.awaitCardKnown(card)
	// A card that still waits for a pick reaches Discord late.
	w.Intercept(func(c discordsim.Call) discordsim.Fault {
		if strings.Contains(string(c.Body), "has picked") {
			return discordsim.Fault{Delay: 100 * time.Millisecond}
		}
		return discordsim.Fault{}
	})
	for round := 1; round <= rounds; round++ {
		var ann *discordsim.Interaction
		if round%2 == 0 {
			ann = w.Sent(w.ann.User.Run(w.Channel, "/rps pick move:paper"))
		} else {
			ann = w.Sent(w.ann.User.Press(card, "Paper"))
		}
		w.Acknowledgement(w.Sent(w.ben.User.Press(card, "Rock")))
		w.Acknowledgement(ann)
		card = w.AwaitText(card, fmt.Sprintf("Ann %d – 0 Ben", round))
	}
	w.stop()
	wantField(t, w.Current(card), "Winner", "Ann")
}

func TestDuelShowsItsClocks(t *testing.T) {
	w := stoppedWorld(t, discordsim.Options{})
	for turn, challenge := range map[time.Duration]time.Duration{90 * time.Second: 450 * time.Second, 5 * time.Minute: 10 * time.Minute} {
		w.turnTime = turn
		w.start()
		channel := w.Server.NewChannel("games")
		ann, ben, since := w.ann.In(channel), w.ben.In(channel), time.Now()
		card := challengeCard(ann, ben, "")
		wantCountdown(t, card, since, challenge)
		wantCountdown(t, ben.Press(card, "Rock").Message, since, turn)
		wantCountdown(t, ann.Press(card, "Rock").Message, since, turn)
	}
}

func TestDuelsRunOutOfTime(t *testing.T) {
	w := newWorld(t)
	cases := []struct {
		results     string
		annHasMoved bool
		winner      string
		card        discordsim.Message
	}{
		{results: "", annHasMoved: true},
		{results: "L", annHasMoved: true, winner: "Ann"},
		{results: "LL", annHasMoved: true, winner: "Ben"},
		{results: "L", winner: "Ben"},
		{results: "WL"},
	}
	for i, c := range cases {
		channel := w.Server.NewChannel("games")
		ann, ben := w.ann.In(channel), w.ben.In(channel)
		cases[i].card = duelRounds(ann, ben, challengeCard(ann, ben, "variant:mug"), c.results)
		if c.annHasMoved {
			ann.Press(cases[i].card, "Mug")
		}
	}
	w.runOutClocks()
	for _, c := range cases {
		card := w.AwaitText(c.card, "[Play again]")
		wantField(t, card, "Winner", c.winner)
		wantNoneOf(t, card, "☕", "<t:")
	}
	wantText(t, w.ann.Run("/rps stats").Message, "1 won · 2 lost · 0 drawn")
}

func TestDuelIsNotForfeitedToDowntime(t *testing.T) {
	w := newWorld(t)
	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "rounds:2"), "T")
	waiting := w.ann.Press(card, "Paper").Message
	w.stop()
	w.rewriteStored(`UPDATE matches SET deadline = 1`)
	w.turnTime = 5 * time.Minute
	since := time.Now()
	w.start()
	w.Await("the card has a new clock", func() bool { return w.Current(card).Edits > waiting.Edits })
	wantCountdown(t, w.Current(card), since, w.turnTime)
	wantField(t, w.ben.Press(card, "Rock").Message, "Winner", "Ann")
}

func TestDuelQuitForfeits(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ results, winner, total string }{
		{"", "", "Ann 0 won · 0 lost"},
		{"T", "Ben", "Ann 0 won · 1 lost"},
		{"W", "Ben", "Ann 0 won · 1 lost"},
		{"WW", "Ann", "Ann 1 won · 0 lost"},
	} {
		channel := w.Server.NewChannel("games")
		ann, ben := w.ann.In(channel), w.ben.In(channel)
		card := duelRounds(ann, ben, challengeCard(ann, ben, "variant:mug"), c.results)
		ben.Press(card, "Mug")
		wantNoneOf(t, ann.Run("/rps quit").Message, "☕")
		card = w.AwaitText(card, "Ann quit")
		wantField(t, card, "Winner", c.winner)
		wantNoneOf(t, card, "☕")
		wantText(t, ann.Run("/rps score").Message, c.total)
	}
}

func TestDuelPlayAgainMakesOneMatch(t *testing.T) {
	w := newWorld(t)
	over := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "variant:mug first_to:1"), "W")
	wantPrivate(t, w.cy.Press(over, "Play again"))
	again := w.ben.Press(over, "Play again").Message
	wantHeading(t, again, "Mug · Round 1 · First to 1")
	if !again.Pings(w.ann.User) {
		t.Error("the rematch did not ping Ann")
	}
	over = duelRounds(w.ben, w.ann, again, "W")

	ann, ben := w.Sent(w.ann.User.Press(over, "Play again")), w.Sent(w.ben.User.Press(over, "Play again"))
	if w.Answer(ann).Message.Private() == w.Answer(ben).Message.Private() {
		t.Error("want one new card, and one private pointer to it")
	}
	if cards := len(w.dee.Sees()); cards != 3 {
		t.Errorf("the channel has %d cards, want 3", cards)
	}
}

func TestDuelWhoMayBeChallenged(t *testing.T) {
	w := newWorld(t)
	wantPrivate(t, w.ann.Run("/rps start opponent:@Ann"), "yourself")
	wantPrivate(t, w.ann.Run("/rps start opponent:"+w.NewBot("Robo").Mention()), "bots")
	wantPrivate(t, w.ann.Run("/rps start opponent:@Ben open:true"), "not both")
	wantPrivate(t, w.ann.In(w.NewBotDM(w.ann.User)).Run("/rps start open:true"))
	wantForAll(t, w.ann.Run("/rps start opponent:"+w.Bot.Mention()), "Ann 0 – 0 Computer", "[Verify]")
	wantForAll(t, w.ben.Run("/rps start open:false"), "Ben 0 – 0 Computer")
}

func TestDuelOnePerMemberAndChannel(t *testing.T) {
	w := newWorld(t)
	w.ann.Run("/rps start open:true")
	wantPrivate(t, w.ann.Run("/rps start opponent:@Ben"), "already", "/rps quit")
	wantForAll(t, w.ann.In(w.Server.NewChannel("other")).Run("/rps start opponent:@Ben"))

	// Being challenged blocks nobody, but accepting does.
	fromBen, fromCy := challengeCard(w.ben, w.ann, ""), challengeCard(w.cy, w.dee, "")
	wantPrivate(t, w.ann.Press(fromBen, "Rock"), "already")
	wantForAll(t, w.dee.Run("/rps start open:true"), "Dee")
	w.dee.Run("/rps quit")
	w.ann.Run("/rps quit")
	wantForAll(t, w.ann.Press(fromBen, "Rock"), "Ann has picked")
	wantPrivate(t, w.ann.Run("/rps start open:true"), "already")
	wantForAll(t, w.dee.Press(fromCy, "Rock"), "Dee has picked")
}

func TestDuelCrossedChallengesSayWhatIsInTheWay(t *testing.T) {
	w := newWorld(t)
	fromAnn := challengeCard(w.ann, w.ben, "")
	challengeCard(w.ben, w.ann, "")
	// Ben is in no duel that he could finish: his own challenge is what blocks him.
	wantPrivate(t, w.ben.Press(fromAnn, "Rock"), "challenge", "/rps quit")
	w.ben.Run("/rps quit")
	wantForAll(t, w.ben.Press(fromAnn, "Rock"), "Ben has picked")
}

func TestDuelPingsAreRationed(t *testing.T) {
	w := newWorld(t)
	pass := func(d time.Duration) {
		w.rewriteStored(`UPDATE pings SET expires_at = expires_at - $1`, d.Milliseconds())
	}
	challenge := func(when string, ping bool) discordsim.Message {
		t.Helper()
		card := challengeCard(w.ann.In(w.Server.NewChannel("games")), w.ben, "")
		if card.Private() || card.Pings(w.ben.User) != ping {
			t.Errorf("%s: want a public card, with a ping: %t; got %v on:\n%s", when, ping, card.Pinged, card)
		}
		return card
	}
	challenge("at first", true)
	challenge("at once", false)
	if !challengeCard(w.cy, w.ben, "").Pings(w.ben.User) || !challengeCard(w.ann, w.dee, "").Pings(w.dee.User) {
		t.Error("the limit is not the pair's own")
	}
	pass(time.Minute)
	w.ben.Press(challenge("after a minute", true), "Decline")
	pass(55 * time.Minute)
	challenge("within an hour of a decline", false)
	pass(5 * time.Minute)
	ignored := challenge("an hour after a decline", true)

	w.awaitCardKnown(ignored)
	w.runOutClocks()
	w.AwaitText(ignored, "expired")
	pass(55 * time.Minute)
	challenge("within an hour of an expiry", false)
}

func TestCommandsMeanTheDuelBeforeTheSoloGame(t *testing.T) {
	w := newWorld(t)
	w.ben.Run("/rps start variant:mug rounds:9")
	card := challengeCard(w.ann, w.ben, "")
	wantForAll(t, w.ben.Run("/rps pick move:mug"), "Round 2 of 9")
	wantButtonRows(t, w.Current(card), "Rock, Paper, Scissors", "Rules, Decline")

	duelRounds(w.ann, w.ben, card, "T")
	wantSuggested(t, w.ben, "/rps pick move:", "Rock", "Paper", "Scissors")
	wantPrivate(t, w.ben.Run("/rps pick move:rock"), "Rock")
	w.ben.Run("/rps quit")
	wantField(t, w.AwaitText(card, "Ben quit"), "Winner", "Ann")
	wantForAll(t, w.ben.Run("/rps pick move:mug"), "Round 3 of 9")

	card = challengeCard(w.ann, w.cy, "")
	wantPrivate(t, w.cy.Run("/rps quit"), "no game")
	wantPrivate(t, w.cy.Run("/rps pick move:rock"), "no game")
	w.cy.Press(card, "Rock")
	w.cy.Press(w.dee.Run("/rps party").Message, "Rock")
	wantPrivate(t, w.cy.Run("/rps pick move:rock"), "several", "buttons")
	wantPrivate(t, w.cy.Run("/rps quit"), "several")
}
