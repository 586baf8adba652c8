// Package discordsim is a Discord on loopback, for tests, benchmarks and the
// demo. It speaks the gateway and REST protocols with wire types of its own,
// and refuses what Discord refuses.
//
// Point a bot at [Sim.APIURL] with [Sim.Token], then act as its users:
//
//	general := sim.NewServer("Games").NewChannel("general")
//	ann := sim.NewUser("Ann")
//	err := sim.WaitReady(ctx)
//	start, err := ann.Run(general, "/rps start rounds:3")
//	answer, err := start.Wait(ctx)
//	press, err := ann.Press(answer.Message, "Rock")
//
// Package simtest does the same without the error handling. [Sim.Intercept],
// [Sim.SpoilHandshakes] and [Connection] inject faults. Everything is safe for
// concurrent use.
package discordsim

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The simulator forgets the oldest of each kind past these counts, so that a
// long load run stays bounded.
const (
	keptMessages = 20_000
	keptTokens   = 50_000
	keptEvents   = 5_000 // per session, for a resume
	keptSessions = 256
	keptRecords  = 2_000 // calls, handshakes and mistakes
)

// Options adjust a Sim. The zero value is ready to use.
type Options struct {
	// Shards is the count that /gateway/bot recommends; 1 by default.
	Shards int
	// MaxConcurrency is the number of identify buckets; 1 by default.
	MaxConcurrency int
	// IdentifyGap is the least time between two identifies in one bucket.
	// Discord's is 5 s. By default identifies are not paced.
	IdentifyGap time.Duration
	// Heartbeat is the interval that Hello asks for; 41.25 s by default.
	Heartbeat time.Duration
	// Deadline is the time allowed for a first response; 3 s by default.
	Deadline time.Duration
	// ChannelRate is how many posts, and how many edits, a channel takes in
	// 5 s before it answers 429. Discord's is about 5. By default any number.
	ChannelRate int
	// Inspect sees every REST call on arrival. An error is recorded as a mistake.
	Inspect func(Call) error
}

// Sim is a running Discord with one application in it.
type Sim struct {
	// APIURL is the base of the REST API, ending in /api/v10.
	APIURL string
	// Token is the bot's token, without "Bot ".
	Token string
	// Bot is the bot's own user. Its ID is also the application's.
	Bot *User

	options     Options
	gatewayURL  string
	resumeURL   string
	tokenSecret string
	server      *http.Server
	closed      chan struct{}
	running     sync.WaitGroup

	mu      sync.Mutex
	changed chan struct{} // nil while nobody waits
	serial  int64

	users       []*User
	usersByID   map[string]*User
	servers     []*Server
	channels    map[string]*Channel
	commands    []Command
	endpointURL string
	messages    map[string]*Message
	posted      []string // message ids, oldest first
	tokens      map[string]*token
	issued      []string // interaction ids, oldest first

	connections    []*Connection
	sessions       []*session
	lastIdentify   map[int]time.Time // by bucket
	identifiesLeft int

	down          bool
	intercept     func(Call) Fault
	spoiled       []HandshakeFault
	rejectedEmoji []string

	calls      []Call
	counts     map[Route]int
	handshakes []Handshake
	mistakes   []string
}

// Start runs a Sim on free ports of 127.0.0.1 until Close.
func Start(o Options) (*Sim, error) {
	o.Shards = cmp.Or(o.Shards, 1)
	o.MaxConcurrency = cmp.Or(o.MaxConcurrency, 1)
	o.Heartbeat = cmp.Or(o.Heartbeat, 41250*time.Millisecond)
	o.Deadline = cmp.Or(o.Deadline, 3*time.Second)

	front, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the simulated Discord: %w", err)
	}
	// As on Discord, resumes have an address of their own.
	resume, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		_ = front.Close()
		return nil, fmt.Errorf("start the simulated Discord: %w", err)
	}

	s := &Sim{
		APIURL:         "http://" + front.Addr().String() + "/api/v10",
		options:        o,
		gatewayURL:     "ws://" + front.Addr().String(),
		resumeURL:      "ws://" + resume.Addr().String(),
		tokenSecret:    randomText(160),
		closed:         make(chan struct{}),
		usersByID:      map[string]*User{},
		channels:       map[string]*Channel{},
		messages:       map[string]*Message{},
		tokens:         map[string]*token{},
		lastIdentify:   map[int]time.Time{},
		identifiesLeft: dailyIdentifies,
		counts:         map[Route]int{},
	}
	s.Bot = s.NewBot("rpsbot")
	s.Token = base64.RawStdEncoding.EncodeToString([]byte(s.Bot.ID)) + "." + randomText(6) + "." + randomText(38)
	s.server = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	for _, l := range []net.Listener{front, resume} {
		s.running.Go(func() { _ = s.server.Serve(l) })
	}
	return s, nil
}

// Close cuts every connection and stops the Sim. What it recorded stays readable.
func (s *Sim) Close() {
	unlock := s.change()
	if !s.isClosed() {
		close(s.closed)
	}
	unlock()
	_ = s.server.Close()
	s.DropConnections()
	s.running.Wait()
}

func (s *Sim) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}

// Env returns the environment variables that point a bot process at the Sim.
func (s *Sim) Env() []string {
	return []string{"DISCORD_TOKEN=" + s.Token, "DISCORD_API_URL=" + s.APIURL}
}

// Changed returns a channel that is closed when anything next changes.
func (s *Sim) Changed() <-chan struct{} {
	defer s.look()()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// Wait returns once done reports true, asking it again after every change in
// the Sim. done may call the Sim's methods.
func (s *Sim) Wait(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// WaitReady returns once commands are registered and every shard is connected.
func (s *Sim) WaitReady(ctx context.Context) error {
	return s.Wait(ctx, func() bool { return len(s.Commands()) > 0 && s.Connected() })
}

// Mistakes describes each request that was wrong through the bot's own fault.
// What a bot cannot foresee, such as a deleted message, a lost permission, a
// missed deadline or an injected fault, shows in Calls alone.
func (s *Sim) Mistakes() []string {
	defer s.look()()
	return slices.Clone(s.mistakes)
}

func (s *Sim) blame(format string, args ...any) {
	s.mistakes = keep(s.mistakes, fmt.Sprintf(format, args...), keptRecords)
}

// look locks the Sim for reading.
func (s *Sim) look() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// change locks the Sim, and wakes those who wait when it is unlocked.
func (s *Sim) change() (unlock func()) {
	s.mu.Lock()
	return func() {
		if s.changed != nil {
			close(s.changed)
			s.changed = nil
		}
		s.mu.Unlock()
	}
}

// A snowflake is the milliseconds since Discord's epoch above a serial number.
const (
	discordEpoch = 1420070400000
	serialBits   = 22
)

func (s *Sim) newID() string {
	return s.snowflake(time.Now().UnixMilli() - discordEpoch)
}

func (s *Sim) snowflake(millis int64) string {
	s.serial++
	return strconv.FormatInt(millis<<serialBits|s.serial%(1<<serialBits), 10)
}

func randomText(length int) string {
	var text strings.Builder
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	return text.String()[:length]
}

// keep appends item to list and drops the oldest past limit.
func keep[T any](list []T, item T, limit int) []T {
	if len(list) >= limit {
		clear(list[:1])
		list = list[1:]
	}
	return append(list, item)
}

// remember adds value to a map whose keys are listed in order, oldest first,
// and drops the oldest past limit. It returns the new order.
func remember[T any](values map[string]T, order []string, key string, value T, limit int) []string {
	if len(order) >= limit {
		delete(values, order[0])
	}
	values[key] = value
	return keep(order, key, limit)
}

// object is a JSON object that is written once and never read back.
type object = map[string]any
