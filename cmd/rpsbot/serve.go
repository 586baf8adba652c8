package main

import (
	"context"
	"errors"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"rpsbot/bot"
	"rpsbot/commands"
	"rpsbot/config"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

func serve(ctx context.Context, cmd *cobra.Command, _ []string) error {
	settings, err := loadSettings()
	if err != nil {
		return err
	}
	log := newLog(settings, cmd.ErrOrStderr())
	err = runBot(ctx, settings, log)
	if err != nil && settings.LogJSON {
		log.Error("cannot go on", "error", err)
		return errReported
	}
	return err
}

// runBot joins the parts and runs them until ctx ends.
func runBot(ctx context.Context, settings config.Config, log *slog.Logger) error {
	log.Info("starting", "version", version())
	db, err := store.Open(ctx, settings.DatabaseURL)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	handlers := commands.New(
		games.New(db, settings.TurnTime),
		commands.Links{Privacy: settings.PrivacyURL, Support: settings.SupportURL},
	)
	return errors.Join(bot.Run(ctx, botOptions(settings, log), handlers, db), db.Close())
}

func botOptions(settings config.Config, log *slog.Logger) bot.Options {
	return bot.Options{
		Token:      settings.Token,
		APIURL:     settings.APIURL,
		ShardCount: settings.ShardCount,
		ShardIDs:   settings.ShardIDs,
		HTTPAddr:   settings.HTTPAddr,
		Log:        log,
	}
}

func newLog(settings config.Config, out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.LogLevel}
	if settings.LogJSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
