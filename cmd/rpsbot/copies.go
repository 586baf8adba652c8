package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"rpsbot/internal/store"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the SQLite database to a new file, even while the bot runs",
		Example: "  rpsbot backup monday.db",
		Args:    arguments(1),
		RunE: untilSignal(func(ctx context.Context, cmd *cobra.Command, args []string) error {
			// No other setting matters here, not even a missing token.
			settings, err := loadSettings()
			if settings.DatabaseURL == "" {
				return err
			}
			if err := store.Backup(ctx, settings.DatabaseURL, args[0]); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved and checked %s.\n", args[0])
			return err
		}),
	}
}

func copyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "copy-db FROM TO",
		Short:   "Copy a stopped bot's SQLite database into an empty PostgreSQL one",
		Example: "  rpsbot copy-db rpsbot.db 'postgres://user:password@localhost/rpsbot'",
		Args:    arguments(2),
		RunE: untilSignal(func(ctx context.Context, cmd *cobra.Command, args []string) error {
			rows, err := store.Copy(ctx, args[0], args[1])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Copied and checked %d rows. Set DATABASE_URL to the PostgreSQL URL and start the bot.\n", rows)
			return err
		}),
	}
}
