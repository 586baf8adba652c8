package store_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

func TestALockedDatabaseFailsAndRecovers(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	s := storetest.OpenURL(t, url)
	lock := `BEGIN IMMEDIATE`
	if strings.HasPrefix(url, "postgres") {
		lock = `BEGIN; LOCK TABLE identifies IN EXCLUSIVE MODE`
	}
	other := outsider(t, url)
	conn, err := other.Conn(t.Context())
	must(t, err)
	defer conn.Close()
	_, err = conn.ExecContext(t.Context(), lock)
	must(t, err)

	wantError(t, s.Write(t.Context(), mark(1)), store.ErrUnavailable)
	wantMarks(t, s)

	_, err = conn.ExecContext(t.Context(), `ROLLBACK`)
	must(t, err)
	mustWrite(t, s, mark(2))
	wantMarks(t, s, "2")
}

func TestAFullFileFailsAndRecovers(t *testing.T) {
	s := storetest.OpenURL(t, storetest.File(t))
	run := func(query string) func(*store.Tx) error {
		return func(tx *store.Tx) error { return tx.Exec(query) }
	}
	grow := func(tx *store.Tx) error {
		_ = mark(1)(tx)
		_ = tx.Exec(`INSERT INTO filler VALUES (zeroblob(1000000))`)
		return mark(2)(tx)
	}
	mustWrite(t, s, run(`CREATE TABLE filler (data BLOB)`))
	mustWrite(t, s, run(`PRAGMA max_page_count = 1`))

	err := s.Write(t.Context(), grow)
	wantError(t, err, store.ErrUnavailable)
	wantMessage(t, err, "full")
	wantMarks(t, s)

	mustWrite(t, s, run(`PRAGMA max_page_count = 100000`))
	mustWrite(t, s, grow)
	wantMarks(t, s, "1", "2")
}

// link is a network path to PostgreSQL that can fail.
type link struct {
	listener net.Listener
	server   string
	// fault sees what a client sends, and says what becomes of it.
	fault atomic.Pointer[func(sent []byte) fate]
}

type fate int

const (
	delivered fate = iota
	swallowed
	dropped
	deliveredThenDropped
)

func newLink(t *testing.T, server string) *link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	l := &link{listener: listener, server: server}
	l.mend()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(client)
		}
	}()
	return l
}

func (l *link) address() string                  { return l.listener.Addr().String() }
func (l *link) set(fault func(sent []byte) fate) { l.fault.Store(&fault) }
func (l *link) mend()                            { l.set(func([]byte) fate { return delivered }) }
func (l *link) cut()                             { l.set(func([]byte) fate { return dropped }) }
func (l *link) silence()                         { l.set(func([]byte) fate { return swallowed }) }

func (l *link) carry(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", l.server)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}()
	buffer := make([]byte, 1<<16)
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		switch (*l.fault.Load())(buffer[:n]) {
		case dropped:
			return
		case deliveredThenDropped:
			_ = client.Close()
			fallthrough
		case delivered:
			_, _ = server.Write(buffer[:n])
		}
	}
}

func openLinked(t *testing.T) (*store.Store, *link) {
	t.Helper()
	u, err := url.Parse(storetest.Postgres(t))
	must(t, err)
	l := newLink(t, u.Host)
	options := u.Query()
	options.Set("sslmode", "disable")
	u.Host, u.RawQuery = l.address(), options.Encode()
	return storetest.OpenURL(t, u.String()), l
}

func TestAnUnreachableServerFailsAndRecovers(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*link){"down": (*link).cut, "silent": (*link).silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, link := openLinked(t)
			fault(link)
			wantError(t, s.Write(t.Context(), mark(1)), store.ErrUnavailable)
			wantError(t, s.Ping(t.Context()), store.ErrUnavailable)
			link.mend()
			mustWrite(t, s, mark(2))
			wantMarks(t, s, "2")
		})
	}
}

func TestALostAnswerToACommitIsUncertain(t *testing.T) {
	s, link := openLinked(t)
	link.set(func(sent []byte) fate {
		if bytes.Contains(sent, []byte("commit")) {
			return deliveredThenDropped
		}
		return delivered
	})
	wantError(t, s.Write(t.Context(), mark(1)), store.ErrUncertain)
	link.mend()
	wantError(t, s.Write(t.Context(), mark(1)), store.ErrConflict)
}
