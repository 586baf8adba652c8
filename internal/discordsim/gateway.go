package discordsim

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	closeUnknownOpcode        = 4001
	closeDecodeError          = 4002
	closeNotAuthenticated     = 4003
	closeAuthenticationFailed = 4004
	closeAlreadyAuthenticated = 4005
	closeInvalidSequence      = 4007
	closeSessionTimedOut      = 4009
	closeInvalidShard         = 4010
	closeInvalidVersion       = 4012
	closeDisallowedIntents    = 4014

	intentGuilds      = 1 << 0
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

// Shard is one of Count shares of the servers.
type Shard struct{ ID, Count int }

// Step is a stage of opening a gateway connection.
type Step string

// The steps that the Sim records.
const (
	Dial     Step = "dial"
	Identify Step = "identify"
	Resume   Step = "resume"
)

// Handshake records an attempt at a Step, whether or not it succeeded.
type Handshake struct {
	Step Step
	At   time.Time
	// Shard and Intents are set for an Identify.
	Shard   Shard
	Intents int
	// AtResumeURL tells whether the bot dialled READY's resume_gateway_url.
	AtResumeURL bool
}

// Handshakes returns the latest attempts at step, oldest first.
func (s *Sim) Handshakes(step Step) []Handshake {
	defer s.look()()
	return slices.DeleteFunc(slices.Clone(s.handshakes), func(h Handshake) bool { return h.Step != step })
}

func (s *Sim) record(h Handshake) {
	h.At = time.Now()
	s.handshakes = keep(s.handshakes, h, keptRecords)
}

// session is a stream of events. It outlives a connection, and goes on
// collecting events for the next.
type session struct {
	id      string
	shard   Shard
	intents int
	seq     int
	recent  []frame
	conn    *Connection // nil between connections
}

type frame struct {
	op   int
	name string
	seq  int
	data json.RawMessage
	// closeCode makes it a close frame.
	closeCode int
}

func (n *session) emit(name string, data json.RawMessage) {
	n.seq++
	f := frame{op: opDispatch, name: name, seq: n.seq, data: data}
	n.recent = keep(n.recent, f, keptEvents)
	if n.conn != nil {
		n.conn.send(f)
	}
}

// dispatch sends an event to every session that holds the server's shard and
// has the intent, and returns how many there were.
func (s *Sim) dispatch(server *Server, intent int, name string, data json.RawMessage) int {
	sent := 0
	for _, n := range s.sessions {
		if n.intents&intent == intent && server.shard(n.shard.Count) == n.shard.ID {
			n.emit(name, data)
			sent++
		}
	}
	return sent
}

// receive acts on one payload from the bot. The Sim is locked.
func (c *Connection) receive(payload []byte) {
	var in struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if len(payload) > 4096 || json.Unmarshal(payload, &in) != nil {
		c.reject(closeDecodeError, "a payload is too long or is not JSON")
		return
	}
	switch in.Op {
	case opHeartbeat:
		if !c.noAcks {
			c.send(frame{op: opHeartbeatAck})
		}
	case opIdentify, opResume:
		c.authenticate(in.Op, in.Data)
	case opPresence:
		if c.session == nil {
			c.reject(closeNotAuthenticated, "a presence was sent before identifying")
		}
	default:
		c.reject(closeUnknownOpcode, "an opcode is not simulated")
	}
}

// credentials is the data of an identify or a resume.
type credentials struct {
	Token   string `json:"token"`
	Intents int    `json:"intents"`
	Shard   [2]int `json:"shard"`
	Session string `json:"session_id"`
	Seq     int    `json:"seq"`
}

func (c *Connection) authenticate(op int, data json.RawMessage) {
	s := c.sim
	in := credentials{Shard: [2]int{0, 1}}
	if json.Unmarshal(data, &in) != nil {
		c.reject(closeDecodeError, "an identify or resume is malformed")
		return
	}
	shard := Shard{in.Shard[0], in.Shard[1]}
	if op == opIdentify {
		s.identifiesLeft--
		s.record(Handshake{Step: Identify, Shard: shard, Intents: in.Intents, AtResumeURL: c.atResumeURL})
	} else {
		s.record(Handshake{Step: Resume, AtResumeURL: c.atResumeURL})
	}
	switch {
	case c.spoil(InsteadOfReady):
	case c.session != nil:
		c.reject(closeAlreadyAuthenticated, "one connection identified twice")
	case strings.TrimPrefix(in.Token, "Bot ") != s.Token:
		c.close(closeAuthenticationFailed)
	case op == opResume:
		c.resume(in.Session, in.Seq)
	default:
		c.identify(shard, in.Intents)
	}
}

func (c *Connection) identify(shard Shard, intents int) {
	s := c.sim
	bucket := shard.ID % s.options.MaxConcurrency
	switch {
	case s.identifiesLeft < 0:
		c.reject(closeAuthenticationFailed, "the day's identifies ran out, which resets the token")
		return
	case shard.ID < 0 || shard.ID >= shard.Count:
		c.reject(closeInvalidShard, "the shard does not exist")
		return
	case intents&privilegedIntents != 0:
		c.reject(closeDisallowedIntents, "a privileged intent was asked for")
		return
	case time.Since(s.lastIdentify[bucket]) < s.options.IdentifyGap:
		s.blame("gateway: shard %d identified %v after the last in its bucket", shard.ID, time.Since(s.lastIdentify[bucket]))
		c.invalidate(false)
		return
	}
	s.lastIdentify[bucket] = time.Now()

	n := &session{id: randomText(32), shard: shard, intents: intents, conn: c}
	c.session, c.shard = n, shard
	s.sessions = keep(s.sessions, n, keptSessions)
	servers := slices.DeleteFunc(slices.Clone(s.servers), func(g *Server) bool { return !g.joined || g.shard(shard.Count) != shard.ID })
	stubs := make([]object, len(servers))
	for i, g := range servers {
		stubs[i] = g.stub()
	}
	n.emit("READY", encode(object{
		"v": 10, "user": s.Bot.wire, "guilds": stubs, "session_id": n.id, "resume_gateway_url": s.resumeURL,
		"shard": []int{shard.ID, shard.Count}, "application": object{"id": s.Bot.ID, "flags": 0},
	}))
	for _, g := range servers {
		if intents&intentGuilds != 0 && !g.unavailable {
			n.emit("GUILD_CREATE", encode(g.wire()))
		}
	}
	c.spoil(AfterReady)
}

func (c *Connection) resume(id string, seq int) {
	at := slices.IndexFunc(c.sim.sessions, func(n *session) bool { return n.id == id })
	if at < 0 {
		c.invalidate(false)
		return
	}
	n := c.sim.sessions[at]
	missed := n.seq - seq
	switch {
	case missed < 0:
		c.reject(closeInvalidSequence, "a resume named an event that was never sent")
		return
	case missed > len(n.recent):
		c.invalidate(false)
		return
	case n.conn != nil:
		n.conn.drop()
	}
	n.conn, c.session, c.shard = c, n, n.shard
	for _, f := range n.recent[len(n.recent)-missed:] {
		c.send(f)
	}
	n.emit("RESUMED", encode(object{}))
	c.spoil(AfterReady)
}
