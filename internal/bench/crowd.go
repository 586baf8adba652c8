package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"rpsbot/internal/discordsim"
)

// patience is how long a player waits for what a deferral has promised.
const patience = 30 * time.Second

var moves = []string{"Rock", "Paper", "Scissors"}

// Workload is Players who play the computer in matches of Rounds, spread over
// Channels. Each presses as soon as the last press is answered, until they
// have made Presses between them.
type Workload struct{ Players, Presses, Rounds, Channels int }

// Tally is what came of the presses. If a match cannot be started, the press
// that needed it shares that fate.
type Tally struct {
	// Answered presses updated their card. Those TurnedAway got another answer.
	Answered, Unanswered, TurnedAway int
	// Deferred counts those of any kind that first got only a promise.
	Deferred int
	// Matches is how many were started.
	Matches int
	// Waits has the time to each press's answer, or to giving up on it.
	Waits Durations
}

// Presses returns the number of presses made.
func (t Tally) Presses() int { return len(t.Waits) }

// Durations are timings of one thing.
type Durations []time.Duration

// Percentile returns the time that p in a hundred took at most. d is not empty.
func (d Durations) Percentile(p float64) time.Duration {
	return slices.Sorted(slices.Values(d))[int(math.Ceil(p*float64(len(d))/100))-1]
}

// crowd is a Workload's players in a Sim.
type crowd struct {
	Workload
	users    []*discordsim.User
	channels []*discordsim.Channel

	mu    sync.Mutex
	tally Tally
}

func (w Workload) gather(sim *discordsim.Sim) *crowd {
	c, server := &crowd{Workload: w}, sim.NewServer("Load")
	for i := range w.Channels {
		c.channels = append(c.channels, server.NewChannel(fmt.Sprint("games-", i)))
	}
	for i := range w.Players {
		c.users = append(c.users, sim.NewUser(fmt.Sprint("Player ", i)))
	}
	return c
}

// play returns when every press is made or ctx ends. Presses that are then
// in flight are not counted.
func (c *crowd) play(ctx context.Context) error {
	players, ctx := errgroup.WithContext(ctx)
	for i := range c.users {
		players.Go(func() error { return c.playAs(ctx, i) })
	}
	return players.Wait()
}

func (c *crowd) pressed() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tally.Presses()
}

func (c *crowd) playAs(ctx context.Context, player int) error {
	user, channel := c.users[player], c.channels[player%len(c.channels)]
	start := fmt.Sprint("/rps start rounds:", c.Rounds)
	rng := rand.New(rand.NewPCG(uint64(player), 0)) // every bot meets the same moves
	var card discordsim.Message
	for press := player; press < c.Presses; press += c.Players {
		move := moves[rng.IntN(len(moves))]
		if !playable(card) {
			r, err := ask(ctx, func() (*discordsim.Interaction, error) { return user.Run(channel, start) })
			if err != nil {
				return err
			}
			if card = r.Message; !playable(card) {
				c.count(r, false)
				continue
			}
			c.mu.Lock()
			c.tally.Matches++
			c.mu.Unlock()
		}
		r, err := ask(ctx, func() (*discordsim.Interaction, error) { return user.Press(card, move) })
		if err != nil {
			return err
		}
		updated := r.Message.ID == card.ID
		c.count(r, updated)
		// After no answer there is no card, so the player starts afresh.
		if updated || r.unanswered {
			card = r.Message
		}
	}
	return nil
}

func playable(card discordsim.Message) bool {
	_, ok := card.Button(moves[0])
	return ok
}

func (c *crowd) count(r reply, updated bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case r.unanswered:
		c.tally.Unanswered++
	case updated:
		c.tally.Answered++
	default:
		c.tally.TurnedAway++
	}
	if r.Deferred() {
		c.tally.Deferred++
	}
	c.tally.Waits = append(c.tally.Waits, r.Took)
}

// reply is an Answer whose Took runs past any deferral.
type reply struct {
	discordsim.Answer
	unanswered bool
}

// ask sends an interaction and waits for its answer.
func ask(ctx context.Context, send func() (*discordsim.Interaction, error)) (r reply, err error) {
	sent := time.Now()
	interaction, err := send()
	if err != nil {
		return r, err
	}
	r.Answer, err = interaction.Acknowledged(ctx)
	if r.Deferred() {
		waiting, cancel := context.WithTimeoutCause(ctx, patience, discordsim.ErrUnanswered)
		defer cancel()
		var final discordsim.Answer
		final, err = interaction.Wait(waiting)
		r.Message = final.Message
	}
	if r.unanswered = errors.Is(err, discordsim.ErrUnanswered); r.unanswered || r.Deferred() {
		r.Took = time.Since(sent)
	}
	if r.unanswered {
		return r, nil
	}
	return r, err
}
