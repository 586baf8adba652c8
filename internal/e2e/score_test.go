package e2e

import (
	"fmt"
	"strings"
	"testing"

	"rpsbot/internal/discordsim/simtest"
)

func TestScoreCountsThisChannelsMatches(t *testing.T) {
	w := newWorld(t)
	wantForAll(t, w.ann.Run("/rps score"), "Ann 0 won · 0 lost · 0 drawn", "/rps start")

	w.soloMatch(w.ann, "WWW")
	w.soloMatch(w.ann, "L")
	duelMatch(w.ann, w.ben, "WLW")
	duelMatch(w.ben, w.ann, "T")
	w.soloMatch(w.ann.In(w.Server.NewChannel("other")), "W")
	w.soloMatch(w.ann.In(w.Channel.NewThread("aside")), "W")
	wantForAll(t, w.cy.Run("/rps score"),
		"Ann 2 won · 1 lost · 1 drawn\nBen 0 won · 1 lost · 1 drawn\nCy 0 won · 0 lost · 0 drawn")
}

func TestScoreListsTheTenWithMostWinsAndTheCaller(t *testing.T) {
	w := newWorld(t)
	w.soloMatch(w.ann, "L")
	w.soloMatch(w.ben, "T")
	for i := range 10 {
		p := w.NewPlayer(fmt.Sprint("Winner", i))
		w.soloMatch(p, "W")
		if i == 9 {
			w.soloMatch(p, "W")
		}
	}
	score := w.ann.Run("/rps score").Message
	wantText(t, score, "Winner9 2 won · 0 lost · 0 drawn\nWinner0 1 won", "Ann 0 won · 1 lost · 0 drawn")
	wantNoneOf(t, score, "Ben")
	if lines := strings.Count(score.String(), " won · "); lines != 11 {
		t.Errorf("%d players are listed, want 11:\n%s", lines, score)
	}
}

func TestScoreBringsBackTheSoloCard(t *testing.T) {
	w := newWorld(t)
	old := w.soloRounds(w.ann, w.ann.Run("/rps start").Message, "W")
	wantForAll(t, w.ben.Run("/rps score"), "Ann 1 – 0 Computer")
	wantButtonRows(t, w.ben.Run("/rps score").Message)

	score := w.ann.Run("/rps score")
	wantForAll(t, score, "Round 2 of 3", "Ann 0 won · 0 lost · 0 drawn")
	card := w.soloRounds(w.ann, score.Message, "W")
	wantField(t, card, "Score", "Ann 2 – 0 Computer · 0 ties")
	wantField(t, w.ann.Press(old, "Rock").Message, "Score", "Ann 2 – 0 Computer · 0 ties")
	wantNoneOf(t, w.soloRounds(w.ann, card, "W"), "0 won")
}

func TestScoreLinksToASharedCardAndKeepsItsSecret(t *testing.T) {
	w := newWorld(t)
	card := duelRounds(w.ann, w.ben, challengeCard(w.ann, w.ben, "variant:mug"), "W")
	w.ann.Press(card, "Mug")
	score := w.ann.Run("/rps score")
	wantForAll(t, score, "Ann 1 – 0 Ben", "https://discord.com/channels/"+w.Server.ID+"/"+w.Channel.ID+"/"+card.ID)
	wantButtonRows(t, score.Message)
	wantNoneOf(t, score.Message, "☕")
}

func TestScoreSaysMoreOnlyWhenItLeavesAMatchOut(t *testing.T) {
	w := newWorld(t)
	var players []simtest.Player
	for i := range 11 {
		players = append(players, w.NewPlayer(fmt.Sprint("Player", i)))
		players[i].Run("/rps start")
	}
	for _, p := range append(players, w.ann) {
		score := p.Run("/rps score").Message
		complete := strings.Count(score.String(), " 0 – 0 Computer") == len(players)
		if complete == strings.Contains(score.String(), "and more") {
			t.Errorf("%d games are running, and %s is told:\n%s", len(players), p.Name, score)
		}
	}
}
