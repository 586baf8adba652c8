// Rpsbot plays Rock-Paper-Scissors on Discord.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"rpsbot/config"
)

// release is set by the linker in release archives and images.
var release string

// errReported ends the program with a failure that has been shown already.
var errReported = errors.New("reported")

func main() {
	if err := rootCommand().Execute(); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "rpsbot",
		Long: "rpsbot plays Rock-Paper-Scissors on Discord.\n\n" +
			"With no command it runs the bot. It needs DISCORD_TOKEN, in the environment or\n" +
			"in a file named .env in this folder. To try it without a token: rpsbot demo",
		Version:           version(),
		Args:              noSuchCommand,
		RunE:              untilSignal(serve),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(demoCommand(), playCommand(), checkCommand(), backupCommand(), copyCommand())
	return root
}

func version() string {
	v := release
	if build, ok := debug.ReadBuildInfo(); ok && v == "" {
		v = build.Main.Version
	}
	return fmt.Sprintf("%s (%s, %s/%s)", v, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func loadSettings() (config.Config, error) {
	return config.Load(os.Getenv, ".env")
}

// untilSignal gives run a context that ends on Ctrl+C, SIGTERM or the closing
// of the terminal. A second signal ends the process at once.
func untilSignal(run func(ctx context.Context, cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
		if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
			signals = append(signals, syscall.SIGHUP)
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), signals...)
		defer stop()
		context.AfterFunc(ctx, stop)
		return run(ctx, cmd, args)
	}
}

// noSuchCommand answers guesses such as "rpsbot start" with the real commands.
func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return fmt.Errorf("unknown command %q. To run the bot, type rpsbot alone.\n\n%s", args[0], cmd.UsageString())
}

// arguments requires n of them, and otherwise shows how the command is used.
func arguments(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: rpsbot %s\nFor example:\n%s", cmd.Use, cmd.Example)
		}
		return nil
	}
}
