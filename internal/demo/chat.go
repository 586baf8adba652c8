package demo

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"rpsbot/internal/discordsim"
)

const (
	maxRequestSize = 256 << 10 // above a modal full of emoji
	shownMessages  = 200
)

var examples = []string{
	"/rps start variant:mug rounds:3",
	"/rps start opponent:@Ben",
	"/rps start difficulty:learning",
	"/rps tournament",
	"/rps stats",
	"/rps help",
}

//go:embed web
var web embed.FS

// chat is the one channel that the page shows.
type chat struct {
	sim     *discordsim.Sim
	channel *discordsim.Channel
	members []*member
	painter *painter
}

// member is someone the visitor can be.
type member struct {
	*discordsim.User
	Admin bool

	mu    sync.Mutex
	modal discordsim.Modal // the last one opened
}

func newChat(sim *discordsim.Sim) *chat {
	server := sim.NewServer("Demo server")
	c := &chat{sim: sim, channel: server.NewChannel("games")}
	names := map[string]string{sim.Bot.ID: sim.Bot.Name, c.channel.ID: c.channel.Name}
	for i, name := range []string{"Ann", "Ben", "Cy", "Dee"} {
		m := &member{User: sim.NewUser(name), Admin: i == 0}
		server.SetAdmin(m.User, m.Admin)
		c.members, names[m.ID] = append(c.members, m), name
	}
	c.painter = newPainter(names)
	return c
}

func (c *chat) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", c.page)
	mux.Handle("GET /web/page.css", http.FileServerFS(web))
	mux.Handle("GET /web/page.js", http.FileServerFS(web))
	mux.Handle("GET /members/{member}/messages", c.as(c.stream))
	mux.Handle("POST /members/{member}/suggest", c.as(c.suggest))
	mux.Handle("POST /members/{member}/run", c.as(c.act(c.run)))
	mux.Handle("POST /members/{member}/press", c.as(c.act(c.press)))
	mux.Handle("POST /members/{member}/submit", c.as(c.act(c.submit)))
	return http.MaxBytesHandler(mux, maxRequestSize)
}

func (c *chat) page(w http.ResponseWriter, _ *http.Request) {
	html, err := c.painter.paint("page", struct {
		Channel  *discordsim.Channel
		Members  []*member
		Examples []string
	}{c.channel, c.members, examples})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, html)
}

// memberHandler serves a member's request. The page shows its error to the visitor.
type memberHandler func(http.ResponseWriter, *http.Request, *member) error

func (c *chat) as(handle memberHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		at := slices.IndexFunc(c.members, func(m *member) bool { return m.Name == r.PathValue("member") })
		switch {
		case at < 0:
			http.Error(w, "there is no such member", http.StatusNotFound)
		case r.ParseForm() != nil:
			http.Error(w, "that is too long or is garbled", http.StatusBadRequest)
		default:
			if err := handle(w, r, c.members[at]); err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		}
	}
}

// act sends an interaction, and answers with the modal that it opens, if any.
// Messages reach the page by stream.
func (c *chat) act(send func(*http.Request, *member) (*discordsim.Interaction, error)) memberHandler {
	return func(w http.ResponseWriter, r *http.Request, m *member) error {
		interaction, err := send(r, m)
		if err != nil {
			return err
		}
		answer, err := interaction.Acknowledged(r.Context())
		if err != nil || answer.Type != discordsim.OpenModal {
			return err
		}
		m.mu.Lock()
		m.modal = answer.Modal
		m.mu.Unlock()
		html, err := c.painter.paint("modal", answer.Modal)
		fmt.Fprint(w, html)
		return err
	}
}

func (c *chat) run(r *http.Request, m *member) (*discordsim.Interaction, error) {
	return m.Run(c.channel, r.PostForm.Get("text"))
}

func (c *chat) press(r *http.Request, m *member) (*discordsim.Interaction, error) {
	message, ok := c.sim.Message(r.PostForm.Get("message"))
	if !ok {
		return nil, errors.New("that message is gone")
	}
	return m.PressID(message, r.PostForm.Get("button"))
}

func (c *chat) submit(r *http.Request, m *member) (*discordsim.Interaction, error) {
	values := map[string]string{}
	for label := range r.PostForm {
		values[label] = r.PostForm.Get(label)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.Submit(m.modal, values)
}

func (c *chat) suggest(w http.ResponseWriter, r *http.Request, m *member) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(m.Suggest(r.Context(), c.channel, r.PostForm.Get("text")))
}

// update tells the page which messages to show, and the HTML of those that are
// new or changed.
type update struct {
	Order   []string          `json:"order"`
	Changed map[string]string `json:"changed"`
}

// stream sends what m sees, and every change to it, as server-sent events.
func (c *chat) stream(w http.ResponseWriter, r *http.Request, m *member) error {
	w.Header().Set("Content-Type", "text/event-stream")
	var sent map[string]int // how often each message had been edited
	for {
		changed := c.sim.Changed()
		messages := m.Sees(c.channel)
		next, edits := update{[]string{}, map[string]string{}}, map[string]int{}
		for _, message := range messages[max(0, len(messages)-shownMessages):] {
			next.Order, edits[message.ID] = append(next.Order, message.ID), message.Edits
			if before, ok := sent[message.ID]; ok && before == message.Edits {
				continue
			}
			html, err := c.painter.paint("message", seenMessage{message, message.Pings(m.User)})
			if err != nil {
				return err
			}
			next.Changed[message.ID] = html
		}
		if sent == nil || len(next.Changed) > 0 || len(edits) != len(sent) {
			data, err := json.Marshal(next)
			if err != nil {
				return err
			}
			fmt.Fprintf(w, "data: %s\n\n", data)
			_ = http.NewResponseController(w).Flush() // a visitor who left ends the context
		}
		sent = edits
		select {
		case <-changed:
		case <-r.Context().Done():
			return nil
		}
	}
}
