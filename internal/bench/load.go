package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rpsbot/internal/discordsim"
)

const (
	sampleGap = 20 * time.Millisecond
	// settleTime lets calls that follow an answer arrive, and be counted.
	settleTime = time.Second
)

// Load is a Workload with its bounds.
type Load struct {
	Workload
	// Limit cuts the presses short.
	Limit time.Duration
	// Deadline is the time allowed for a first response; by default Discord's.
	Deadline time.Duration
}

// Result is how a bot bore a Load. Its start-up is left out.
type Result struct {
	Tally
	Elapsed time.Duration
	// CPU includes starting the matches, but no child process or database server.
	CPU time.Duration
	// Calls are those to Discord, less the one that starts each match.
	Calls int
	// Resident memory. Halfway is zero if the Limit came first.
	Peak, Halfway, End MiB
	// Mistakes are the requests that Discord would have refused.
	Mistakes []string
}

// Measure starts b against a Sim of its own and puts it under load. It keeps
// progress told of the number of presses made.
func (l Load) Measure(ctx context.Context, b Bot, progress func(presses int)) (r Result, err error) {
	sim, err := discordsim.Start(discordsim.Options{Deadline: l.Deadline})
	if err != nil {
		return r, err
	}
	defer sim.Close()
	players := l.gather(sim)
	bot, err := b.start(ctx, sim)
	if err != nil {
		return r, err
	}
	defer bot.stop()

	cpuBefore, err := cpu(bot.Process)
	if err != nil {
		return r, err
	}
	callsBefore, began := sim.Count(), time.Now()
	limited, cancel := context.WithTimeout(bot.life, l.Limit)
	defer cancel()
	played := make(chan error, 1)
	go func() { played <- players.play(limited) }()

	samples := time.Tick(sampleGap)
	for playing := true; playing; {
		select {
		case err = <-played:
			playing = false
		case <-samples:
		}
		presses := players.pressed()
		progress(presses)
		// A process that has just died has no memory to read. Its life says why.
		if memory, err := bot.resident(); err == nil {
			r.note(memory, 2*presses >= l.Presses)
		}
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return r, err
	}
	r.Tally, r.Elapsed = players.tally, time.Since(began)
	if r.Presses() == 0 {
		return r, fmt.Errorf("no press was made in %v", l.Limit)
	}
	cpuAfter, err := cpu(bot.Process)
	err = cmp.Or(settle(bot.life), err)
	r.CPU, r.Calls, r.Mistakes = cpuAfter-cpuBefore, sim.Count()-callsBefore-r.Matches, sim.Mistakes()
	return r, err
}

func (r *Result) note(memory MiB, halfDone bool) {
	r.Peak, r.End = max(r.Peak, memory), memory
	if halfDone && r.Halfway == 0 {
		r.Halfway = memory
	}
}

func settle(ctx context.Context) error {
	select {
	case <-time.After(settleTime):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

// DuelCalls returns how many calls rpsbot makes to Discord for a duel of one
// round, from the challenge to the result.
func DuelCalls(ctx context.Context, rpsbot Bot) (int, error) {
	sim, err := discordsim.Start(discordsim.Options{Deadline: patience})
	if err != nil {
		return 0, err
	}
	defer sim.Close()
	channel, ann, ben := sim.NewServer("Duel").NewChannel("games"), sim.NewUser("Ann"), sim.NewUser("Ben")
	bot, err := rpsbot.start(ctx, sim)
	if err != nil {
		return 0, err
	}
	defer bot.stop()

	before := sim.Count()
	var r reply
	for _, send := range []func() (*discordsim.Interaction, error){
		func() (*discordsim.Interaction, error) { return ann.Run(channel, "/rps start opponent:@Ben rounds:1") },
		func() (*discordsim.Interaction, error) { return ben.Press(r.Message, "Rock") },
		func() (*discordsim.Interaction, error) { return ann.Press(r.Message, "Paper") },
	} {
		if r, err = ask(bot.life, send); err != nil {
			return 0, err
		}
	}
	if r.Message.Field("Winner") != ann.Name {
		return 0, fmt.Errorf("the duel did not end with Ann's win:\n%s", r.Message)
	}
	err = settle(bot.life)
	return sim.Count() - before, err
}
