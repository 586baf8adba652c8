package store

import (
	"context"
	"time"
)

// DeleteExpired drops the short-lived rows whose time is up.
func (tx *Tx) DeleteExpired(ctx context.Context, now time.Time) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM receipts WHERE expires_at <= $1`,
		`DELETE FROM drafts WHERE expires_at <= $1`,
		`DELETE FROM pings WHERE expires_at <= $1`,
		`DELETE FROM rated_matches WHERE expires_at <= $1`,
	}, now.UnixMilli())
}
