package bench

import (
	"context"
	"database/sql"
	"flag"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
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

var stored = flag.String("stored", "100000,1000000", "the numbers of finished matches to benchmark with")

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

func startSim(tb testing.TB) *discordsim.Sim {
	return simtest.Start(tb, discordsim.Options{Deadline: time.Minute}).Sim
}

// eachSize runs a benchmark for each number in -stored.
func eachSize(b *testing.B, run func(b *testing.B, matches int)) {
	for size := range strings.SplitSeq(*stored, ",") {
		matches, err := strconv.Atoi(strings.TrimSpace(size))
		check(b, err)
		b.Run("stored="+strconv.Itoa(matches), func(b *testing.B) { run(b, matches) })
	}
}

// eachEngine runs a benchmark on a SQLite file, and first on a copy of it in
// PostgreSQL if TEST_DATABASE_URL is set.
func eachEngine(b *testing.B, file string, run func(b *testing.B, database string)) {
	b.Run("db=postgres", func(b *testing.B) {
		database := storetest.Postgres(b)
		_, err := store.Copy(b.Context(), file, database)
		check(b, err)
		// A database that has grown so large has been vacuumed on the way.
		execute(b, database, `VACUUM ANALYZE matches, seats, players, totals, rivalries, ratings, rated_matches`)
		run(b, database)
	})
	b.Run("db=sqlite", func(b *testing.B) { run(b, file) })
}

func execute(tb testing.TB, database, statement string) {
	tb.Helper()
	driver := "sqlite"
	if strings.HasPrefix(database, "postgres") {
		driver = "pgx"
	}
	db, err := sql.Open(driver, database)
	check(tb, err)
	defer db.Close()
	_, err = db.Exec(statement)
	check(tb, err)
}

// serve runs the bot in this process, where a profile sees it, until stop or
// the end of the test.
func serve(tb testing.TB, token, apiURL string, db *store.Store) (stop func()) {
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	handlers := commands.New(games.New(db, 10*time.Minute), commands.Links{})
	ctx, cancel := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := bot.Run(ctx, bot.Options{Token: token, APIURL: apiURL, Log: log}, handlers, db); err != nil {
			tb.Error(err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	tb.Cleanup(stop)
	return stop
}

func awaitGone(tb testing.TB, sim *discordsim.Sim) {
	check(tb, sim.Wait(tb.Context(), func() bool { return !sim.Connected() }))
}

func awaitReady(tb testing.TB, sim *discordsim.Sim) {
	ctx, cancel := context.WithTimeout(tb.Context(), time.Minute)
	defer cancel()
	check(tb, sim.WaitReady(ctx))
}

// world is the busiest channel of the large server, with the bot in it.
type world struct {
	tb      testing.TB
	sim     *discordsim.Sim
	members []*discordsim.User
	channel *discordsim.Channel
	// heavy has played most, and is an admin.
	heavy *discordsim.User

	turn  int
	last  reply
	waits Durations
}

func newWorld(tb testing.TB, sim *discordsim.Sim, large community, database string) *world {
	awaitGone(tb, sim)
	serve(tb, sim.Token, sim.APIURL, storetest.OpenURL(tb, database))
	awaitReady(tb, sim)
	large.SetAdmin(large.members[0], true)
	return &world{tb: tb, sim: sim, members: large.members, channel: large.channels[0], heavy: large.members[0]}
}

// anyone returns each member but the heavy one in turn, in an order that mixes
// keen players with rare ones.
func (w *world) anyone() *discordsim.User {
	const stride = 7919 // a prime
	w.turn++
	return w.members[1+w.turn*stride%(len(w.members)-1)]
}

func (w *world) ask(send func() (*discordsim.Interaction, error)) discordsim.Message {
	w.tb.Helper()
	var err error
	w.last, err = ask(w.tb.Context(), send)
	check(w.tb, err)
	if w.last.unanswered {
		w.tb.Fatal(discordsim.ErrUnanswered)
	}
	w.waits = append(w.waits, w.last.Took)
	return w.last.Message
}

func (w *world) run(u *discordsim.User, text string) discordsim.Message {
	w.tb.Helper()
	return w.ask(func() (*discordsim.Interaction, error) { return u.Run(w.channel, text) })
}

func (w *world) suggest(u *discordsim.User, text string) {
	w.tb.Helper()
	w.ask(func() (*discordsim.Interaction, error) { return u.Autocomplete(w.channel, text) })
}

func (w *world) press(u *discordsim.User, card discordsim.Message, label string) discordsim.Message {
	w.tb.Helper()
	return w.ask(func() (*discordsim.Interaction, error) { return u.Press(card, label) })
}

// submit fills in the form that the last answer opened.
func (w *world) submit(values map[string]string) discordsim.Message {
	w.tb.Helper()
	form := w.last.Modal
	return w.ask(func() (*discordsim.Interaction, error) { return w.heavy.Submit(form, values) })
}

// want fails unless the last answer holds text, so that no refusal is timed
// in place of the work.
func (w *world) want(text string) {
	w.tb.Helper()
	said := w.last.Message.String() + w.last.Modal.Title
	for _, choice := range w.last.Choices {
		said += choice.Name
	}
	if !strings.Contains(said, text) {
		w.tb.Fatalf("want %q in:\n%s", text, said)
	}
}

// report gives the mean of waits as the time of an operation, with their spread.
func report(b *testing.B, waits Durations) {
	var total time.Duration
	for _, wait := range waits {
		total += wait
	}
	b.ReportMetric(float64(total)/float64(len(waits)), "ns/op")
	b.ReportMetric(1000*waits.Percentile(50).Seconds(), "p50-ms")
	b.ReportMetric(1000*waits.Percentile(99).Seconds(), "p99-ms")
}
