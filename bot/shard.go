package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"rpsbot/commands"
)

const (
	stableAfter = 10 * time.Second // a link that lasts this long resets the back-off
	maxResumes  = 5                // failed in a row, before starting afresh
)

// fatalCloses are the close codes that Discord says never to retry.
var fatalCloses = map[int]error{
	4004: errToken,
	4010: errors.New("the shard is invalid: check SHARD_COUNT and SHARD_IDS, or unset both"),
	4011: errors.New("the bot needs more shards: raise SHARD_COUNT, or unset it and start again to follow Discord's advice"),
	4012: errors.New("this version of the gateway is no longer served: upgrade rpsbot"),
	4013: errors.New("the intents are invalid: upgrade rpsbot"),
	4014: errors.New("an intent is not allowed, though rpsbot asks for no privileged one: check the Bot page at " + portal + ", and upgrade rpsbot"),
}

// shard keeps one of the bot's gateway connections up.
type shard struct {
	*bot
	commands.Shard
	gatewayURL string
	bucket     int           // shards in one bucket take turns to identify
	identifies *rate.Limiter // its part of the daily budget
	pulse      pulse
}

func (b *bot) planShards(gateway discordgo.GatewayBotResponse) ([]*shard, error) {
	count := cmp.Or(b.ShardCount, gateway.Shards, 1)
	if len(b.ShardIDs) > 0 && slices.Max(b.ShardIDs) >= count {
		return nil, fmt.Errorf("SHARD_IDS names shard %d, but the last of %d is %d: correct it, or set SHARD_COUNT", slices.Max(b.ShardIDs), count, count-1)
	}
	var shards []*shard
	for id := range count {
		if len(b.ShardIDs) == 0 || slices.Contains(b.ShardIDs, id) {
			shards = append(shards, &shard{
				bot:        b,
				Shard:      commands.Shard{ID: id, Count: count},
				gatewayURL: gateway.URL,
				bucket:     id % max(1, gateway.SessionStartLimit.MaxConcurrency),
				identifies: identifyAllowance(gateway.SessionStartLimit, count),
			})
		}
	}
	return shards, nil
}

// run identifies at turn, and from then on comes back from whatever it can.
func (s *shard) run(ctx context.Context, turn time.Time) error {
	if wait := time.Until(turn); wait > time.Second {
		s.Log.Info("waiting for a turn to connect, as Discord asks", "shard", s.ID, "wait", wait.Round(time.Second))
	}
	if err := sleep(ctx, time.Until(turn)); err != nil {
		return err
	}
	session := s.newSession()
	for failures, failedResumes := 0, 0; ; {
		uptime, err := session.connect(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		code := closeCode(err)
		if cause := fatalCloses[code]; cause != nil {
			return fmt.Errorf("gateway closed with code %d: %w", code, cause)
		}

		failures, failedResumes = failures+1, failedResumes+1
		if uptime > 0 {
			failedResumes = 0
		}
		if uptime > stableAfter {
			failures = 1
		}
		resume := session.resumeAt() != "" && failedResumes < maxResumes &&
			!errors.Is(err, errSessionOver) && code != 4007 && code != 4009
		wait := backoff(s.limits.reconnect, failures)
		s.monitor.reconnects.Inc()
		s.Log.Warn("gateway lost", "shard", s.ID, "error", err, "resume", resume, "retry_in", wait)

		retry := time.Now().Add(wait)
		if resume {
			_ = session.discord.Close() // takes a second, which counts toward the wait
		}
		if err := sleep(ctx, time.Until(retry)); err != nil {
			return err
		}
		if !resume {
			// A session that Discord never greeted sent no identify.
			if err := s.awaitIdentify(ctx, s.pulse.heardSince(session.begun)); err != nil {
				return err
			}
			session, failedResumes = s.newSession(), 0
		}
	}
}

// connect carries the session over one link until that ends. It returns how
// long the shard was up.
func (s *session) connect(ctx context.Context) (time.Duration, error) {
	select {
	case <-s.ready: // from the last link's final moment
	default:
	}
	ended := make(chan error, 1)
	go func() {
		ended <- link(ctx, s.discord, cmp.Or(s.resumeAt(), s.gatewayURL), s.limits.handshake, &s.pulse)
	}()
	select {
	case err := <-ended:
		return 0, err
	case <-s.ready:
	}

	since := time.Now()
	s.handlers.Listening(s.Shard, true)
	s.monitor.connected.Add(1)
	s.Log.Info("connected", "shard", s.ID, "shards", s.Count)
	err := <-ended
	s.monitor.connected.Add(-1)
	s.handlers.Listening(s.Shard, false)
	return max(time.Since(since), 1), err
}

func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}
