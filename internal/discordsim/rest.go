package discordsim

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	maxRequestSize = 25 << 20
	maxFileSize    = 10 << 20
)

// Route names a REST endpoint by its method and path.
type Route string

// The routes that the Sim serves. With a token, {message} is mostly @original.
const (
	GetGateway          Route = "GET /gateway"
	GetGatewayBot       Route = "GET /gateway/bot"
	GetUser             Route = "GET /users/@me"
	GetApplication      Route = "GET /applications/@me"
	GetOAuthApplication Route = "GET /oauth2/applications/@me"
	PutCommands         Route = "PUT /applications/{application}/commands"
	Callback            Route = "POST /interactions/{interaction}/{token}/callback"
	FollowUp            Route = "POST /webhooks/{application}/{token}"
	GetByToken          Route = "GET /webhooks/{application}/{token}/messages/{message}"
	EditByToken         Route = "PATCH /webhooks/{application}/{token}/messages/{message}"
	DeleteByToken       Route = "DELETE /webhooks/{application}/{token}/messages/{message}"
	PostInChannel       Route = "POST /channels/{channel}/messages"
	EditInChannel       Route = "PATCH /channels/{channel}/messages/{message}"
)

// Call is one REST request from the bot.
type Call struct {
	// Route is empty for a path that the Sim does not serve.
	Route  Route
	Method string
	// Path is what follows /api/v10.
	Path  string
	Query url.Values
	// Body is the JSON, also of a multipart request.
	Body  []byte
	Files []Attachment
	// Channel is the id of the channel concerned, on token routes too.
	Channel string
	// Interaction is the id of the interaction whose token was used.
	Interaction string
	At          time.Time

	// Status is the HTTP status of the answer and Code is Discord's error code.
	// Both are zero until the call is answered, and after a hang-up.
	Status, Code int
}

// Calls returns the latest 2,000 answered calls, oldest first.
func (s *Sim) Calls() []Call {
	defer s.look()()
	return slices.Clone(s.calls)
}

// Count returns how many calls have arrived on the given routes, or on all
// routes if none is given. Refused and failed calls count.
func (s *Sim) Count(routes ...Route) int {
	defer s.look()()
	total := 0
	for route, n := range s.counts {
		if len(routes) == 0 || slices.Contains(routes, route) {
			total += n
		}
	}
	return total
}

// request is a call on its way through an endpoint.
type request struct {
	Call
	http       *http.Request
	header     http.Header // of the response
	token      *token      // nil if the path has none that is known
	unreadable *refusal
}

// endpoint serves a route with the Sim locked. A nil body is answered with 204.
type endpoint func(*request) (body any, no *refusal)

func (s *Sim) routes() http.Handler {
	mux := http.NewServeMux()
	for route, serve := range map[Route]endpoint{
		GetGateway:          s.getGateway,
		GetGatewayBot:       s.asBot(s.getGatewayBot),
		GetUser:             s.asBot(s.getUser),
		GetApplication:      s.asBot(s.getApplication),
		GetOAuthApplication: s.asBot(s.getApplication),
		PutCommands:         s.asBot(s.putCommands),
		Callback:            s.callback,
		FollowUp:            s.withToken(s.followUp),
		GetByToken:          s.withToken(s.getByToken),
		EditByToken:         s.withToken(s.editByToken),
		DeleteByToken:       s.withToken(s.deleteByToken),
		PostInChannel:       s.asBot(s.inChannel(s.postInChannel)),
		EditInChannel:       s.asBot(s.inChannel(s.editInChannel)),
	} {
		for _, version := range []string{"v9", "v10"} {
			mux.Handle(strings.Replace(string(route), " ", " /api/"+version, 1), s.rest(route, serve))
		}
	}
	mux.Handle("/api/", s.rest("", func(*request) (any, *refusal) { return nil, unknownRoute }))
	mux.HandleFunc("GET /{$}", s.serveGateway)
	return mux
}

func (s *Sim) asBot(serve endpoint) endpoint {
	return func(r *request) (any, *refusal) {
		if r.http.Header.Get("Authorization") != "Bot "+s.Token {
			return nil, unauthorized
		}
		return serve(r)
	}
}

func (s *Sim) rest(route Route, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		_, path, _ := strings.Cut(strings.TrimPrefix(hr.URL.Path, "/api/"), "/")
		r := &request{http: hr, header: w.Header(), Call: Call{
			Route: route, Method: hr.Method, Path: "/" + path, Query: hr.URL.Query(), At: time.Now(),
		}}
		hr.Body = http.MaxBytesReader(w, hr.Body, maxRequestSize)
		if r.unreadable = r.read(); r.unreadable != nil && hr.Context().Err() != nil {
			return // the bot went away in mid-request
		}
		s.answer(w, r, serve)
	}
}

func (s *Sim) answer(w http.ResponseWriter, r *request, serve endpoint) {
	fault := s.arrive(r)
	s.pause(fault.Delay)
	body := s.settle(r, serve, fault)
	s.pause(fault.Linger)
	if fault.HangUp {
		panic(http.ErrAbortHandler)
	}
	if body == nil {
		w.WriteHeader(r.Status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.Status)
	_, _ = w.Write(encode(body))
}

// arrive counts a call and asks what fault it is to meet.
func (s *Sim) arrive(r *request) Fault {
	unlock := s.change()
	s.counts[r.Route]++
	r.Channel = r.http.PathValue("channel")
	if r.token = s.findToken(r.http.PathValue("token")); r.token != nil {
		r.Channel, r.Interaction = r.token.channel.ID, r.token.origin.ID
	}
	down, intercept := s.down, s.intercept
	unlock()

	if s.options.Inspect != nil {
		if err := s.options.Inspect(r.Call); err != nil {
			unlock := s.change()
			s.blame("%s: %v", r.Route, err)
			unlock()
		}
	}
	switch {
	case down:
		return Fault{Status: http.StatusServiceUnavailable}
	case intercept != nil:
		return intercept(r.Call)
	default:
		return Fault{}
	}
}

// settle carries out a call, records it and returns the body of its answer.
func (s *Sim) settle(r *request, serve endpoint, fault Fault) (body any) {
	defer s.change()()
	if r.token != nil && fault != (Fault{}) {
		r.token.excused = true
	}
	var no *refusal
	if !fault.fails() || fault.Apply {
		if no = r.unreadable; no == nil {
			body, no = serve(r)
		}
		if no != nil && no.mistake {
			s.blame("%s: %s", cmp.Or(string(r.Route), r.Method+" "+r.Path), no)
		}
	}
	if fault.fails() {
		no = fault.refusal()
	}
	switch {
	case no != nil:
		r.Status, r.Code, body = no.status, no.code, no.wire(r.header)
	case body == nil:
		r.Status = http.StatusNoContent
	default:
		r.Status = http.StatusOK
	}
	s.calls = keep(s.calls, r.Call, keptRecords)
	return body
}

func (s *Sim) pause(d time.Duration) {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-s.closed:
		}
	}
}

// read fills in the call's Body and Files.
func (r *request) read() *refusal {
	kind, _, _ := mime.ParseMediaType(r.http.Header.Get("Content-Type"))
	if kind == "multipart/form-data" {
		return r.readMultipart()
	}
	var err error
	if r.Body, err = io.ReadAll(r.http.Body); err != nil {
		return tooLarge
	}
	if len(r.Body) > 0 && kind != "application/json" {
		return invalidBody("body", "CONTENT_TYPE_INVALID", "expected JSON or a multipart form")
	}
	return nil
}

func (r *request) readMultipart() *refusal {
	if err := r.http.ParseMultipartForm(maxRequestSize); err != nil {
		return invalidBody("body", "BASE_TYPE_INVALID", err.Error())
	}
	r.Body = []byte(r.http.PostFormValue("payload_json"))
	for _, field := range slices.Sorted(maps.Keys(r.http.MultipartForm.File)) {
		file, header, err := r.http.FormFile(field)
		if err != nil || header.Size > maxFileSize {
			return tooLarge
		}
		data, _ := io.ReadAll(file) // from memory
		r.Files = append(r.Files, Attachment{
			ID:       strings.Trim(field, "files[]"),
			Filename: header.Filename, URL: "attachment://" + header.Filename, Size: len(data), Data: data,
		})
	}
	return nil
}

func decode(data []byte, into any) *refusal {
	if err := json.Unmarshal(data, into); err != nil {
		return invalidBody("body", "BASE_TYPE_INVALID", err.Error())
	}
	return nil
}

func (r *request) draft() (draft, *refusal) {
	d := draft{files: r.Files}
	no := decode(r.Body, &d)
	return d, no
}

// encode marshals one of the Sim's own values, which cannot fail.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
