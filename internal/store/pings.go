package store

import (
	"context"
	"time"
)

const holdPings = `INSERT INTO pings (user_id, rival_id, expires_at) VALUES ($1, $2, $3)
	ON CONFLICT (user_id, rival_id) DO UPDATE SET expires_at = excluded.expires_at`

// TryPing reports whether user may ping rival now, and if so holds back the
// next ping until then.
func (tx *Tx) TryPing(ctx context.Context, user, rival string, now, until time.Time) (bool, error) {
	changed, err := tx.exec(ctx, holdPings+` WHERE pings.expires_at <= $4`, user, rival, until.UnixMilli(), now.UnixMilli())
	return changed > 0, err
}

// HoldPings keeps user from pinging rival until then.
func (tx *Tx) HoldPings(ctx context.Context, user, rival string, until time.Time) error {
	return tx.change(ctx, holdPings, user, rival, until.UnixMilli())
}
