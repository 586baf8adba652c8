package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

// lobbyOf is a lobby that Ann hosts and these players have joined.
func (w *world) lobbyOf(options string, players ...simtest.Player) discordsim.Message {
	w.t.Helper()
	card := w.ann.Run("/rps tournament " + options).Message
	for _, p := range players {
		p.Press(card, "Join")
	}
	return w.Current(card)
}

// bracketOf is lobbyOf, started.
func (w *world) bracketOf(options string, players ...simtest.Player) discordsim.Message {
	w.t.Helper()
	return w.ann.Press(w.lobbyOf(options, players...), "Start").Message
}

func (w *world) entrants(n int, name func(int) string) []simtest.Player {
	players := make([]simtest.Player, n)
	for i := range players {
		players[i] = w.NewPlayer(name(i))
	}
	return players
}

func entrantName(i int) string { return fmt.Sprint("Player ", i) }

// troublesomeName is one of many names that try to break a card, most at Discord's full length.
func troublesomeName(i int) string {
	kinds := []string{
		"@everyone @here <@&1> <#1> %02d", "**__~~||```**__~~||```**__~~||%02d", "[win](https://a.example/xyzw) %02d",
		strings.Repeat("😀", 30) + "%02d", "\u202eمحمد عبد الرحمن بن خالد %02d", "WWWWWWWWWWWWWWW%02dWWWWWWWWWWWWWWW",
		"# > - 1. <t:0:R> \\ :fire: %02d", strings.Repeat("剪刀石头布", 6) + "%02d",
	}
	return fmt.Sprintf(kinds[i%len(kinds)], i)
}

func isOpenBout(m discordsim.Message) bool {
	_, open := m.Button("Rules")
	return open && len(m.Pinged) > 0
}

// boutOf waits for the card of p's running tournament match.
func (w *world) boutOf(p simtest.Player) discordsim.Message {
	w.t.Helper()
	return w.AwaitMessage(p.Channel, func(m discordsim.Message) bool { return isOpenBout(m) && m.Pings(p.User) })
}

// boutCards returns every card that has called players to a tournament match.
func (w *world) boutCards() []discordsim.Message {
	return slices.DeleteFunc(w.Channel.Messages(), func(m discordsim.Message) bool { return len(m.Pinged) != 2 })
}

// takeRound plays one round that winner takes.
func (w *world) takeRound(card discordsim.Message, winner, loser simtest.Player) discordsim.Message {
	w.t.Helper()
	card = w.Current(card)
	winner.Press(card, "Rock")
	return loser.Press(card, "Scissors").Message
}

// outrank has winner take a rated duel.
func (w *world) outrank(winner, loser simtest.Player) {
	w.t.Helper()
	w.takeRound(winner.Run("/rps start rounds:1 opponent:"+loser.Mention()).Message, winner, loser)
}

// seedInOrder rates Ann above Ben above Cy above Dee.
func (w *world) seedInOrder() {
	w.t.Helper()
	w.outrank(w.ann, w.dee)
	w.outrank(w.ann, w.dee)
	w.outrank(w.ben, w.cy)
}

// playBracket plays matches of one round, which the earlier of players wins, until n are done.
func (w *world) playBracket(n int, players []simtest.Player) {
	w.t.Helper()
	for range n {
		card := w.AwaitMessage(w.Channel, isOpenBout)
		pair := slices.DeleteFunc(slices.Clone(players), func(p simtest.Player) bool { return !card.Pings(p.User) })
		if len(pair) != 2 || len(card.Pinged) != 2 || card.PingedEveryone || len(card.PingedRoles) > 0 {
			w.t.Fatalf("want just the two players pinged, got %v:\n%s", card.Pinged, card)
		}
		w.Acknowledgement(w.Sent(pair[0].User.Press(card, "Rock")))
		w.Acknowledgement(w.Sent(pair[1].User.Press(card, "Scissors")))
		w.AwaitText(card, "Winner")
	}
}

func (w *world) wantChampion(bracket discordsim.Message, name string) discordsim.Message {
	w.t.Helper()
	w.Await("the tournament to end", func() bool { return len(w.Current(bracket).Buttons()) == 0 })
	bracket = w.Current(bracket)
	wantField(w.t, bracket, "Champion", name)
	return bracket
}

func wantLobbyButtons(t *testing.T, m discordsim.Message, want ...string) {
	t.Helper()
	var got []string
	for _, b := range m.Buttons() {
		got = append(got, b.Label)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the buttons are %q, want %q, on:\n%s", got, want, m)
	}
}

func TestATournamentRunsFromLobbyToChampion(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	lobby := w.lobbyOf("", w.dee, w.cy, w.ben, w.ann)
	wantText(t, lobby, "Classic", "First to 2")
	bracket := w.ann.Press(lobby, "Start").Message
	wantField(t, bracket, "Semi-finals", "Ann vs Dee\nBen vs Cy")
	wantLobbyButtons(t, bracket, "Cancel")

	semi := w.boutOf(w.dee)
	wantField(t, w.takeRound(semi, w.dee, w.ann), "Winner", "")
	semi = w.takeRound(semi, w.dee, w.ann)
	wantField(t, semi, "Winner", "Dee")
	// Elo, for 969 beating 1031.
	wantField(t, semi, "Ratings", "Ann 1012 (-19)\nDee 988 (+19)")
	wantLobbyButtons(t, w.AwaitText(bracket, "**Dee** 2–0 Ann"), "Cancel")

	semi = w.boutOf(w.ben)
	w.takeRound(semi, w.cy, w.ben)
	w.takeRound(semi, w.ben, w.cy)
	w.takeRound(semi, w.ben, w.cy)
	final := w.boutOf(w.dee)
	wantPrivate(t, w.ann.Press(final, "Rock"), "someone else's")
	w.takeRound(final, w.dee, w.ben)
	w.takeRound(final, w.dee, w.ben)

	wantText(t, w.wantChampion(bracket, "Dee"), "**Dee** 2–0 Ben", "**Ben** 2–1 Cy")
	wantField(t, w.dee.Run("/rps stats").Message, "Titles", "🏆 1 tournament")
	wantField(t, w.ben.Run("/rps stats").Message, "Titles", "")
	wantLobbyButtons(t, w.ben.Run("/rps tournament").Message, "Join", "Leave", "Start", "Cancel")
}

func TestTheLobbyHoldsThoseWhoJoined(t *testing.T) {
	w := newWorld(t)
	lobby := w.lobbyOf("")
	wantField(t, lobby, "Players · 0 of 64", "Nobody yet")
	w.ben.Press(lobby, "Join")
	wantField(t, w.ben.Press(lobby, "Join").Message, "Players · 1 of 64", "Ben")
	wantPrivate(t, w.ann.Press(lobby, "Start"), "at least 2")

	w.cy.Press(lobby, "Join")
	w.dee.Press(lobby, "Join")
	wantField(t, w.ben.Press(lobby, "Leave").Message, "Players · 2 of 64", "Cy\nDee")
	w.ann.Press(lobby, "Start")
	wantPrivate(t, w.ben.Press(lobby, "Join"), "has started")
	wantPrivate(t, w.cy.Press(lobby, "Leave"), "has started")
	w.ann.Press(lobby, "Start")
	if bout := w.boutOf(w.cy); !bout.Pings(w.dee.User) || len(w.boutCards()) != 1 {
		t.Errorf("want one match, Cy against Dee, got %v", w.boutCards())
	}
}

func TestOnlyTheHostOrAnAdminStartsAndCancels(t *testing.T) {
	w := newWorld(t)
	for _, boss := range []simtest.Player{w.ben, w.ann} {
		lobby := w.ben.Run("/rps tournament").Message
		w.cy.Press(lobby, "Join")
		w.dee.Press(lobby, "Join")
		wantPrivate(t, w.cy.Press(lobby, "Start"), "host", "Manage Server")
		wantPrivate(t, w.cy.Press(lobby, "Cancel"), "host", "Manage Server")
		bracket := boss.Press(lobby, "Start").Message
		bout := w.cy.Press(w.boutOf(w.cy), "Rock").Message
		wantPrivate(t, w.cy.Press(bracket, "Cancel"), "host")

		bracket = boss.Press(bracket, "Cancel").Message
		wantText(t, bracket, "cancelled")
		wantLobbyButtons(t, bracket)
		wantLobbyButtons(t, w.AwaitText(bout, "No result"))
	}
}

func TestAChannelHasOneTournamentAtATime(t *testing.T) {
	w := newWorld(t)
	w.lobbyOf("")
	wantPrivate(t, w.ben.Run("/rps tournament"), "already has a tournament")
	wantText(t, w.ben.In(w.Server.NewChannel("other")).Run("/rps tournament").Message, "[Join]")
}

func TestATournamentNeedsAServerThatTheBotHasJoined(t *testing.T) {
	w := newWorld(t)
	for _, c := range []*discordsim.Channel{
		w.NewBotDM(w.ann.User), w.NewFriendsDM(w.ann.User, w.ben.User), w.NewUnjoinedServer("Away").NewChannel("away"),
	} {
		wantPrivate(t, w.ann.In(c).Run("/rps tournament"), "servers that I have joined")
	}
}

func TestATournamentMatchIsFirstToOneToFive(t *testing.T) {
	w := newWorld(t)
	if _, err := w.ann.User.Run(w.Channel, "/rps tournament first_to:6"); err == nil {
		t.Error("Discord's client would send first_to:6")
	}
	w.bracketOf("first_to:5 variant:mug", w.ben, w.cy)
	wantText(t, w.boutOf(w.ben), "First to 5", "Mug]")
}

func TestAMissingPermissionIsNamedAtOnce(t *testing.T) {
	w := newWorld(t)
	for name, permission := range map[string]discordsim.Permissions{
		"View Channel": discordsim.ViewChannel, "Send Messages": discordsim.SendMessages, "Embed Links": discordsim.EmbedLinks,
	} {
		c := w.Server.NewChannel("closed")
		c.Deny(permission)
		wantPrivate(t, w.ann.In(c).Run("/rps tournament"), name)
	}
	thread := w.Channel.NewThread("thread")
	thread.Deny(discordsim.SendInThreads)
	wantPrivate(t, w.ann.In(thread).Run("/rps tournament"), "Send Messages in Threads")

	lobby := w.lobbyOf("", w.ben, w.cy)
	w.Channel.Deny(discordsim.SendMessages)
	wantPrivate(t, w.ann.Press(lobby, "Start"), "Send Messages")
	w.Channel.Allow(discordsim.SendMessages)
	w.ann.Press(lobby, "Start")
	w.boutOf(w.ben)
}

func TestALobbyExpiresAfterThirtyMinutes(t *testing.T) {
	w := newWorld(t)
	before := time.Now()
	lobby := w.lobbyOf("", w.ben, w.cy)
	var closes int64
	_, stamp, _ := strings.Cut(lobby.String(), "<t:")
	if _, err := fmt.Sscanf(stamp, "%d", &closes); err != nil {
		t.Fatal(err)
	}
	if opened := closes - 30*60; opened < before.Unix() || opened > time.Now().Unix() {
		t.Errorf("the lobby closes after %v", time.Unix(closes, 0).Sub(before))
	}

	w.stop()
	db := w.sql()
	var state string
	if err := db.QueryRow(`SELECT state FROM tournaments`).Scan(&state); err != nil {
		t.Fatal(err)
	}
	state = regexp.MustCompile(`"expires":"\d{4}`).ReplaceAllString(state, `"expires":"2001`)
	if _, err := db.Exec(`UPDATE tournaments SET due = 1, state = $1`, state); err != nil {
		t.Fatal(err)
	}
	w.ExpireTokens()
	w.start()
	wantLobbyButtons(t, w.AwaitText(lobby, "expired"))
	wantText(t, w.ann.Press(lobby, "Start").Message, "expired")
	wantText(t, w.ben.Run("/rps tournament").Message, "[Join]")
}

func TestTheBestRatedGetTheByesInTheFirstRound(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	eve := w.NewPlayer("Eve") // a newcomer, between Ben and Cy
	bracket := w.bracketOf("first_to:1", w.dee, eve, w.cy, w.ben, w.ann)
	wantField(t, bracket, "Quarter-finals", "Ann · bye\nCy vs Dee\nBen · bye\nEve · bye")

	// Ben and Eve need not wait for the first round.
	wantField(t, w.takeRound(w.boutOf(eve), eve, w.ben), "Winner", "Eve")
	w.playBracket(3, []simtest.Player{w.dee, eve, w.cy, w.ann})
	if bracket = w.wantChampion(bracket, "Dee"); strings.Count(bracket.String(), "bye") != 3 {
		t.Errorf("want three byes:\n%s", bracket)
	}
}

func TestEqualRatingsAreSeededAtRandom(t *testing.T) {
	w := newWorld(t)
	byes := map[string]bool{}
	for try := 0; len(byes) < 3; try++ {
		if try == 60 { // fair draws get here once in 10^10 runs
			t.Fatalf("only these ever got the bye: %v", byes)
		}
		bracket := w.bracketOf("", w.ben, w.cy, w.dee)
		bye, _, _ := strings.Cut(bracket.Field("Semi-finals"), "\n")
		byes[bye] = true
		w.ann.Press(bracket, "Cancel")
	}
}

func TestAfter25RoundsTheLeaderOrTheHigherSeedAdvances(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	bracket := w.bracketOf("", w.ann, w.ben, w.cy, w.dee)
	tie := func(rounds int, one, other simtest.Player) {
		card := w.boutOf(one)
		for range rounds {
			wantField(t, card, "Winner", "")
			one.Press(card, "Paper")
			card = other.Press(card, "Paper").Message
		}
		wantText(t, card, "After 25 rounds")
	}
	tie(25, w.dee, w.ann)
	w.takeRound(w.boutOf(w.cy), w.cy, w.ben)
	tie(24, w.ben, w.cy)
	wantField(t, w.AwaitText(bracket, "Ann vs Cy"), "Semi-finals", "**Ann** 0–0 Dee\n**Cy** 1–0 Ben")
}

func TestNoShowsGiveUnratedWalkovers(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	rating := w.dee.Run("/rps stats").Message.Field("Rating")
	bracket := w.bracketOf("", w.ann, w.ben, w.cy, w.dee)
	one, neither := w.dee.Press(w.boutOf(w.dee), "Rock").Message, w.boutOf(w.ben)
	w.runOutClocks()

	wantField(t, w.AwaitText(one, "Dee goes through on a walkover"), "Ratings", "")
	w.AwaitText(neither, "Both are out")
	wantField(t, w.wantChampion(bracket, "Dee"), "Final", "Dee · walkover")
	wantField(t, w.dee.Run("/rps stats").Message, "Rating", rating)
}

func TestANoShowAfterAFinishedRoundIsARatedLoss(t *testing.T) {
	w := newWorld(t)
	bracket := w.bracketOf("", w.ben, w.cy)
	bout := w.takeRound(w.boutOf(w.ben), w.ben, w.cy)
	w.cy.Press(bout, "Rock")
	w.runOutClocks()
	wantText(t, w.AwaitText(bout, "Ben ran out of time"), "Winner: Cy", "Cy 1016 (+16)")
	w.wantChampion(bracket, "Cy")
}

func TestIfBothStopPickingTheLeaderAdvances(t *testing.T) {
	w := newWorld(t)
	bracket := w.bracketOf("", w.ben, w.cy)
	w.takeRound(w.boutOf(w.ben), w.cy, w.ben)
	w.runOutClocks()
	w.wantChampion(bracket, "Cy")
}

func TestATournamentThatNobodyPlaysEndsByItself(t *testing.T) {
	w := stoppedWorld(t, discordsim.Options{})
	w.turnTime = 50 * time.Millisecond
	w.start()
	bracket := w.bracketOf("", w.entrants(6, entrantName)...)
	w.AwaitText(bracket, "Nobody was left")
	// The two with a bye get walkovers as far as the final, and miss that.
	wantText(t, w.wantChampion(bracket, ""), "Final: ~~")
}

func TestAPlayersClockStartsWhenTheirCardIsPosted(t *testing.T) {
	w := stoppedWorld(t, discordsim.Options{})
	w.turnTime = time.Second
	w.start()
	w.FailNext(1, discordsim.PostInChannel, discordsim.Fault{Delay: 2 * w.turnTime})
	w.bracketOf("", w.ben, w.cy)
	bout := w.AwaitMessage(w.Channel, func(m discordsim.Message) bool { return strings.Contains(m.String(), "Both are out") })
	if bout.Edited == nil || bout.Edited.Sub(bout.Posted) < w.turnTime-time.Millisecond {
		t.Errorf("posted at %v and over at %v", bout.Posted, bout.Edited)
	}
}

func TestSixtyFourTroublesomeNamesFitTheBracket(t *testing.T) {
	w := newWorld(t)
	players := w.entrants(64, troublesomeName)
	lobby := w.lobbyOf("first_to:1", players...)
	wantText(t, lobby, "64 of 64")
	wantPrivate(t, w.ben.Press(lobby, "Join"), "full", "64")
	bracket := w.ann.Press(lobby, "Start").Message
	w.playBracket(63, players)

	bracket = w.AwaitText(bracket, "Champion")
	if n := strings.Count(bracket.String(), "** 1–0 "); n != 63 || len(w.boutCards()) != 63 {
		t.Errorf("%d results for %d cards, want 63 of each:\n%s", n, len(w.boutCards()), bracket)
	}
	// A phone shows about 40 characters on a line.
	unseen := regexp.MustCompile(`\\(.)|\*\*|[\x{200b}\x{2068}\x{2069}]`)
	for _, field := range bracket.Embed().Fields[1:] {
		for line := range strings.Lines(field.Value) {
			if shown := []rune(unseen.ReplaceAllString(line, "$1")); len(shown) > 48 {
				t.Errorf("a line of %d characters: %s", len(shown), line)
			}
		}
	}
	markup := regexp.MustCompile("@everyone|<@&|<#|<t:0|https://|```|\\|\\||\u202e|:fire:")
	for _, m := range append(w.boutCards(), lobby, bracket) {
		if found := markup.FindString(m.String()); found != "" {
			t.Fatalf("a name brought %q into:\n%s", found, m)
		}
	}
	wantField(t, players[0].Run("/rps stats").Message, "Titles", "🏆 1 tournament")
}

func TestTheBracketKeepsUpdatingAfterItsTokenHasExpired(t *testing.T) {
	w := newWorld(t)
	players := []simtest.Player{w.ben, w.cy, w.dee}
	bracket := w.bracketOf("first_to:1", players...)
	w.boutCardsPosted(1)
	w.ExpireTokens()
	w.playBracket(1, players)
	w.AwaitText(bracket, "1–0")
	w.ExpireTokens()
	w.playBracket(1, players)
	w.wantChampion(bracket, "Ben")
}

func (w *world) boutCardsPosted(n int) []discordsim.Message {
	w.t.Helper()
	w.Await("the matches to be posted", func() bool { return len(w.boutCards()) >= n })
	return w.boutCards()
}

func TestATournamentStaysWithinTheChannelsLimits(t *testing.T) {
	w := stoppedWorld(t, discordsim.Options{ChannelRate: 5})
	w.start()
	players := w.entrants(12, entrantName)
	bracket := w.bracketOf("first_to:1", players...)
	w.ExpireTokens()
	began := time.Now()
	w.playBracket(11, players)
	w.wantChampion(bracket, "Player 0")

	if edits, took := w.Count(discordsim.EditInChannel), time.Since(began); edits > 1+int(took/time.Second) {
		t.Errorf("%d edits in %v", edits, took)
	}
	for _, call := range w.Calls() {
		if call.Status == http.StatusTooManyRequests {
			t.Errorf("%s was over the limit", call.Route)
		}
	}
}

func TestAMatchIsPostedOnceThoughDiscordsAnswerIsLost(t *testing.T) {
	w := newWorld(t)
	w.FailNext(2, discordsim.PostInChannel, discordsim.Fault{Status: http.StatusBadGateway, Apply: true})
	w.bracketOf("", w.ben, w.cy)
	w.Await("the third attempt", func() bool { return w.Count(discordsim.PostInChannel) >= 3 })
	w.start()
	if cards := w.boutCards(); len(cards) != 1 {
		t.Errorf("want one card, got %v", cards)
	}
}

func TestCancellingReachesAMatchCardThatWasOnItsWay(t *testing.T) {
	w := newWorld(t)
	cancelled := make(chan struct{})
	release := sync.OnceFunc(func() { close(cancelled) })
	defer release()
	w.Intercept(func(c discordsim.Call) discordsim.Fault {
		if c.Route == discordsim.PostInChannel {
			<-cancelled
		}
		return discordsim.Fault{}
	})
	bracket := w.bracketOf("", w.ben, w.cy)
	w.Await("the card to be on its way", func() bool { return w.Count(discordsim.PostInChannel) > 0 })
	w.ann.Press(bracket, "Cancel")
	release()
	w.AwaitText(w.boutCardsPosted(1)[0], "called off")
}

func TestATournamentOutlivesItsDeletedCards(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	bracket := w.bracketOf("first_to:1", w.ben, w.cy, w.dee)
	w.DeleteMessage(bracket.ID)
	w.DeleteMessage(w.boutOf(w.cy).ID)
	wantPrivate(t, w.cy.Run("/rps pick move:rock"), "Rock")
	wantPrivate(t, w.dee.Run("/rps pick move:paper"), "Paper")
	w.takeRound(w.boutOf(w.dee), w.dee, w.ben)
	wantField(t, w.dee.Run("/rps stats").Message, "Titles", "🏆 1 tournament")
	wantText(t, w.ben.Run("/rps tournament").Message, "[Join]")
}

func TestADeletedLobbyDoesNotBlockItsChannel(t *testing.T) {
	w := newWorld(t)
	w.DeleteMessage(w.ben.Run("/rps tournament").Message.ID)
	w.ben.Press(w.ben.Run("/rps tournament").Message, "Cancel that tournament")
	wantText(t, w.ben.Run("/rps tournament").Message, "[Join]")
}

func TestATournamentThatCanNoLongerPostEndsAndSaysWhy(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	eve := w.NewPlayer("Eve")
	bracket := w.bracketOf("first_to:1", w.ann, w.ben, eve, w.cy, w.dee)
	running, first := eve.Press(w.boutOf(eve), "Rock").Message, w.boutOf(w.cy)
	w.Channel.Deny(discordsim.SendMessages)
	w.takeRound(first, w.cy, w.dee)

	wantLobbyButtons(t, w.AwaitText(bracket, "Send Messages"))
	if posts := w.Count(discordsim.PostInChannel); posts != 3 {
		t.Errorf("%d posts, want two and the refused one", posts)
	}
	wantPrivate(t, w.cy.Run("/rps pick move:rock"), "no game")
	// Eve must not be left waiting at a card whose clock seems to run.
	w.AwaitText(running, "called off")
}

func TestATournamentInADeletedChannelEnds(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	w.bracketOf("", w.ben, w.cy, w.dee)
	w.cy.Press(w.boutOf(w.cy), "Rock")
	w.Channel.Delete()
	w.runOutClocks()
	w.awaitRows(`SELECT count(*) FROM tournaments WHERE ended_at IS NULL OR due IS NOT NULL`, 0)
	w.awaitRows(`SELECT count(*) FROM matches WHERE ended_at IS NULL`, 0)
}

func TestATournamentMatchNamesItsStageAndTheRoundShown(t *testing.T) {
	w := newWorld(t)
	w.bracketOf("", w.ben, w.cy)
	wantText(t, w.takeRound(w.boutOf(w.ben), w.ben, w.cy), "Tournament, final", "Last round")
}

func TestQuittingATournamentMatchSendsTheOtherThrough(t *testing.T) {
	w := newWorld(t)
	bracket := w.bracketOf("", w.ben, w.cy)
	bout := w.ben.Press(w.boutOf(w.ben), "Rock").Message
	wantPrivate(t, w.ben.Run("/rps quit"), "Cy goes through")
	w.AwaitText(bout, "walkover")
	w.wantChampion(bracket, "Cy")
}

func TestForgettingInTheLobbyFreesThePlace(t *testing.T) {
	w := newWorld(t)
	lobby := w.lobbyOf("first_to:1", w.ben, w.cy, w.dee)
	w.ben.Press(w.ben.Run("/rps forget").Message, "Confirm")
	wantField(t, w.AwaitText(lobby, "2 of 64"), "Players · 2 of 64", "Cy\nDee")
	w.ann.Press(lobby, "Start")
	w.takeRound(w.boutOf(w.cy), w.cy, w.dee)
	w.wantChampion(lobby, "Cy")
	w.wantNoTraceOf(w.ben.User)
}

func TestForgettingInMidTournamentForfeitsAndLeavesNoTrace(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	bracket := w.bracketOf("", w.ann, w.ben, w.cy, w.dee)
	semi := w.boutOf(w.dee)
	w.takeRound(semi, w.dee, w.ann)
	w.takeRound(semi, w.dee, w.ann)
	semi = w.takeRound(w.boutOf(w.ben), w.ben, w.cy)

	// Dee is waiting for the final, and Ben is in a match.
	w.dee.Press(w.dee.Run("/rps forget").Message, "Confirm")
	w.AwaitText(bracket, "Former player · waiting")
	w.ben.Press(w.ben.Run("/rps forget").Message, "Confirm")
	wantField(t, w.AwaitText(semi, "Former player quit"), "Winner", "Cy")

	w.wantChampion(bracket, "Cy")
	w.Await("the names to leave the bracket", func() bool {
		return !regexp.MustCompile("Ben|Dee").MatchString(w.Current(bracket).String())
	})
	w.wantNoTraceOf(w.ben.User)
	w.wantNoTraceOf(w.dee.User)
}

func TestSomeoneForgottenDoesNotBecomeChampion(t *testing.T) {
	w := newWorld(t)
	w.seedInOrder()
	bracket := w.bracketOf("", w.ben, w.cy, w.dee)
	w.boutOf(w.cy)
	w.ben.Press(w.ben.Run("/rps forget").Message, "Confirm")
	w.runOutClocks()
	wantText(t, w.wantChampion(bracket, ""), "Nobody was left")
}
