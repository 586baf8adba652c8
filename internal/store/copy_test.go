package store_test

import (
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

// withExtraTable returns a database of either engine with one more table, as a
// later migration might add.
func withExtraTable(t *testing.T) (from, to string) {
	t.Helper()
	to, from = storetest.Postgres(t), closedFile(t)
	must(t, storetest.OpenURL(t, to).Close())
	for _, url := range []string{from, to} {
		runSQL(t, url, `CREATE TABLE "order" (n BIGINT, "user" TEXT, data BYTEA)`)
	}
	runSQL(t, from, `INSERT INTO identifies (bucket, free_at) VALUES (7, 0);
		INSERT INTO "order" VALUES (9223372036854775807, '007', x'00ff'), (0, '', x''), (NULL, NULL, NULL), (-1, '🪨	''\N', x'31')`)
	return from, to
}

func TestCopyMovesEveryValueIntoAnEmptyDatabaseOnly(t *testing.T) {
	from, to := withExtraTable(t)
	rows, err := store.Copy(t.Context(), from, to)
	if rows != 5 || err != nil {
		t.Fatalf("copied %d rows (%v), want 5", rows, err)
	}
	s := storetest.OpenURL(t, to)
	wantMarks(t, s, "7")
	missing, err := s.Column(t.Context(), `SELECT n FROM (
		VALUES (9223372036854775807, '007', '\x00ff'::bytea), (0, '', ''), (NULL, NULL, NULL), (-1, '🪨	''\N', '1')
		EXCEPT SELECT * FROM "order") AS missing (n)`)
	if len(missing) > 0 || err != nil {
		t.Errorf("the copy lacks rows %v (%v)", missing, err)
	}

	_, err = store.Copy(t.Context(), from, to)
	wantMessage(t, err, "not empty")
	wantMarks(t, s, "7")
}

func TestACopyThatDiffersIsUndone(t *testing.T) {
	from, to := withExtraTable(t)
	runSQL(t, to, `ALTER TABLE "order" ALTER "user" TYPE CHAR(20)`) // pads what it is given
	_, err := store.Copy(t.Context(), from, to)
	wantMessage(t, err, "table order", "differ")
	wantMarks(t, storetest.OpenURL(t, to))
}

func TestCopyGoesFromSQLiteToPostgreSQL(t *testing.T) {
	const server = "postgres://ann@127.0.0.1/rps"
	path := closedFile(t)
	for _, c := range []struct{ from, to, want string }{
		{server, path, "not a SQLite file"},
		{path, path + ".copy", "postgres:// URL"},
		{path + ".absent", server, "no such file"},
	} {
		_, err := store.Copy(t.Context(), c.from, c.to)
		wantMessage(t, err, c.want)
	}
}
