package discordsim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"rpsbot/internal/discordsim"
)

func (r *rig) resume(ready payload) socket {
	r.t.Helper()
	s := r.dial(field(ready.Data, "resume_gateway_url"))
	s.op(10)
	s.say(fmt.Sprintf(`{"op": 6, "d": {"token": %q, "session_id": %q, "seq": %d}}`, r.Token, field(ready.Data, "session_id"), ready.Seq))
	return s
}

func TestEventsGoToTheirShard(t *testing.T) {
	r := offline(t, discordsim.Options{Shards: 2})
	far := r.NewServerOnShard("Far", 1, 2)
	zero, one, twin := r.identify(`"shard": [0, 2]`), r.identify(`"shard": [1, 2]`), r.identify(`"shard": [1, 2]`)
	zero.event("READY")
	twin.event("READY")
	if servers := field(one.event("READY").Data, "guilds"); !strings.Contains(servers, far.ID) {
		t.Errorf("shard 1 has %s, want %s among them", servers, far.ID)
	}
	if !r.Connected() {
		t.Error("not connected with every shard held")
	}

	must(r.ann.Run(far.NewChannel("far"), "/game start"))
	one.event("INTERACTION_CREATE")
	twin.event("INTERACTION_CREATE")
	zero.idle()

	must(r.ann.Run(r.NewBotDM(r.ann), "/game start"))
	zero.event("INTERACTION_CREATE")
	one.idle()

	for _, c := range r.Connections() {
		if c.Shard().ID == 0 {
			c.Drop()
		}
	}
	if r.Connected() {
		t.Error("connected with shard 1 held twice and shard 0 not at all")
	}
}

func TestOutageDiffersFromRemoval(t *testing.T) {
	r := offline(t, discordsim.Options{})
	s := r.identify(`"intents": 1`)
	s.event("READY")
	s.event("GUILD_CREATE")

	r.server.SetUnavailable(true)
	if got := field(s.event("GUILD_DELETE").Data, "unavailable"); got != "true" {
		t.Errorf("an outage has unavailable = %q", got)
	}
	r.server.SetUnavailable(false)
	s.event("GUILD_CREATE")
	r.server.RemoveBot()
	if got := field(s.event("GUILD_DELETE").Data, "unavailable"); got != "" {
		t.Errorf("a removal has unavailable = %q", got)
	}
	if got := field(r.identify(`"intents": 1`).event("READY").Data, "guilds"); got != "[]" {
		t.Errorf("READY after a removal lists %s", got)
	}
}

func TestResume(t *testing.T) {
	for name, test := range map[string]struct {
		end       func(*discordsim.Connection, socket)
		resumable bool
	}{
		"drop":      {func(c *discordsim.Connection, s socket) { c.Drop(); s.closed(1006) }, true},
		"4000":      {func(c *discordsim.Connection, s socket) { c.Close(4000); s.closed(4000) }, true},
		"4009":      {func(c *discordsim.Connection, s socket) { c.Close(4009); s.closed(4009) }, false},
		"op 7":      {func(c *discordsim.Connection, s socket) { c.Reconnect(); s.op(7) }, true},
		"op 9 true": {func(c *discordsim.Connection, s socket) { c.Invalidate(true); s.op(9) }, true},
		"op 9":      {func(c *discordsim.Connection, s socket) { c.Invalidate(false); s.op(9) }, false},
		"silence":   {func(c *discordsim.Connection, _ socket) { c.Silence() }, true},
		"goodbye": {func(_ *discordsim.Connection, s socket) {
			_ = s.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, ""))
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := offline(t, discordsim.Options{})
			first := r.identify(`"intents": 0`)
			ready := first.event("READY")
			test.end(r.Connections()[0], first)
			if err := r.Wait(t.Context(), func() bool { return !r.Connected() }); err != nil {
				t.Fatal(err)
			}
			missed := must(r.ann.Run(r.channel, "/game start"))

			second := r.resume(ready)
			if !test.resumable {
				second.op(9)
				return
			}
			if got := second.event("INTERACTION_CREATE"); field(got.Data, "id") != missed.ID || got.Seq != ready.Seq+1 {
				t.Errorf("replayed %s as number %d", got.Data, got.Seq)
			}
			second.event("RESUMED")
			if got := r.Handshakes(discordsim.Resume); len(got) != 1 || !got[0].AtResumeURL {
				t.Errorf("resumes = %+v", got)
			}
		})
	}
}

func TestBadIdentifies(t *testing.T) {
	r := offline(t, discordsim.Options{})
	r.identify(`"token": "wrong"`).closed(4004)
	r.wantMistakes(0)
	r.identify(`"shard": [2, 2]`).closed(4010)
	r.identify(`"intents": 2`).closed(4014)
	r.SetIdentifiesLeft(0)
	r.identify(`"intents": 0`).closed(4004)
	r.wantMistakes(3)
}

func TestIdentifiesArePacedByBucket(t *testing.T) {
	r := offline(t, discordsim.Options{MaxConcurrency: 2, IdentifyGap: time.Hour})
	r.identify(`"shard": [0, 4]`).event("READY")
	r.identify(`"shard": [1, 4]`).event("READY")
	r.identify(`"shard": [2, 4]`).op(9)
	r.wantMistakes(1)
	if got := field(r.want(200, 0, "GET", "/gateway/bot", "").body, "session_start_limit.remaining"); got != "997" {
		t.Errorf("%s identifies remain, want 997", got)
	}
}

func TestSpoiledHandshakes(t *testing.T) {
	r := offline(t, discordsim.Options{})
	r.SpoilHandshakes(2, discordsim.HandshakeFault{When: discordsim.InsteadOfHello, Op: 7})
	r.dial("").op(7)
	r.dial("").op(7)
	r.dial("").op(10)

	r.SpoilHandshakes(1, discordsim.HandshakeFault{When: discordsim.InsteadOfReady, Op: 9})
	r.identify(`"intents": 0`).op(9)
	r.SpoilHandshakes(1, discordsim.HandshakeFault{When: discordsim.InsteadOfReady, Close: 4011})
	r.identify(`"intents": 0`).closed(4011)

	r.SpoilHandshakes(1, discordsim.HandshakeFault{When: discordsim.AfterReady, Drop: true})
	s := r.identify(`"intents": 0`)
	s.event("READY")
	s.closed(1006)
}

func TestStoppedAcksLeaveEventsFlowing(t *testing.T) {
	r := online(t, discordsim.Options{})
	r.socket.idle()
	r.Connections()[0].StopAcks()
	r.socket.say(`{"op": 1, "d": 1}`)
	r.receive(r.ann.Run(r.channel, "/game start"))
	// Payloads are handled in order, so an acknowledgement would precede this close.
	r.socket.say(`{"op": 99}`)
	r.socket.closed(4001)
}

func TestDown(t *testing.T) {
	r := online(t, discordsim.Options{})
	r.SetDown(true)
	r.socket.closed(1006)
	r.want(503, 0, "GET", "/gateway/bot", "")
	r.SetDown(false)
	r.identify(`"intents": 0`).event("READY")
}

func TestEndpointURLDivertsInteractions(t *testing.T) {
	r := online(t, discordsim.Options{})
	r.SetInteractionsEndpoint("https://example.test/hook")
	for _, path := range []string{"/applications/@me", "/oauth2/applications/@me"} {
		if got := field(r.want(200, 0, "GET", path, "").body, "interactions_endpoint_url"); got != "https://example.test/hook" {
			t.Errorf("%s has the endpoint %q", path, got)
		}
	}
	must(r.ann.Run(r.channel, "/game start"))
	r.socket.idle()
}
