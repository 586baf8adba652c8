package bot

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// session is what one identify buys: a stream of events that can be resumed
// over one link after another.
type session struct {
	*shard
	discord *discordgo.Session
	begun   time.Time
	ready   chan struct{} // told of READY and RESUMED

	mu        sync.Mutex
	resumeURL string // empty until READY
	servers   map[string]bool
}

func (s *shard) newSession() *session {
	n := &session{shard: s, discord: quietSession("Bot " + s.Token), begun: time.Now(), ready: make(chan struct{}, 1), servers: map[string]bool{}}
	n.discord.ShardID, n.discord.ShardCount = s.ID, s.Count
	n.discord.Identify.Intents = discordgo.IntentsGuilds // for joins and removals; interactions need none
	n.discord.Compress = false
	n.discord.SyncEvents = true // in order, and without a goroutine each
	n.discord.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		if err := protect(func() error { n.dispatch(e); return nil }); err != nil {
			s.Log.Error("event failed", "event", e.Type, "error", err)
		}
	})
	return n
}

// dispatch must not wait: heartbeats are read by the same goroutine.
func (s *session) dispatch(e *discordgo.Event) {
	if e.Type == interactionEvent {
		s.receive(e.RawData)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch event := e.Struct.(type) {
	case *discordgo.Ready:
		s.begin(event, e.RawData)
		s.signalReady()
	case *discordgo.Resumed:
		s.signalReady()
	case *discordgo.GuildCreate:
		if id := event.ID; !s.servers[id] {
			s.servers[id] = true
			s.queue(func(ctx context.Context) error { return s.handlers.Joined(ctx, id) })
		}
	case *discordgo.GuildDelete:
		if id := event.ID; !event.Unavailable { // or else it is an outage
			delete(s.servers, id)
			s.queue(func(ctx context.Context) error { return s.handlers.Removed(ctx, id) })
		}
	}
}

func (s *session) begin(event *discordgo.Ready, raw json.RawMessage) {
	ready := struct {
		ResumeURL string `json:"resume_gateway_url"` // unknown to discordgo
	}{s.gatewayURL}
	if err := json.Unmarshal(raw, &ready); err != nil {
		s.Log.Warn("READY has no usable resume address", "error", err)
	}
	s.resumeURL = ready.ResumeURL

	ids := make([]string, len(event.Guilds))
	for i, server := range event.Guilds {
		ids[i] = server.ID
		s.servers[server.ID] = true
	}
	s.queue(func(ctx context.Context) error { return s.handlers.InServers(ctx, s.Shard, ids) })
}

func (s *session) signalReady() {
	select {
	case s.ready <- struct{}{}:
	default:
	}
}

// resumeAt returns where the session can be resumed, or "" if it never began.
func (s *session) resumeAt() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.resumeURL
}
