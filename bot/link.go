package bot

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// heartbeatRequest has discordgo send a heartbeat at once.
const heartbeatRequest = `{"op":1}`

const (
	closeToResume = 4000 // 1000 and 1001 end the session
	maxControl    = 128  // once the session runs, anything longer is an event
)

var (
	errReconnect   = errors.New("asked to reconnect")
	errSessionOver = errors.New("the session is no longer valid")
	errSilent      = errors.New("the gateway stopped answering")
)

// link connects a session to the gateway, and returns why that ended.
//
// It holds the socket itself and relays to discordgo over a pipe, because
// discordgo cannot be trusted with a connection's end: it deadlocks on op 7 or
// 11 during the handshake, identifies at once on every op 9, hides close codes,
// waits for ever on a silent server, and closes in a way that forfeits the
// resume. So it sees none of these, only its pipe closing.
func link(ctx context.Context, session *discordgo.Session, address string, handshake time.Duration, p *pulse) error {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: handshake, ReadBufferSize: 32 << 10}
	discord, _, err := dialer.DialContext(ctx, strings.TrimSuffix(address, "/")+"/?v=10&encoding=json", nil) //nolint:bodyclose // the dialer has read it
	if err != nil {
		return err
	}
	discord.SetCloseHandler(func(int, string) error { return nil }) // an echo of 1000 would end the session
	hangUp := func() {
		code := closeToResume
		if ctx.Err() != nil {
			code = websocket.CloseNormalClosure // shows the bot as offline
		}
		_ = discord.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
		_ = discord.Close()
	}
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()

	near, far := net.Pipe()
	session.Client = &http.Client{Transport: pipeAddress{}}
	session.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return near, nil }}
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		if protect(session.Open) != nil {
			_ = near.Close()
		}
	}()
	defer func() {
		_ = far.Close()
		<-opened
	}()

	library, err := accept(far)
	if err != nil {
		return fmt.Errorf("opening the session: %w", err)
	}
	go func() {
		defer hangUp()
		for {
			kind, payload, err := library.ReadMessage()
			if err != nil {
				return
			}
			// If the socket is broken its reader learns why, perhaps from a close code.
			_ = discord.WriteMessage(kind, payload)
		}
	}()
	return protect(func() error { return relay(discord, library, handshake, p) })
}

// relay passes on what Discord sends, until that means the end of the link.
func relay(discord, library *websocket.Conn, handshake time.Duration, p *pulse) error {
	var (
		running   bool // whether discordgo is past its handshake
		heartbeat time.Duration
		payload   bytes.Buffer
	)
	expect := func(within time.Duration) { _ = discord.SetReadDeadline(time.Now().Add(within)) }
	var passing sync.Mutex
	pass := func(kind int, payload []byte) error {
		passing.Lock()
		defer passing.Unlock()
		return library.WriteMessage(kind, payload)
	}
	defer p.probeWith(nil)
	for expect(handshake); ; payload.Reset() {
		kind, reader, err := discord.NextReader()
		if err == nil {
			_, err = payload.ReadFrom(reader)
		}
		if os.IsTimeout(err) {
			return errSilent
		} else if err != nil {
			return err
		}

		var control struct {
			Op   int             `json:"op"`
			Data json.RawMessage `json:"d"`
		}
		if !running || payload.Len() <= maxControl {
			if err := json.Unmarshal(payload.Bytes(), &control); err != nil {
				return fmt.Errorf("reading the gateway: %w", err)
			}
		}
		p.beat(control.Op == opHeartbeatAck)
		switch control.Op {
		case opHello:
			var hello struct {
				Milliseconds float64 `json:"heartbeat_interval"`
			}
			if json.Unmarshal(control.Data, &hello) != nil || hello.Milliseconds < 1 {
				return errors.New("the gateway's hello has no heartbeat interval")
			}
			heartbeat = time.Duration(hello.Milliseconds) * time.Millisecond
		case opDispatch:
			if !running {
				running = true
				expect(2 * heartbeat)
				p.probeWith(func() {
					expect(handshake)
					_ = pass(websocket.TextMessage, []byte(heartbeatRequest)) // if it fails, so does the relay
				})
			}
		case opHeartbeatAck:
			if !running {
				continue
			}
			expect(2 * heartbeat)
		case opReconnect:
			return errReconnect
		case opInvalidSession:
			if string(control.Data) == "true" {
				return errReconnect
			}
			return errSessionOver
		}
		if err := pass(kind, slim(payload.Bytes())); err != nil {
			return err
		}
	}
}

// accept answers discordgo's websocket handshake on the pipe.
func accept(pipe net.Conn) (*websocket.Conn, error) {
	buffered := bufio.NewReadWriter(bufio.NewReader(pipe), bufio.NewWriter(pipe))
	request, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return nil, err
	}
	return new(websocket.Upgrader).Upgrade(hijacked{pipe: pipe, buffered: buffered}, request, nil)
}

// hijacked is all that an Upgrader needs of a server, given a valid request.
type hijacked struct {
	http.ResponseWriter
	pipe     net.Conn
	buffered *bufio.ReadWriter
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.pipe, h.buffered, nil }

// pipeAddress answers a session's only REST call, which asks where to dial.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe"}`))}, nil
}
