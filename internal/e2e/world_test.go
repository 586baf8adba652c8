package e2e

import (
	"context"
	"database/sql"
	"log/slog"
	"strings"
	"testing"
	"time"

	"rpsbot/bot"
	"rpsbot/commands"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

// world is a simulated Discord with the bot in it, and four members. Ann is an admin.
type world struct {
	*simtest.Sim
	t                 *testing.T
	ann, ben, cy, dee simtest.Player

	database string
	// turnTime and links take effect at the next start.
	turnTime time.Duration
	links    commands.Links
	stop     func()
}

// newWorld starts the bot with clocks that no test outlasts.
func newWorld(t *testing.T) *world {
	t.Helper()
	w := stoppedWorld(t, discordsim.Options{})
	w.start()
	return w
}

func stoppedWorld(t *testing.T, o discordsim.Options) *world {
	t.Helper()
	t.Parallel()
	o.Deadline = time.Minute
	w := &world{Sim: simtest.Start(t, o), t: t, database: storetest.URL(t), turnTime: 10 * time.Minute, stop: func() {}}
	w.ann, w.ben, w.cy, w.dee = w.NewAdmin("Ann"), w.NewPlayer("Ben"), w.NewPlayer("Cy"), w.NewPlayer("Dee")
	t.Cleanup(func() { w.stop() })
	return w
}

// start runs the bot, in place of any that is running.
func (w *world) start() {
	w.t.Helper()
	w.stop()
	w.Await("the last bot has gone", func() bool { return !w.Connected() })
	db, err := store.Open(w.t.Context(), w.database)
	if err != nil {
		w.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	options := bot.Options{Token: w.Token, APIURL: w.APIURL, Log: slog.New(slog.NewTextHandler(w.t.Output(), nil))}
	handlers := commands.New(games.New(db, w.turnTime), w.links)
	go func() { done <- bot.Run(ctx, options, handlers, unpaced{db}) }()
	w.stop = func() {
		w.stop = func() {}
		cancel()
		if err := <-done; err != nil {
			w.t.Error(err)
		}
		if err := db.Close(); err != nil {
			w.t.Error(err)
		}
	}
	w.AwaitReady()
}

// unpaced spares a restart the five seconds between identifies.
type unpaced struct{ *store.Store }

func (unpaced) ReserveIdentify(context.Context, int, time.Duration) (time.Time, error) {
	return time.Now(), nil
}

// sql opens the bot's database directly, to look at it or to make time pass.
func (w *world) sql() *sql.DB {
	w.t.Helper()
	driver, source := "sqlite", w.database+"?_busy_timeout=30000"
	if strings.HasPrefix(w.database, "postgres") {
		driver, source = "pgx", w.database
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { _ = db.Close() })
	return db
}

// runOutClocks restarts the bot with every shared match overdue, and with
// clocks so short that each later round runs out too.
func (w *world) runOutClocks() {
	w.t.Helper()
	w.stop()
	if _, err := w.sql().Exec(`UPDATE matches SET deadline = 1 WHERE solo_id = '' AND deadline > 0`); err != nil {
		w.t.Fatal(err)
	}
	w.turnTime = 50 * time.Millisecond
	w.start()
}

// wantText fails the test unless m holds every part.
func wantText(t *testing.T, m discordsim.Message, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(m.String(), part) {
			t.Errorf("want %q in:\n%s", part, m)
		}
	}
}

// wantPrivate is wantText for an answer that only its caller may see.
func wantPrivate(t *testing.T, a discordsim.Answer, parts ...string) {
	t.Helper()
	if !a.Message.Private() {
		t.Errorf("want a private answer, got:\n%s", a.Message)
	}
	wantText(t, a.Message, parts...)
}

// wantField fails the test unless m's field has exactly that value; "" is no such field.
func wantField(t *testing.T, m discordsim.Message, name, value string) {
	t.Helper()
	if got := m.Field(name); got != value {
		t.Errorf("%s is %q, want %q, in:\n%s", name, got, value, m)
	}
}
