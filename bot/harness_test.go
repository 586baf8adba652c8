package bot

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

const generous = 30 * time.Second

// harness runs the bot against a simulated Discord. Its handlers follow a
// script, so that a test decides what is replied and when.
type harness struct {
	*simtest.Sim
	*script
	t       *testing.T
	ann     simtest.Player
	options Options
	limits  limits
	db      *store.Store
	log     logBuffer
	stop    context.CancelFunc
	done    chan struct{}
	err     error
}

// newHarness leaves the bot to be started. Nothing is deferred or late unless a
// test asks for it.
func newHarness(t *testing.T, o discordsim.Options) *harness {
	t.Parallel()
	o.Deadline = generous
	h := &harness{Sim: simtest.Start(t, o), script: &script{due: map[commands.Due]commands.Card{}}, t: t, db: storetest.Open(t), limits: defaultLimits}
	h.ann = h.NewPlayer("Ann")
	h.options = Options{Token: h.Token, APIURL: h.APIURL, HTTPAddr: "127.0.0.1:0"}
	h.limits.deferAfter, h.limits.deadline, h.limits.handle = generous, generous, generous
	h.limits.identifyGap, h.limits.reconnect, h.limits.respite = 10*time.Millisecond, 10*time.Millisecond, 10*time.Millisecond
	return h
}

// started returns a harness whose bot is connected, under limits that tweak has changed.
func started(t *testing.T, tweak ...func(*limits)) *harness {
	h := newHarness(t, discordsim.Options{})
	for _, change := range tweak {
		change(&h.limits)
	}
	h.start()
	h.ready()
	return h
}

func hasty(l *limits) { l.deferAfter = 20 * time.Millisecond }

func (h *harness) start() {
	ctx, stop := context.WithCancel(context.Background())
	h.stop, h.done = stop, make(chan struct{})
	h.options.Log = slog.New(slog.NewTextHandler(&h.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	go func() {
		defer close(h.done)
		h.err = run(ctx, h.options, h.script, h.db, h.limits)
	}()
	h.t.Cleanup(func() {
		stop()
		said := fmt.Sprint(h.exit()) + h.log.String()
		if strings.Contains(said, h.options.Token) || strings.Contains(said, discordsim.TokenPrefix) {
			h.t.Error("a token was given away")
		}
		if h.t.Failed() {
			h.t.Log(said)
		}
	})
}

// ready waits until the bot itself knows that it is connected.
func (h *harness) ready() {
	h.t.Helper()
	h.AwaitReady()
	h.eventually("health", func() bool { status, _ := h.get("/healthz"); return status == http.StatusOK })
}

func (h *harness) exit() error {
	h.t.Helper()
	select {
	case <-h.done:
	case <-time.After(generous):
		h.t.Fatal("the bot did not stop")
	}
	return h.err
}

func (h *harness) eventually(what string, done func() bool) {
	h.t.Helper()
	for end := time.Now().Add(generous); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(end) {
			h.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (h *harness) get(path string) (int, string) {
	h.t.Helper()
	var address []string
	h.eventually("the monitor's address", func() bool {
		address = regexp.MustCompile(`address=(\S+)`).FindStringSubmatch(h.log.String())
		return address != nil
	})
	response, err := http.Get("http://" + address[1] + path)
	if err != nil {
		h.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func (h *harness) awaitMetric(line string) {
	h.t.Helper()
	h.eventually(line, func() bool { _, metrics := h.get("/metrics"); return strings.Contains(metrics, "\n"+line+"\n") })
}

// idle waits until the bot has done all it will for the interactions that it has received.
func (h *harness) idle() {
	h.t.Helper()
	h.awaitMetric("rpsbot_interactions_in_flight 0")
}

func (h *harness) awaitNote(note string) {
	h.t.Helper()
	h.eventually(note, func() bool { return slices.Contains(h.noted(), note) })
}

// command runs a command that is answered with reply.
func (h *harness) command(reply commands.Reply) discordsim.Answer {
	h.t.Helper()
	h.reply(reply)
	answer := h.ann.Run("/rps help")
	h.idle()
	return answer
}

// post returns a public message that shows card.
func (h *harness) post(card commands.Card) discordsim.Message {
	h.t.Helper()
	return h.command(commands.Reply{Kind: commands.Public, Card: card}).Message
}

// press has a new player press m, and returns once the reply has been drawn.
func (h *harness) press(m discordsim.Message, card commands.Card) *discordsim.Interaction {
	h.t.Helper()
	h.reply(commands.Reply{Kind: commands.Update, Card: card})
	before := h.count("handle")
	press := h.Sent(h.NewUser("Player").Press(m, "Go"))
	h.eventually("the press", func() bool { return h.count("handle") > before })
	return press
}

// hold keeps the next call on route from taking effect until release, when it meets fault.
func (h *harness) hold(route discordsim.Route, fault discordsim.Fault) (arrived, release func()) {
	var first sync.Once
	in, out := make(chan struct{}), make(chan struct{})
	h.Intercept(func(c discordsim.Call) (f discordsim.Fault) {
		held := false
		if c.Route == route {
			first.Do(func() { held = true })
		}
		if held {
			close(in)
			<-out
			return fault
		}
		return f
	})
	release = sync.OnceFunc(func() { close(out) })
	h.t.Cleanup(release)
	return func() {
		h.t.Helper()
		select {
		case <-in:
		case <-time.After(generous):
			h.t.Fatalf("no call came on %s", route)
		}
	}, release
}

func (h *harness) wantCalls(route discordsim.Route, want int) {
	h.t.Helper()
	if got := h.Count(route); got != want {
		h.t.Errorf("%d calls of %s, want %d", got, route, want)
	}
}

func (h *harness) wantShown(m discordsim.Message, content string) {
	h.t.Helper()
	if got := h.Current(m).Content; got != content {
		h.t.Errorf("the message says %q, want %q", got, content)
	}
}

func plain(text string) commands.Card {
	return commands.Card{Content: text, Buttons: [][]discordgo.Button{{{Label: "Go", CustomID: "go"}}}}
}

func solo(version int64) commands.Card {
	card := plain(fmt.Sprint("v", version))
	card.Live = commands.Live{Game: "game", Version: version}
	return card
}

func (h *harness) shared(version int64) commands.Card {
	card := solo(version)
	card.Shared, card.Channel = true, h.Channel.ID
	return card
}

// script is a Handlers that does as it is told, and notes what it is asked.
type script struct {
	mu     sync.Mutex
	handle func(context.Context, commands.Interaction) (commands.Reply, error)
	due    map[commands.Due]commands.Card // until Shown or Unreachable
	trip   func(note string) error        // runs after each note
	notes  []string
}

func (s *script) onHandle(handle func(context.Context, commands.Interaction) (commands.Reply, error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handle = handle
}

func (s *script) onNote(trip func(note string) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trip = trip
}

func (s *script) reply(r commands.Reply) {
	s.onHandle(func(context.Context, commands.Interaction) (commands.Reply, error) { return r, nil })
}

// stall has Handle wait for release, or for the end of its context.
func (s *script) stall(r commands.Reply) (release func()) {
	released := make(chan struct{})
	s.onHandle(func(ctx context.Context, _ commands.Interaction) (commands.Reply, error) {
		select {
		case <-released:
			return r, nil
		case <-ctx.Done():
			return commands.Reply{Card: plain("cut short")}, ctx.Err()
		}
	})
	return func() { close(released) }
}

func (s *script) makeDue(card commands.Card) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.due[commands.Due{Game: card.Game, Channel: card.Channel}] = card
}

func (s *script) note(words ...any) error {
	note := strings.TrimSpace(fmt.Sprintln(words...))
	s.mu.Lock()
	s.notes = append(s.notes, note)
	trip := s.trip
	s.mu.Unlock()
	if trip == nil {
		return nil
	}
	return trip(note)
}

func (s *script) noted() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.notes)
}

func (s *script) count(prefix string) int {
	return len(slices.DeleteFunc(s.noted(), func(note string) bool { return !strings.HasPrefix(note, prefix) }))
}

func (s *script) Handle(ctx context.Context, in commands.Interaction) (commands.Reply, error) {
	s.mu.Lock()
	handle := s.handle
	s.mu.Unlock()
	_ = s.note("handle")
	return handle(ctx, in)
}

func (s *script) Due(context.Context) (due []commands.Due, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for game := range s.due {
		due = append(due, game)
	}
	return due, nil
}

func (s *script) Tick(_ context.Context, game commands.Due) (*commands.Card, error) {
	s.mu.Lock()
	card, ok := s.due[game]
	s.mu.Unlock()
	if !ok {
		return nil, nil
	}
	if err := s.note("tick", game.Game); err != nil {
		return nil, err
	}
	return &card, nil
}

func (s *script) settle(card commands.Live, words ...any) error {
	s.mu.Lock()
	game := commands.Due{Game: card.Game, Channel: card.Channel}
	if s.due[game].Version <= card.Version {
		delete(s.due, game)
	}
	s.mu.Unlock()
	return s.note(words...)
}

func (s *script) Shown(_ context.Context, card commands.Live, message string) ([]commands.Card, error) {
	return nil, s.settle(card, "shown", card.Game, card.Version, message)
}

func (s *script) Unreachable(_ context.Context, card commands.Live) ([]commands.Card, error) {
	return nil, s.settle(card, "unreachable", card.Game)
}

func (s *script) InServers(_ context.Context, shard commands.Shard, ids []string) error {
	return s.note("servers", shard.ID, ids)
}

func (s *script) Running(context.Context) (int, error)       { return 7, nil }
func (s *script) Sweep(context.Context) error                { return s.note("sweep") }
func (s *script) Listening(shard commands.Shard, up bool)    { _ = s.note("listening", shard.ID, up) }
func (s *script) Joined(_ context.Context, id string) error  { return s.note("joined", id) }
func (s *script) Removed(_ context.Context, id string) error { return s.note("removed", id) }

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
