package bot_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"rpsbot/bot"
	"rpsbot/commands"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
	"rpsbot/internal/games"
	"rpsbot/internal/store/storetest"
)

func TestADuelThroughTheRealCommandsTakesThreeCalls(t *testing.T) {
	sim, db := simtest.Start(t, discordsim.Options{}), storetest.Open(t)
	ann, ben := sim.NewPlayer("Ann"), sim.NewPlayer("Ben")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	done := make(chan error, 1)
	go func() {
		options := bot.Options{Token: sim.Token, APIURL: sim.APIURL, Log: slog.New(slog.DiscardHandler)}
		done <- bot.Run(ctx, options, commands.New(games.New(db, time.Minute), commands.Links{}), db)
	}()
	sim.AwaitReady()

	before := sim.Count()
	card := ann.Run("/rps start opponent:@Ben rounds:1").Message
	ann.Press(card, "Rock")
	if winner := ben.Press(card, "Paper").Message.Field("Winner"); winner != "Ben" {
		t.Errorf("the winner is %q", winner)
	}
	stop()
	if err, calls := <-done, sim.Count()-before; err != nil || calls != 3 {
		t.Errorf("%d calls, error %v", calls, err)
	}
}
