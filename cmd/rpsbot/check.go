package main

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"rpsbot/bot"
	"rpsbot/internal/store"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "Test the settings, the database and the token, changing nothing",
		Args:  cobra.NoArgs,
		RunE:  untilSignal(check),
	}
}

// check goes on past a problem, so that one run shows them all.
func check(ctx context.Context, cmd *cobra.Command, _ []string) (failure error) {
	report := func(part, ok string, err error) {
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", part, ok)
			return
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: FAILED\n  %s\n", part, strings.ReplaceAll(err.Error(), "\n", "\n  "))
		failure = errReported
	}

	settings, err := loadSettings()
	report("Settings", "ok", err)
	if settings.DatabaseURL != "" {
		report("Database", "ok", store.Check(ctx, settings.DatabaseURL))
	}
	if settings.Token != "" && settings.APIURL != "" {
		me, err := bot.Check(ctx, botOptions(settings, slog.New(slog.DiscardHandler)))
		report("Discord", fmt.Sprintf("ok, the bot is %s\n\nAdd it to a server with this link:\n%s", me.Name, me.Invite), err)
	}
	return failure
}
