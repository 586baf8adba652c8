package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

// Discord resets the token of a bot that uses up its daily identifies.
const (
	dailyIdentifies = 1000 // the least that a bot gets
	identifyBurst   = 10
)

// identifyAllowance spreads a quarter of the daily budget over the shards and the day.
func identifyAllowance(budget discordgo.SessionInformation, shards int) *rate.Limiter {
	quarter := max(budget.Total, dailyIdentifies) / 4
	return rate.NewLimiter(rate.Every(24*time.Hour/time.Duration(quarter)*time.Duration(shards)), identifyBurst)
}

// awaitIdentify returns when the shard may start another session. spent says
// whether the last one used up an identify.
func (s *shard) awaitIdentify(ctx context.Context, spent bool) error {
	if spent {
		if wait := s.identifies.Reserve().Delay(); wait > 0 {
			s.Log.Warn("sessions keep ending; saving identifies", "shard", s.ID, "retry_in", wait)
			_ = sleep(ctx, wait) // the next call notices a stop
		}
	}
	var gateway discordgo.GatewayBotResponse
	err := s.insist(ctx, func() (err error) {
		if gateway, err = s.rest.gateway(ctx); refused(err) {
			return errors.New(err.Error()) // the address worked at start-up, so this refusal may pass
		}
		return err
	})
	if err != nil {
		return err
	}
	s.gatewayURL = gateway.URL
	s.awaitBudget(ctx, gateway.SessionStartLimit)
	return sleep(ctx, time.Until(s.bookIdentify(ctx)))
}

// awaitBudget leaves the last tenth of the day's identifies unspent. Discord's
// count takes in other processes, and earlier runs of this one.
func (b *bot) awaitBudget(ctx context.Context, budget discordgo.SessionInformation) {
	if budget.Remaining < budget.Total/10 {
		wait := time.Duration(budget.ResetAfter) * time.Millisecond
		b.Log.Error("few of today's identifies are left, and Discord resets the token when they run out: waiting for tomorrow's",
			"remaining", budget.Remaining, "retry_in", wait)
		_ = sleep(ctx, wait) // the next wait notices a stop
	}
}

// bookIdentify returns the shard's turn to identify. Without the database it
// guesses, since a bot that is online can at least say what is wrong.
func (s *shard) bookIdentify(ctx context.Context) time.Time {
	gap := s.limits.identifyGap
	ctx, cancel := context.WithTimeout(ctx, s.limits.handshake)
	defer cancel()
	turn, err := s.db.ReserveIdentify(ctx, s.bucket, gap)
	if err != nil {
		if ctx.Err() != context.Canceled {
			s.Log.Warn("turn to identify not booked", "shard", s.ID, "error", err)
		}
		return time.Now().Add(gap * time.Duration(1+s.ID))
	}
	return turn
}
