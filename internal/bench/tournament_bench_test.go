package bench

import (
	"context"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/discordsim"
)

// BenchmarkTournament plays the largest tournament, in which nobody stops to
// think. An operation runs from the lobby to the champion, and is mostly
// waiting for the bot's clock; the percentiles are of single presses.
func BenchmarkTournament(b *testing.B) {
	sim := startSim(b)
	file, large := seed(b, sim, 0, 0)
	eachEngine(b, file, func(b *testing.B, database string) {
		w := newWorld(b, sim, large, database)
		calls := sim.Count()
		for b.Loop() {
			w.channel = large.NewChannel("cup")
			w.tournament(large.members[:engine.MaxEntrants])
		}
		report(b, w.waits)
		b.ReportMetric(float64(b.Elapsed())/float64(b.N), "ns/op")
		b.ReportMetric(float64(sim.Count()-calls)/float64(b.N), "calls/op")
		b.ReportMetric(float64(len(w.waits))/float64(b.N), "interactions/op")
	})
}

func (w *world) tournament(entrants []*discordsim.User) {
	byID := map[string]*discordsim.User{}
	lobby := w.run(w.heavy, "/rps tournament")
	for _, u := range entrants {
		byID[u.ID] = u
		w.press(u, lobby, "Join")
	}
	w.press(w.heavy, lobby, "Start")

	ctx, cancel := context.WithTimeout(w.tb.Context(), 10*time.Minute)
	defer cancel()
	// Each bout is over before the channel is looked at again.
	check(w.tb, w.sim.Wait(ctx, func() bool {
		for _, card := range w.channel.Messages() {
			pair := card.Pinged
			for playable(card) {
				card = w.press(byID[pair[1].ID], w.press(byID[pair[0].ID], card, "Paper"), "Rock")
			}
		}
		bracket, _ := w.sim.Message(lobby.ID)
		return bracket.Field("Champion") != ""
	}))
}
