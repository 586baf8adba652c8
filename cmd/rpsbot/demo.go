package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"rpsbot/config"
	"rpsbot/internal/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the bot in your browser, against a simulated Discord",
		Args:  cobra.NoArgs,
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:0", "where the page listens; port 0 picks a free one")
	cmd.RunE = untilSignal(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		// No other setting is read, so that the demo cannot touch anything real.
		turnTime, err := config.TurnTime(os.Getenv)
		if err != nil {
			return err
		}
		folder, err := os.MkdirTemp("", "rpsbot-demo-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		return demo.Serve(ctx, *addr, cmd.OutOrStdout(), func(ctx context.Context, token, apiURL string) error {
			settings := config.Config{
				Token:       token,
				APIURL:      apiURL,
				DatabaseURL: filepath.Join(folder, "demo.db"),
				TurnTime:    turnTime,
				LogLevel:    slog.LevelWarn,
			}
			return runBot(ctx, settings, newLog(settings, cmd.ErrOrStderr()))
		})
	})
	return cmd
}
