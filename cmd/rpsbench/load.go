package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"rpsbot/engine"
	"rpsbot/internal/bench"
)

const (
	maxPlayers = 10_000 // the simulator must still hold each one's card
	maxPresses = 10_000_000
	maxLimit   = time.Hour
)

type loadFlags struct {
	bench.Load
	program, folder, database string
	others                    []string
}

func loadCommand() *cobra.Command {
	var f loadFlags
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Compare rpsbot with other bots under the same presses",
		Long: `Put each bot in turn under the same presses, against a simulated Discord on
loopback: rpsbot on its default settings, a plain discordgo bot that keeps its
games in memory, and any others. Run it in the project's folder, as it builds
the first two.

Another bot must follow DISCORD_TOKEN and DISCORD_API_URL, answer
"/rps start rounds:N" with buttons labelled Rock, Paper and Scissors, update
that message for each press, and drop those buttons after the last round.`,
		Example: "  rpsbench load --presses 200000 --other 'node ../peer/bot.js'",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(); err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return f.compare(ctx, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&f.Players, "players", 100, "how many press at once, each without a pause")
	flags.IntVar(&f.Presses, "presses", 20_000, "for each bot, in all")
	flags.IntVar(&f.Rounds, "rounds", 10, "in a match")
	flags.IntVar(&f.Channels, "channels", 20, "that the players are spread over")
	flags.DurationVar(&f.Limit, "limit", 5*time.Minute, "the most time that each bot is pressed for")
	flags.DurationVar(&f.Deadline, "deadline", 3*time.Second, "after which a press is unanswered")
	flags.StringArrayVar(&f.others, "other", nil, "the command of another bot, split at spaces; may be repeated")
	flags.StringVar(&f.program, "bot", "", "an rpsbot that is already built")
	flags.StringVar(&f.folder, "folder", os.TempDir(), "where the fresh SQLite file goes; choose one on a real disk")
	flags.StringVar(&f.database, "database-url", "", "rpsbot's DATABASE_URL instead; never a live one, as the games stay in it")
	return cmd
}

// check names every bad flag together.
func (f loadFlags) check() error {
	problems := []error{
		within("--players", f.Players, 1, maxPlayers),
		within("--presses", f.Presses, 1, maxPresses),
		within("--rounds", f.Rounds, 1, engine.MaxRounds),
		within("--channels", f.Channels, 1, maxPlayers),
		within("--limit", f.Limit, time.Second, maxLimit),
		within("--deadline", f.Deadline, time.Millisecond, time.Minute),
	}
	for _, command := range f.others {
		if strings.TrimSpace(command) == "" {
			problems = append(problems, errors.New("--other needs a command, such as 'node bot.js'"))
		}
	}
	return errors.Join(problems...)
}

func within[T int | time.Duration](flag string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %v to %v, not %v", flag, least, most, value)
	}
	return nil
}

// compare prints the figures of the bots that lasted, even if another did not.
func (f loadFlags) compare(ctx context.Context, out, status io.Writer) error {
	folder, err := os.MkdirTemp(f.folder, "rpsbench-")
	if err != nil {
		return fmt.Errorf("--folder: %w", err)
	}
	defer os.RemoveAll(folder)
	fmt.Fprintln(status, "Building…")
	ours, plain, err := f.build(ctx, folder)
	if err != nil {
		return err
	}
	duellist := ours
	duellist.Env = []string{"DATABASE_URL=duel.db"}
	duelCalls, err := bench.DuelCalls(ctx, duellist)
	if err != nil {
		return fmt.Errorf("%s: %w", ours.Name, err)
	}

	bots := []bench.Bot{ours, plain}
	for _, command := range f.others {
		bots = append(bots, bench.Bot{Name: command, Command: strings.Fields(command)})
	}
	c := comparison{Load: f.Load, duelCalls: duelCalls}
	var failures []error
	for _, b := range bots {
		result, err := f.measure(ctx, b, status)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", b.Name, err))
		default:
			c.columns = append(c.columns, column{b.Name, result})
		}
	}
	return errors.Join(append(failures, c.print(out))...)
}

func (f loadFlags) build(ctx context.Context, folder string) (ours, plain bench.Bot, err error) {
	// The bots run in folder, away from any .env, so each path must be absolute.
	if folder, err = filepath.Abs(folder); err != nil {
		return ours, plain, err
	}
	var program string
	if f.program == "" {
		program, err = bench.Build(ctx, "rpsbot/cmd/rpsbot", folder)
	} else {
		program, err = filepath.Abs(f.program)
	}
	if err != nil {
		return ours, plain, err
	}
	ours = bench.Bot{Name: "rpsbot", Command: []string{program}, Folder: folder}
	database := f.database
	if database != "" && !strings.Contains(database, "://") {
		if database, err = filepath.Abs(database); err != nil {
			return ours, plain, err
		}
	}
	ours.Env = []string{"DATABASE_URL=" + database}
	program, err = bench.Build(ctx, "rpsbot/cmd/rpsbench/plainbot", folder)
	return ours, bench.Bot{Name: plainName, Command: []string{program}}, err
}

func (f loadFlags) measure(ctx context.Context, b bench.Bot, status io.Writer) (bench.Result, error) {
	bar := progressbar.NewOptions(f.Presses, progressbar.OptionSetWriter(status), progressbar.OptionSetDescription(b.Name),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(time.Second))
	defer fmt.Fprintln(status)
	return f.Measure(ctx, b, func(presses int) { _ = bar.Set(presses) })
}
