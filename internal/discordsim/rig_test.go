package discordsim_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"rpsbot/internal/discordsim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const definitions = `[
	{"name": "game", "description": "Games", "contexts": [0, 1, 2], "integration_types": [0, 1], "options": [
		{"type": 1, "name": "start", "description": "Start one", "options": [
			{"type": 3, "name": "variant", "description": "Rules", "autocomplete": true, "max_length": 20},
			{"type": 4, "name": "rounds", "description": "Length", "min_value": 1, "max_value": 100},
			{"type": 3, "name": "typos", "description": "Mercy", "choices": [{"name": "Ask again", "value": "ask"}]},
			{"type": 5, "name": "open", "description": "For all"},
			{"type": 6, "name": "opponent", "description": "Whom"}]},
		{"type": 1, "name": "pick", "description": "Move", "options": [
			{"type": 3, "name": "move", "description": "Which", "required": true}]}]},
	{"name": "admin", "description": "Admin", "default_member_permissions": "32", "contexts": [0], "integration_types": [0], "options": [
		{"type": 2, "name": "variant", "description": "Variants", "options": [{"type": 1, "name": "add", "description": "Add"}]}]}]`

const card = `{"content": "card", "components": [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go:1"}]}]}`

// rig plays the bot by hand, on the bare protocols.
type rig struct {
	*discordsim.Sim
	t        *testing.T
	server   *discordsim.Server
	channel  *discordsim.Channel
	ann, ben *discordsim.User
	socket   socket
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// offline returns a rig whose bot has registered its commands.
func offline(t *testing.T, o discordsim.Options) *rig {
	t.Helper()
	if o.Deadline == 0 {
		o.Deadline = time.Minute
	}
	r := &rig{Sim: must(discordsim.Start(o)), t: t}
	t.Cleanup(r.Close)
	r.server = r.NewServer("Games")
	r.channel, r.ann, r.ben = r.server.NewChannel("general"), r.NewUser("Ann"), r.NewUser("Ben")
	r.want(200, 0, "PUT", "/applications/"+r.Bot.ID+"/commands", definitions)
	return r
}

// online returns a rig whose bot has also identified, with no intents.
func online(t *testing.T, o discordsim.Options) *rig {
	t.Helper()
	r := offline(t, o)
	r.socket = r.identify(`"intents": 0`)
	r.socket.event("READY")
	return r
}

type response struct {
	status int
	header http.Header
	body   []byte
	ID     string `json:"id"`
	Code   int    `json:"code"`
}

func (r *rig) send(method, path, contentType string, body io.Reader) (response, error) {
	request := must(http.NewRequestWithContext(r.t.Context(), method, r.APIURL+path, body))
	request.Header.Set("Authorization", "Bot "+r.Token)
	request.Header.Set("Content-Type", contentType)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = answer.Body.Close() }()
	got := response{status: answer.StatusCode, header: answer.Header, body: must(io.ReadAll(answer.Body))}
	_ = json.Unmarshal(got.body, &got) // not every body is an object
	return got, nil
}

func (r *rig) want(status, code int, method, path, body string) response {
	r.t.Helper()
	got := must(r.send(method, path, "application/json", strings.NewReader(body)))
	if got.status != status || got.Code != code {
		r.t.Fatalf("%s %.60s: got %d %s, want %d with code %d", method, path, got.status, got.body, status, code)
	}
	return got
}

func (r *rig) wantMistakes(n int) {
	r.t.Helper()
	if got := r.Mistakes(); len(got) != n {
		r.t.Fatalf("mistakes = %q, want %d", got, n)
	}
}

// delivery is an interaction as both sides know it.
type delivery struct {
	*discordsim.Interaction
	raw                         json.RawMessage
	callback, webhook, original string
}

func (r *rig) receive(i *discordsim.Interaction, err error) delivery {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	raw := r.socket.event("INTERACTION_CREATE").Data
	token := field(raw, "token")
	webhook := "/webhooks/" + r.Bot.ID + "/" + token
	return delivery{i, raw, "/interactions/" + i.ID + "/" + token + "/callback", webhook, webhook + "/messages/@original"}
}

// reply runs a command in c and answers it with data.
func (r *rig) reply(c *discordsim.Channel, data string) (delivery, discordsim.Message) {
	r.t.Helper()
	d := r.receive(r.ann.Run(c, "/game start"))
	r.want(204, 0, "POST", d.callback, `{"type": 4, "data": `+data+`}`)
	return d, must(d.Wait(r.t.Context())).Message
}

func messagePath(m discordsim.Message) string {
	return "/channels/" + m.ChannelID + "/messages/" + m.ID
}

// field returns the JSON at a dotted path, without a string's quotes.
func field(raw json.RawMessage, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		_ = json.Unmarshal(raw, &object) // what is missing is empty
		raw = object[key]
	}
	return string(bytes.Trim(raw, `"`))
}

type socket struct {
	*websocket.Conn
	t *testing.T
}

type payload struct {
	Op   int             `json:"op"`
	Name string          `json:"t"`
	Seq  int             `json:"s"`
	Data json.RawMessage `json:"d"`
}

func (r *rig) dial(url string) socket {
	r.t.Helper()
	if url == "" {
		url = field(r.want(200, 0, "GET", "/gateway", "").body, "url")
	}
	conn, answer, err := websocket.DefaultDialer.Dial(url+"/?v=10&encoding=json", nil)
	if err != nil {
		r.t.Fatal(err)
	}
	_ = answer.Body.Close()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	r.t.Cleanup(func() { _ = conn.Close() })
	return socket{conn, r.t}
}

func (r *rig) identify(fields string) socket {
	r.t.Helper()
	s := r.dial("")
	s.op(10)
	s.say(`{"op": 2, "d": {"token": "` + r.Token + `", ` + fields + `}}`)
	return s
}

func (s socket) say(text string) {
	s.t.Helper()
	if err := s.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

func (s socket) op(want int) payload {
	s.t.Helper()
	var p payload
	if err := s.ReadJSON(&p); err != nil || p.Op != want {
		s.t.Fatalf("got op %d %s (%v), want op %d", p.Op, p.Name, err, want)
	}
	return p
}

func (s socket) event(want string) payload {
	s.t.Helper()
	p := s.op(0)
	if p.Name != want {
		s.t.Fatalf("got %s, want %s", p.Name, want)
	}
	return p
}

// idle checks that a heartbeat's acknowledgement is the next thing to arrive.
func (s socket) idle() {
	s.t.Helper()
	s.say(`{"op": 1, "d": null}`)
	s.op(11)
}

func (s socket) closed(code int) {
	s.t.Helper()
	if _, text, err := s.ReadMessage(); !websocket.IsCloseError(err, code) {
		s.t.Fatalf("got %s (%v), want close code %d", text, err, code)
	}
}
