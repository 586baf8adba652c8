package store_test

import (
	"bytes"
	"database/sql"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// closedFile returns a migrated SQLite database that nobody has open.
func closedFile(t testing.TB) string {
	t.Helper()
	path := storetest.File(t)
	must(t, storetest.OpenURL(t, path).Close())
	return path
}

// outsider opens a database as another program would.
func outsider(t *testing.T, url string) *sql.DB {
	t.Helper()
	driver := "sqlite"
	if strings.HasPrefix(url, "postgres") {
		driver = "pgx"
	}
	db, err := sql.Open(driver, url)
	must(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func runSQL(t *testing.T, url, script string) {
	t.Helper()
	db := outsider(t, url)
	_, err := db.ExecContext(t.Context(), script)
	must(t, err)
	must(t, db.Close())
}

// folder returns the contents of the files beside path, by name.
func folder(t *testing.T, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func wantPrivate(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		info, err := os.Stat(path)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func wantRefused(t *testing.T, url string, parts ...string) {
	t.Helper()
	_, err := store.Open(t.Context(), url)
	wantMessage(t, err, parts...)
	wantMessage(t, store.Check(t.Context(), url), parts...)
}

func TestSQLiteIsDurableAndPrivateAtAnyPath(t *testing.T) {
	names := []string{"rpsbot.db", "my games.db", "100%41 #1 ü&a=b.db"}
	if runtime.GOOS != "windows" {
		names = append(names, "what?mode=memory")
	}
	for _, name := range names {
		path := filepath.Join(t.TempDir(), name)
		s := storetest.OpenURL(t, path)
		var settings []string
		mustWrite(t, s, func(tx *store.Tx) (err error) {
			settings, err = tx.Column(t.Context(), `SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous`)
			return err
		})
		if settings[0] != "wal 2" {
			t.Errorf("journal mode and synchronous are %q, want WAL and FULL", settings)
		}
		mustWrite(t, s, mark(1))
		wantPrivate(t, path, path+"-wal", path+"-shm")
		must(t, s.Close())
		wantMarks(t, storetest.OpenURL(t, path), "1")
	}
}

func TestAFileThatOthersCouldReadBecomesPrivate(t *testing.T) {
	path := closedFile(t)
	must(t, os.Chmod(path, 0o644))
	mustWrite(t, storetest.OpenURL(t, path), mark(1))
	wantPrivate(t, path, path+"-wal", path+"-shm")
}

const (
	foreignTable = `CREATE TABLE recipes (name TEXT)`
	laterRelease = `INSERT INTO rpsbot_migrations (version_id, is_applied) VALUES (999, true)`
	manyRows     = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)
		INSERT INTO filler SELECT zeroblob(3000) FROM n`
	pageSize = 4096
)

func rewrite(t *testing.T, path string, edit func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, edit(data), 0o600))
}

func scribble(page []byte) { copy(page, bytes.Repeat([]byte{0xa5}, pageSize)) }

func TestAnUnfitFileIsRefusedByNameAndLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		sql  string
		edit func([]byte) []byte
		want string
	}{
		"text":      {edit: func([]byte) []byte { return []byte("Dear diary,\n") }, want: "damaged"},
		"cut short": {edit: func(b []byte) []byte { return b[:len(b)/2] }, want: "damaged"},
		"bad page":  {edit: func(b []byte) []byte { scribble(b[len(b)-2*pageSize:]); return b }, want: "damaged"},
		"large, cut short": {
			sql:  `CREATE TABLE filler (data BLOB);` + manyRows,
			edit: func(b []byte) []byte { return b[:len(b)-pageSize] }, want: "damaged",
		},
		"foreign": {sql: `DROP TABLE rpsbot_migrations`, want: "another program"},
		"newer":   {sql: laterRelease, want: "newer release"},
	} {
		t.Run(name, func(t *testing.T) {
			path := closedFile(t)
			if c.sql != "" {
				runSQL(t, path, c.sql)
			}
			if c.edit != nil {
				rewrite(t, path, c.edit)
			}
			before := folder(t, path)
			wantRefused(t, path, filepath.Base(path), c.want)
			if !maps.Equal(before, folder(t, path)) {
				t.Error("the folder changed")
			}
		})
	}
}

func TestOnlyCheckReadsTheWholeOfALargeFile(t *testing.T) {
	path := closedFile(t)
	runSQL(t, path, `CREATE TABLE filler (data BLOB);`+manyRows)
	rewrite(t, path, func(b []byte) []byte { scribble(b[1000*pageSize:]); return b })
	wantMessage(t, store.Check(t.Context(), path), "damaged")
	must(t, storetest.OpenURL(t, path).Ping(t.Context()))
}

func TestEitherEngineRefusesForeignAndNewerTables(t *testing.T) {
	foreign := storetest.URL(t)
	runSQL(t, foreign, foreignTable)
	wantRefused(t, foreign, "another program")

	newer := storetest.URL(t)
	must(t, storetest.OpenURL(t, newer).Close())
	runSQL(t, newer, laterRelease)
	wantRefused(t, newer, "newer release")
}

func TestCheckCreatesNothing(t *testing.T) {
	path := storetest.File(t)
	must(t, store.Check(t.Context(), path))
	if files := folder(t, path); len(files) > 0 {
		t.Errorf("Check left %d files", len(files))
	}

	url := storetest.URL(t)
	must(t, store.Check(t.Context(), url))
	if _, err := outsider(t, url).ExecContext(t.Context(), `SELECT 1 FROM rpsbot_migrations`); err == nil {
		t.Error("Check migrated the database")
	}
}

func TestAPlaceThatCannotBeWrittenIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "absent")
	wantRefused(t, filepath.Join(missing, "rpsbot.db"), "cannot write in the folder "+missing)
	wantRefused(t, t.TempDir(), "must name a file")
}

func TestNoErrorShowsAPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	link := newLink(t, "")
	link.cut()
	for _, url := range []string{
		"postgres://ann:hunter2@HOST/rps",
		"postgresql://ann:x@hunter2@HOST/rps",
		"postgres://ann@HOST/rps?password=hunter2",
		"postgres://ann:hunter2@HOST/rps?sslmode=perhaps",
		"postgres://ann:hunter2%@HOST/rps",
		"postgres://ann:hunter2/x@HOST/rps",
		"postgres://ann:1/hunter2@HOST/rps",
		"postgres://ann:1?hunter2@HOST/rps",
		"postgres://ann:1#hunter2@HOST/rps",
		"postgres:/ann:hunter2@HOST/rps",
		"mysql://ann:hunter2@HOST/rps",
		"ann:hunter2@HOST/rps",
		"host=HOST password=hunter2",
	} {
		_, err := store.Open(t.Context(), strings.Replace(url, "HOST", link.address(), 1))
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("opening %s: %v", url, err)
		}
	}
}

func TestWindowsPathsAreNotTakenForURLs(t *testing.T) {
	for _, path := range []string{`C:\Users\Ann Lee\rpsbot.db`, `C:\Users\ann@work\rpsbot.db`, `d:/rps/rpsbot.db`} {
		if err := store.CheckURL(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
