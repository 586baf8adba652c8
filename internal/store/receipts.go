package store

import (
	"context"
	"time"
)

// Receipt returns the id of the match that a command has already changed, or "".
func (r Reader) Receipt(ctx context.Context, interaction string) (string, error) {
	return oneOrZero(ctx, r, only[string], `SELECT match_id FROM receipts WHERE id = $1`, interaction)
}

// SaveReceipt notes that a command changed a match, or returns ErrConflict
// if it has done so before.
func (tx *Tx) SaveReceipt(ctx context.Context, interaction, match string, expires time.Time) error {
	return tx.change(ctx, `INSERT INTO receipts (id, match_id, expires_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		interaction, match, expires.UnixMilli())
}
