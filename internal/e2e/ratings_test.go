package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

func TestRatingsFollowEloForThreeMatchesADay(t *testing.T) {
	w := newWorld(t)
	// Worked by hand: 32 × (result − 1 / (1 + 10^(gap/400))).
	for _, c := range []struct{ result, record, ratings string }{
		{"W", "Ann 1 – 0 Ben · 0 drawn", "Ann 1016 (+16)\nBen 984 (-16)"},
		{"W", "Ann 2 – 0 Ben · 0 drawn", "Ann 1031 (+15)\nBen 969 (-15)"},
		{"T", "Ann 2 – 0 Ben · 1 drawn", "Ann 1028 (-3)\nBen 972 (+3)"},
		{"L", "Ann 2 – 1 Ben · 1 drawn", ""},
	} {
		card := duelMatch(w.ann, w.ben, c.result)
		wantField(t, card, "Head to head", c.record)
		wantField(t, card, "Ratings", c.ratings)
	}

	// Neither changing sides nor changing channel gets round the limit.
	other := w.Server.NewChannel("other")
	card := duelMatch(w.ben.In(other), w.ann.In(other), "W")
	wantField(t, card, "Head to head", "Ben 2 – 2 Ann · 1 drawn")
	wantField(t, card, "Ratings", "")
	wantText(t, card, "Unrated")
	wantField(t, duelMatch(w.cy, w.ann, "W"), "Ratings", "Cy 1017 (+17)\nAnn 1011 (-17)")
}

func TestRatingsCountForfeitsButNotHouseRulesOrSoloGames(t *testing.T) {
	w := newWorld(t)
	w.soloMatch(w.dee, "W")
	w.ann.Submit(w.ann.Run("/rps-admin variant add").Modal, map[string]string{
		"Name": "House", "Moves": "Rock\nPaper\nScissors", "Rules": "Rock beats Scissors\nPaper beats Rock\nScissors beats Paper",
	})
	house := duelRounds(w.cy, w.dee, challengeCard(w.cy, w.dee, "variant:House rounds:1"), "W")
	wantField(t, house, "Winner", "Cy")
	wantField(t, house, "Ratings", "")

	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "variant:mug"), "W")
	w.ann.Run("/rps quit")
	wantField(t, w.AwaitText(card, "Winner"), "Ratings", "Ann 984 (-16)\nBen 1016 (+16)")
	board := w.ann.Run("/rps leaderboard")
	wantForAll(t, board, "1. Ben 1016\n2. Ann 984")
	wantNoneOf(t, board.Message, "Cy", "Dee")
}

func TestRatingsOfMatchesThatEndTogetherAddUp(t *testing.T) {
	w := newWorld(t)
	var presses []*discordsim.Interaction
	var cards []discordsim.Message
	for range 6 {
		ann := w.ann.In(w.Server.NewChannel("games"))
		cards = append(cards, ann.Press(challengeCard(ann, w.ben, "rounds:1"), "Paper").Message)
	}
	for _, card := range cards {
		presses = append(presses, w.Sent(w.ben.User.Press(card, "Rock")))
	}
	for _, press := range presses {
		wantField(t, w.Answer(press).Message, "Winner", "Ann")
	}
	wantText(t, w.ann.Run("/rps leaderboard").Message, "1. Ann 1044\n2. Ben 956")
	wantText(t, w.ann.Run("/rps stats").Message, "6 won · 0 lost · 0 drawn\nWinning streak 6")
}

func TestLeaderboardPagesAndOwnPlace(t *testing.T) {
	w := newWorld(t)
	wantForAll(t, w.ann.Run("/rps leaderboard"), "No rated duels")
	for i := range 5 {
		duelMatch(w.NewPlayer(fmt.Sprint("Winner", i)), w.NewPlayer(fmt.Sprint("Loser", i)), "W")
	}
	wantButtonRows(t, w.ann.Run("/rps leaderboard").Message)
	duelMatch(w.ann, w.ben, "WLW")
	duelMatch(w.ann, w.ben, "W")
	w.Server.Kick(w.ann.User)

	first := w.ben.Run("/rps leaderboard").Message
	wantText(t, first, "1. Ann 1031\n")
	wantField(t, first, "Your place", "12. Ben 969")
	if lines := strings.Split(first.Embed().Description, "\n"); len(lines) != 10 {
		t.Errorf("the first page has %d lines, want 10", len(lines))
	}
	wantPrivate(t, w.cy.Press(first, "Next"), "12. Ben 969", "Cy isn't on it")
	second := w.ben.Press(first, "Next").Message
	wantText(t, second, "11. Loser4 984\n12. Ben 969")
	if next, _ := second.Button("Next"); second.ID != first.ID || !next.Disabled {
		t.Errorf("want the same message, with Next disabled:\n%s", second)
	}
	if back := w.ben.Press(second, "Previous").Message; back.String() != first.String() {
		t.Errorf("Previous led to:\n%s", back)
	}
	wantText(t, w.ben.Press(w.ben.Run("/rps leaderboard period:month").Message, "Next").Message, "12. Ben -31")
}

func TestLeaderboardOfTheMonthRanksGains(t *testing.T) {
	w := newWorld(t)
	duelMatch(w.ann, w.ben, "W")
	duelMatch(w.ann, w.ben, "W")
	w.rewriteStored(`UPDATE ratings SET month = '2020-01'`)
	duelMatch(w.ben, w.cy, "W")

	month := w.dee.Run("/rps leaderboard period:month").Message
	wantText(t, month, "1. Ben +17\n2. Cy -17")
	wantNoneOf(t, month, "Ann")
	wantText(t, w.dee.Run("/rps leaderboard period:all").Message, "1. Ann 1031\n2. Ben 986\n3. Cy 983")
}

func TestStatsOfAPlayer(t *testing.T) {
	w := newWorld(t)
	empty := w.ann.Run("/rps stats").Message
	wantText(t, empty, "Ann", "/rps start")
	if len(empty.Attachments) > 0 {
		t.Error("a newcomer has a chart")
	}

	duelMatch(w.ann, w.ben, "WWW")
	duelMatch(w.ann, w.ben, "W")
	duelMatch(w.ann, w.cy, "L")
	duelMatch(w.ann, w.ben, "W")
	w.soloMatch(w.ann, "T")
	w.soloMatch(w.ann, "L")
	stats := w.dee.Run("/rps stats player:@Ann").Message
	wantField(t, stats, "Against people", "3 won · 1 lost · 0 drawn\nWinning streak 1 · best 2")
	wantText(t, stats, "Against the computer: 0 won · 1 lost · 1 drawn", "Favourite move: Paper")
	wantField(t, stats, "Chief rival", "3 won · 0 lost · 0 drawn against Ben")
	if len(stats.Attachments) != 1 || stats.Embed().Image.URL != stats.Attachments[0].URL {
		t.Fatalf("want one chart, shown in the embed; got %d files", len(stats.Attachments))
	}
	if _, err := png.Decode(bytes.NewReader(stats.Attachments[0].Data)); err != nil {
		t.Error(err)
	}

	w.ann.Press(challengeCard(w.ann, w.ben, ""), "Paper")
	pending := w.ben.Run("/rps stats player:@Ann").Message
	if pending.String() != stats.String() || !bytes.Equal(pending.Attachments[0].Data, stats.Attachments[0].Data) {
		t.Errorf("a pending pick changed the stats:\n%s", pending)
	}
}

func TestNothingFromOneServerShowsInAnother(t *testing.T) {
	w := newWorld(t)
	w.Server.SetNick(w.ann.User, "Secret")
	for range 3 {
		duelMatch(w.ann, w.ben, "W")
	}
	channel := w.NewServer("Elsewhere").NewChannel("general")
	ann, ben := w.ann.In(channel), w.ben.In(channel)
	for _, command := range []string{"/rps stats", "/rps stats player:@Ann", "/rps leaderboard", "/rps leaderboard period:month", "/rps score"} {
		wantNoneOf(t, ben.Run(command).Message, "Secret", "3 won", "3 lost", "956", "44")
	}
	card := duelMatch(ann, ben, "L")
	wantField(t, card, "Head to head", "Ann 0 – 1 Ben · 0 drawn")
	wantField(t, card, "Ratings", "Ann 984 (-16)\nBen 1016 (+16)")
	wantText(t, w.ben.Run("/rps leaderboard").Message, "1. Secret 1044")
}

func TestResetClearsOneMemberOrTheServer(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.NewServer("Elsewhere").NewChannel("general")
	duelMatch(w.ben.In(elsewhere), w.cy.In(elsewhere), "W")
	duelMatch(w.ben, w.cy, "W")

	question := w.ann.Run("/rps-admin reset player:@Ben")
	wantPrivate(t, question, "Ben")
	w.ann.Press(question.Message, "Cancel")
	wantText(t, w.ann.Run("/rps leaderboard").Message, "Ben 1016")

	w.ann.Press(w.ann.Run("/rps-admin reset player:@Ben").Message, "Confirm")
	for command, kept := range map[string]string{"/rps leaderboard": "1. Cy 984", "/rps score": "Cy 0 won · 1 lost", "/rps stats": "1 lost"} {
		m := w.cy.Run(command).Message
		wantText(t, m, kept)
		wantNoneOf(t, m, "Ben")
	}
	wantNoneOf(t, w.ben.Run("/rps stats").Message, "won")

	w.ann.Press(w.ann.Run("/rps-admin reset").Message, "Confirm")
	for _, command := range []string{"/rps leaderboard", "/rps leaderboard period:month", "/rps score", "/rps stats"} {
		wantNoneOf(t, w.cy.Run(command).Message, "984", "-16", "1 lost")
	}
	card := duelMatch(w.ben, w.cy, "W")
	wantField(t, card, "Head to head", "Ben 1 – 0 Cy · 0 drawn")
	wantField(t, card, "Ratings", "Ben 1016 (+16)\nCy 984 (-16)")
	wantText(t, w.ben.In(elsewhere).Run("/rps leaderboard").Message, "1. Ben 1016\n2. Cy 984")
}

func TestResetTakesManageServer(t *testing.T) {
	w := newWorld(t)
	duelMatch(w.ann, w.ben, "W")
	if _, err := w.ben.User.Run(w.Channel, "/rps-admin reset"); err == nil {
		t.Error("Discord offers /rps-admin to every member")
	}
	w.Server.OpenCommands()
	wantPrivate(t, w.ben.Run("/rps-admin reset"), "Manage Server")

	question := w.ann.Run("/rps-admin reset").Message
	w.Server.SetAdmin(w.ann.User, false)
	wantPrivate(t, w.ann.Press(question, "Confirm"), "Manage Server")
	wantText(t, w.ann.Run("/rps leaderboard").Message, "Ann 1016")
}

func TestOnlyARemovedServerLosesItsData(t *testing.T) {
	w := newWorld(t)
	channels := map[string]*discordsim.Channel{}
	for _, name := range []string{"removed", "removed while off", "rejoined", "outage"} {
		channel := w.NewServer(name).NewChannel("general")
		channels[name] = channel
		duelMatch(w.ann.In(channel), w.ben.In(channel), "W")
		alwaysRock(w.ann.In(channel), "classic", 1)
	}
	awaitLeft := func(name string, left bool) {
		t.Helper()
		w.awaitStored(`SELECT count(*) = 1 FROM servers WHERE id = $1 AND (left_at IS NOT NULL) = $2`, channels[name].Server.ID, left)
	}
	channels["outage"].Server.SetUnavailable(true)
	for _, name := range []string{"removed", "rejoined"} {
		channels[name].Server.RemoveBot()
		awaitLeft(name, true)
	}
	channels["rejoined"].Server.AddBot()
	awaitLeft("rejoined", false)
	w.stop()
	channels["removed while off"].Server.RemoveBot()
	w.start()
	awaitLeft("removed while off", true)

	w.stop()
	w.rewriteStored(`UPDATE servers SET left_at = left_at - $1`, (30 * 24 * time.Hour).Milliseconds())
	w.start()
	w.awaitStored(`SELECT count(*) = 0 FROM servers WHERE left_at IS NOT NULL`)
	for _, name := range []string{"removed", "removed while off"} {
		if found := w.columnsHolding(channels[name].Server.ID, channels[name].ID); found != nil {
			t.Errorf("the server %q is still in %v", name, found)
		}
	}
	channels["outage"].Server.SetUnavailable(false)
	for _, name := range []string{"rejoined", "outage"} {
		wantText(t, w.ann.In(channels[name]).Run("/rps leaderboard").Message, "1. Ann 1016")
	}
}
