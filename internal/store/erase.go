package store

import (
	"context"
	"slices"
	"time"
)

// deleteRecords deletes the rows that hang on a row of players, by user_id and
// home_id. That row must be locked first, as it is when a match ends.
func deleteRecords(where string) (statements []string) {
	for _, table := range []string{"totals", "rivalries", "ratings", "rated_matches", "memories"} {
		statements = append(statements, `DELETE FROM `+table+` WHERE `+where)
	}
	return statements
}

// ForgetSome takes a user out of some of their games, so that a long history
// never holds up other writes. Once none is left, it erases their id and name
// from every other row, and reports that it is done.
func (tx *Tx) ForgetSome(ctx context.Context, user string, now time.Time) (done bool, err error) {
	last, err := one(ctx, tx.Reader, only[string], `SELECT COALESCE(max(game_id), '')
		FROM (SELECT game_id FROM seats WHERE user_id = $1 ORDER BY game_id LIMIT 500) AS batch`, user)
	if err != nil {
		return false, err
	}
	if last == "" {
		return true, tx.execAll(ctx, append([]string{
			`DELETE FROM players WHERE user_id = $1`,
			`DELETE FROM rivalries WHERE rival_id = $1`,
			`UPDATE rated_matches SET rival_id = '' WHERE rival_id = $1`,
			`DELETE FROM pings WHERE user_id = $1 OR rival_id = $1`,
		}, deleteRecords(`user_id = $1`)...), user)
	}
	// New versions come first: a copy of these games held anywhere else can
	// then no longer be saved, and write the person back.
	const theirs = `id IN (SELECT game_id FROM seats WHERE user_id = $1 AND game_id <= $2)`
	_, err = tx.exec(ctx, `UPDATE tournaments SET version = version + 1, due = $3 WHERE ended_at IS NULL AND `+theirs,
		user, last, now.UnixMilli())
	if err != nil {
		return false, err
	}
	return false, tx.execAll(ctx, []string{
		`DELETE FROM matches WHERE solo_id = $1 AND ` + theirs,
		`UPDATE matches SET version = version + 1 WHERE ` + theirs,
		// Again, for a rematch that the statement above had to wait for.
		`UPDATE matches SET version = version + 1 WHERE ended_at IS NULL AND ` + theirs,
		`DELETE FROM seats WHERE user_id = $1 AND game_id <= $2`,
	}, user, last)
}

// EmptyLog clears SQLite's write-ahead log of the old pages that still hold
// what was erased. If a backup is in the way, later writes overwrite them.
func (s *Store) EmptyLog(ctx context.Context) {
	if _, sqlite := s.writer.(*groupWriter); sqlite {
		_, _ = s.pool.ExecContext(ctx, `PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 2000`)
	}
}

// ResetPlayer clears one member's records in a server.
func (tx *Tx) ResetPlayer(ctx context.Context, home, user string) error {
	return tx.execAll(ctx, append([]string{
		`DELETE FROM players WHERE user_id = $1 AND home_id = $2`,
		`DELETE FROM rivalries WHERE rival_id = $1 AND home_id = $2`,
	}, deleteRecords(`user_id = $1 AND home_id = $2`)...), user, home)
}

// ResetSome clears the records of a few of a server's members, so that a
// large server never holds up other writes, and reports whether all are gone.
func (tx *Tx) ResetSome(ctx context.Context, home string) (done bool, err error) {
	last, err := one(ctx, tx.Reader, only[string], `SELECT COALESCE(max(user_id), '')
		FROM (SELECT user_id FROM players WHERE home_id = $1 ORDER BY user_id LIMIT 250) AS batch`, home)
	if err != nil {
		return false, err
	}
	if last == "" {
		return true, tx.execAll(ctx, []string{`DELETE FROM memories WHERE home_id = $1`}, home)
	}
	// Blanking locks these players, and tells them from a newcomer whose first
	// match ends meanwhile, and who is left whole for the next step.
	const some = `home_id = $1 AND user_id <= $2`
	const blanked = ` FROM players WHERE ` + some + ` AND record = ''`
	return false, tx.execAll(ctx, slices.Concat(
		[]string{`UPDATE players SET record = '' WHERE ` + some},
		deleteRecords(`home_id = $1 AND user_id IN (SELECT user_id`+blanked+`)`),
		[]string{`DELETE` + blanked},
	), home, last)
}

// PurgeSome deletes a little of the data of a server that removed the bot,
// and reports whether that is finished. It stops if the bot is back.
func (tx *Tx) PurgeSome(ctx context.Context, home string) (done bool, err error) {
	gone, err := oneOrZero(ctx, tx.Reader, only[bool], `SELECT left_at IS NOT NULL FROM servers WHERE id = $1`, home)
	if err != nil || !gone {
		return true, err
	}
	for _, table := range []string{"matches", "tournaments"} {
		ids, err := all(ctx, tx.Reader, only[string], `SELECT id FROM `+table+` WHERE home_id = $1 LIMIT 200`, home)
		if err != nil {
			return false, err
		}
		for _, id := range ids {
			err := tx.execAll(ctx, []string{`DELETE FROM seats WHERE game_id = $1`, `DELETE FROM ` + table + ` WHERE id = $1`}, id)
			if err != nil {
				return false, err
			}
		}
		if len(ids) > 0 {
			return false, nil
		}
	}
	if done, err := tx.ResetSome(ctx, home); err != nil || !done {
		return false, err
	}
	return true, tx.execAll(ctx, []string{`DELETE FROM variants WHERE home_id = $1`, `DELETE FROM servers WHERE id = $1`}, home)
}
