package e2e

import (
	"strings"
	"testing"

	"rpsbot/internal/discordsim"
)

func TestFriendsDuelInTheirOwnDM(t *testing.T) {
	w := newWorld(t)
	dm := w.NewFriendsDM(w.ann.User, w.ben.User)
	ann, ben := w.ann.In(dm), w.ben.In(dm)
	card := duelRounds(ann, ben, challengeCard(ann, ben, "rounds:2"), "W")
	wantText(t, ben.Run("/rps score").Message, "https://discord.com/channels/@me/"+dm.ID+"/"+card.ID)
	wantPrivate(t, ann.Run("/rps pick move:paper"), "Paper")
	card = ben.Press(w.AwaitText(card, "Ann has picked"), "Rock").Message
	wantField(t, card, "Winner", "Ann")
	wantField(t, card, "Head to head", "Ann 1 – 0 Ben · 0 drawn")
	wantField(t, card, "Ratings", "")
	wantText(t, card, "Unrated")
	wantForAll(t, ben.Press(card, "Play again"), "Ben 0 – 0 Ann")

	// The records are the channel's.
	wantText(t, ann.Run("/rps stats").Message, "1 won · 0 lost · 0 drawn")
	wantPrivate(t, ann.Run("/rps leaderboard"), "servers")
	for _, elsewhere := range []*discordsim.Channel{w.Channel, w.NewBotDM(ann.User), w.NewFriendsDM(ann.User, w.cy.User)} {
		wantNoneOf(t, ann.In(elsewhere).Run("/rps stats").Message, "1 won")
	}

	w.stop()
	if calls := w.Count(discordsim.PostInChannel, discordsim.EditInChannel); calls > 0 {
		t.Errorf("the bot made %d calls to a channel that it is not in", calls)
	}
	if found := w.columnsHolding(discordsim.TokenPrefix); found != nil {
		t.Errorf("an interaction's token is stored in %s", strings.Join(found, ", "))
	}
}

func TestFriendsNextPressShowsWhatNoEditCould(t *testing.T) {
	w := newWorld(t)
	dm := w.NewFriendsDM(w.ann.User, w.ben.User)
	ann, ben := w.ann.In(dm), w.ben.In(dm)
	card := duelRounds(ann, ben, challengeCard(ann, ben, "rounds:5"), "T")

	w.ExpireTokens()
	wantPrivate(t, ann.Run("/rps pick move:paper"), "Paper")
	card = ben.Press(card, "Rock").Message
	wantField(t, card, "Score", "Ann 1 – 0 Ben · 1 tie")

	w.start()
	wantPrivate(t, ann.Run("/rps pick move:paper"), "Paper")
	wantPrivate(t, ben.Run("/rps pick move:rock"), "Rock")
	card = ben.Press(card, "Scissors").Message
	wantField(t, card, "Score", "Ann 2 – 0 Ben · 1 tie")
	wantNoneOf(t, card, "has picked")

	ann.Press(card, "Rock")
	w.runOutClocks()
	w.awaitStored(`SELECT count(*) = 0 FROM matches WHERE ended_at IS NULL`)
	wantForAll(t, ben.Press(card, "Rock"), "Ben ran out of time", "Winner: Ann")
}

func TestGuestInAServerKeepsRecordsByChannel(t *testing.T) {
	w := newWorld(t)
	server := w.NewUnjoinedServer("Elsewhere")
	channel := server.NewChannel("general")
	card := duelMatch(w.ann.In(channel), w.ben.In(channel), "W")
	wantField(t, card, "Winner", "Ann")
	wantField(t, card, "Ratings", "")
	wantText(t, w.ann.In(channel).Run("/rps stats").Message, "1 won")
	wantNoneOf(t, w.ann.In(server.NewChannel("other")).Run("/rps stats").Message, "1 won")
}

func TestGuestWithOnlyPrivateRepliesPlaysAlone(t *testing.T) {
	w := newWorld(t)
	channel := w.NewUnjoinedServer("Strict").NewChannel("general")
	ben, cy := w.ben.In(channel), w.cy.In(channel)
	over := duelMatch(ben, cy, "W")
	channel.Deny(discordsim.UseExternalApps)

	for _, command := range []string{"/rps start opponent:@Cy", "/rps start open:true", "/rps party"} {
		wantPrivate(t, ben.Run(command), "private", "Use External Apps")
	}
	wantPrivate(t, ben.Press(over, "Play again"), "Use External Apps")
	solo := w.soloMatch(ben, "W")
	wantField(t, solo, "Winner", "Ben")
	wantText(t, ben.Press(solo, "Play again").Message, "Round 1 of 1")
}
