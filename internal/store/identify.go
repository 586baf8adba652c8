package store

import (
	"context"
	"time"
)

// ReserveIdentify books the next free moment in one of Discord's identify
// buckets, and keeps the bucket from all processes until gap after it.
func (s *Store) ReserveIdentify(ctx context.Context, bucket int, gap time.Duration) (time.Time, error) {
	var freeAt int64
	err := s.Write(ctx, func(tx *Tx) (err error) {
		freeAt, err = one(ctx, tx.Reader, only[int64], `
			INSERT INTO identifies (bucket, free_at) VALUES ($1, $2)
			ON CONFLICT (bucket) DO UPDATE SET free_at = CASE
				WHEN identifies.free_at + $3 > excluded.free_at THEN identifies.free_at + $3
				ELSE excluded.free_at END
			RETURNING free_at`,
			bucket, time.Now().Add(gap).UnixMilli(), gap.Milliseconds())
		return err
	})
	if err != nil {
		return time.Time{}, err
	}
	return time.UnixMilli(freeAt - gap.Milliseconds()), nil
}
