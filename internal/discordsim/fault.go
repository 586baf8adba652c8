package discordsim

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Fault is what goes wrong with one REST call. The zero value is nothing.
type Fault struct {
	// Delay holds the call before it takes effect, which it then does even if
	// the bot has given up. Linger holds the answer afterwards.
	Delay, Linger time.Duration
	// Status fails the call with that HTTP status and Discord's error Code.
	Status, Code int
	// RetryAfter is sent with a 429, in the body and, rounded up, as a header.
	RetryAfter time.Duration
	// Banned makes a 429 look like Discord's ban notice, whose wait is in the
	// header alone.
	Banned bool
	// HangUp fails the call by cutting the connection.
	HangUp bool
	// Apply lets a failed call take effect all the same.
	Apply bool
}

func (f Fault) fails() bool { return f.Status != 0 || f.HangUp }

func (f Fault) refusal() *refusal {
	return &refusal{status: f.Status, code: f.Code, message: http.StatusText(f.Status), retryAfter: f.RetryAfter, banned: f.Banned}
}

// Intercept has every later REST call meet the fault that hook returns. The
// hook runs on the call's own goroutine, so it may block to hold the call, and
// may use the Sim. It replaces any earlier hook; nil removes it.
func (s *Sim) Intercept(hook func(Call) Fault) {
	defer s.change()()
	s.intercept = hook
}

// FailNext is Intercept with a hook that has the next n calls on route meet f.
func (s *Sim) FailNext(n int, route Route, f Fault) {
	var seen atomic.Int64
	s.Intercept(func(c Call) Fault {
		if c.Route == route && seen.Add(1) <= int64(n) {
			return f
		}
		return Fault{}
	})
}

// SetDown starts or ends an outage of all Discord: sockets drop, and every
// call and dial gets a 503. Sessions can be resumed afterwards.
func (s *Sim) SetDown(down bool) {
	unlock := s.change()
	s.down = down
	unlock()
	if down {
		s.DropConnections()
	}
}

// RejectEmoji has Discord refuse buttons with these valid emoji, as it does
// with ones too new for it. Sending one is no mistake.
func (s *Sim) RejectEmoji(emoji ...string) {
	defer s.change()()
	s.rejectedEmoji = emoji
}

// Moment is a point in the opening of a gateway connection.
type Moment int

// When a HandshakeFault strikes. READY stands for RESUMED too.
const (
	InsteadOfHello Moment = iota + 1
	InsteadOfReady
	AfterReady
)

// HandshakeFault spoils the opening of one connection. With only When set,
// the Sim falls silent at that moment.
type HandshakeFault struct {
	When Moment
	// Op is an opcode to send: 7 (reconnect), 9 (invalid session, not
	// resumable), 1 (heartbeat) or 11 (its acknowledgement).
	Op int
	// Close is a code to close with.
	Close int
	// Drop cuts the socket, once what was sent before has left.
	Drop bool
}

// SpoilHandshakes has the next n connections meet f, in place of any faults
// still to come.
func (s *Sim) SpoilHandshakes(n int, f HandshakeFault) {
	defer s.change()()
	s.spoiled = slices.Repeat([]HandshakeFault{f}, n)
}

// spoil strikes, once, if this is the moment of the connection's fault.
func (c *Connection) spoil(now Moment) bool {
	f := c.fault
	if f.When != now {
		return false
	}
	c.fault = HandshakeFault{}
	switch {
	case f.Op == opInvalidSession:
		c.invalidate(false)
	case f.Op != 0:
		c.send(frame{op: f.Op})
	case f.Close != 0:
		c.close(f.Close)
	case f.Drop:
		c.close(websocket.CloseAbnormalClosure)
	default:
		c.silent = true
	}
	return true
}
