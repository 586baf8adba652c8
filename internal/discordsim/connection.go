package discordsim

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

// maxBacklog is how many frames may wait for a bot that has stopped reading
// before its connection is cut.
const maxBacklog = 4 * keptEvents

// Connection is one gateway socket. Its methods are the ways in which Discord
// loses or ends one.
type Connection struct {
	sim         *Sim
	socket      *websocket.Conn
	out         chan frame
	atResumeURL bool
	fault       HandshakeFault

	session *session // nil before READY, and once ended
	shard   Shard
	noAcks  bool
	silent  bool
	ended   bool
}

// Connections returns those that have had READY or RESUMED and are still
// open, oldest first.
func (s *Sim) Connections() []*Connection {
	defer s.look()()
	return slices.DeleteFunc(slices.Clone(s.connections), func(c *Connection) bool { return c.session == nil })
}

// Connected reports whether every shard has a connection that is not silenced.
func (s *Sim) Connected() bool {
	defer s.look()()
	held, counts := map[Shard]bool{}, map[int]int{}
	for _, c := range s.connections {
		if c.session != nil && !c.silent && !held[c.shard] {
			held[c.shard] = true
			if counts[c.shard.Count]++; counts[c.shard.Count] == c.shard.Count {
				return true
			}
		}
	}
	return false
}

// DropConnections drops every gateway socket.
func (s *Sim) DropConnections() {
	defer s.change()()
	for _, c := range s.connections {
		c.drop()
	}
}

// Shard returns the shard that the connection holds.
func (c *Connection) Shard() Shard {
	defer c.sim.look()()
	return c.shard
}

// Drop cuts the socket without a close frame. The session can be resumed.
func (c *Connection) Drop() {
	defer c.sim.change()()
	c.drop()
}

// Close closes the socket with a code. 4007 and 4009 also end the session.
func (c *Connection) Close(code int) {
	defer c.sim.change()()
	c.close(code)
}

// Reconnect sends op 7. Events are held for the resume from then on.
func (c *Connection) Reconnect() {
	defer c.sim.change()()
	c.send(frame{op: opReconnect})
	c.leave(true)
}

// Invalidate sends op 9, and ends the session unless it is resumable.
func (c *Connection) Invalidate(resumable bool) {
	defer c.sim.change()()
	c.invalidate(resumable)
}

// StopAcks leaves the connection's heartbeats unanswered. Events still flow.
func (c *Connection) StopAcks() {
	defer c.sim.change()()
	c.noAcks = true
}

// Silence keeps the socket open and sends nothing more on it.
func (c *Connection) Silence() {
	defer c.sim.change()()
	c.silent = true
}

func (c *Connection) send(f frame) {
	if c.silent || c.ended {
		return
	}
	select {
	case c.out <- f:
	default:
		c.drop()
	}
}

// leave parts the connection from its session.
func (c *Connection) leave(resumable bool) {
	if c.session == nil {
		return
	}
	if !resumable {
		c.sim.sessions = slices.DeleteFunc(c.sim.sessions, func(n *session) bool { return n == c.session })
	}
	c.session.conn, c.session = nil, nil
}

func (c *Connection) drop() {
	c.leave(true)
	c.ended = true
	_ = c.socket.Close()
}

func (c *Connection) close(code int) {
	c.send(frame{closeCode: code})
	c.leave(code != closeInvalidSequence && code != closeSessionTimedOut)
	c.ended = true
}

func (c *Connection) invalidate(resumable bool) {
	c.send(frame{op: opInvalidSession, data: encode(resumable)})
	c.leave(resumable)
}

func (c *Connection) reject(code int, mistake string) {
	c.sim.blame("gateway: %s (%d)", mistake, code)
	c.close(code)
}

func (s *Sim) serveGateway(w http.ResponseWriter, r *http.Request) {
	c := &Connection{sim: s, atResumeURL: "ws://"+r.Host == s.resumeURL}
	unlock := s.change()
	s.record(Handshake{Step: Dial, AtResumeURL: c.atResumeURL})
	down := s.down
	unlock()
	if down {
		http.Error(w, "Discord is down", http.StatusServiceUnavailable)
		return
	}
	var err error
	if c.socket, err = new(websocket.Upgrader).Upgrade(w, r, nil); err != nil {
		return // Upgrade has answered
	}
	c.open(r.URL.Query().Get("v"))
}

func (c *Connection) open(version string) {
	s := c.sim
	defer s.change()()
	if s.isClosed() {
		c.drop()
		return
	}
	c.out = make(chan frame, maxBacklog)
	s.connections = append(s.connections, c)
	s.running.Go(c.read)
	s.running.Go(c.write)
	if len(s.spoiled) > 0 {
		c.fault, s.spoiled = s.spoiled[0], s.spoiled[1:]
	}
	switch {
	case version != "9" && version != "10":
		c.reject(closeInvalidVersion, "the API version is not supported")
	case !c.spoil(InsteadOfHello):
		c.send(frame{op: opHello, data: encode(object{"heartbeat_interval": s.options.Heartbeat.Milliseconds()})})
	}
}

func (c *Connection) read() {
	for {
		_, payload, err := c.socket.ReadMessage()
		unlock := c.sim.change()
		if err != nil {
			c.leave(!websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway))
			c.drop()
			close(c.out)
			c.sim.connections = slices.DeleteFunc(c.sim.connections, func(other *Connection) bool { return other == c })
			unlock()
			return
		}
		if !c.ended && !c.silent {
			c.receive(payload)
		}
		unlock()
	}
}

// write sends frames until read ends. A broken socket is left for read to notice.
func (c *Connection) write() {
	var text []byte
	for f := range c.out {
		switch {
		case f.closeCode == websocket.CloseAbnormalClosure: // stands for no close frame at all
			_ = c.socket.Close()
			continue
		case f.closeCode != 0:
			_ = c.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.closeCode, ""))
			// Closing at once could reset the socket before the code is read.
			_ = c.socket.NetConn().SetReadDeadline(time.Now().Add(5 * time.Second))
			continue
		case f.op == opDispatch:
			text = fmt.Appendf(text[:0], `{"t":%q,"s":%d,"op":0,"d":%s}`, f.name, f.seq, []byte(f.data))
		default:
			text = fmt.Appendf(text[:0], `{"t":null,"s":null,"op":%d,"d":%s}`, f.op, []byte(encode(f.data)))
		}
		_ = c.socket.WriteMessage(websocket.TextMessage, text)
	}
}
