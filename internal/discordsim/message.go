package discordsim

import (
	"slices"
	"strings"
	"time"
)

const (
	flagEphemeral = 1 << 6
	flagLoading   = 1 << 7
	flagSilent    = 1 << 12
)

// Message is a snapshot of a message: later edits do not change it. Treat its
// slices as read-only.
type Message struct {
	ID          string       `json:"id"`
	ChannelID   string       `json:"channel_id"`
	Type        int          `json:"type"`
	Author      Author       `json:"author"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Rows        []Component  `json:"components"`
	Attachments []Attachment `json:"attachments"`
	Flags       int          `json:"flags"`
	Posted      time.Time    `json:"timestamp"`
	Edited      *time.Time   `json:"edited_timestamp"`
	// Origin is the interaction that the message answers, or nil.
	Origin *Origin `json:"interaction_metadata,omitempty"`
	// Pinged lists who was notified when the message was posted. Edits and
	// embeds notify nobody.
	Pinged         []Author `json:"mentions"`
	PingedRoles    []string `json:"mention_roles"`
	PingedEveryone bool     `json:"mention_everyone"`
	ApplicationID  string   `json:"application_id,omitempty"`
	WebhookID      string   `json:"webhook_id,omitempty"`
	Pinned         bool     `json:"pinned"`
	TTS            bool     `json:"tts"`

	// Edits counts the changes since it was posted.
	Edits int `json:"-"`

	nonce string
}

// Origin says whose interaction a message answers.
type Origin struct {
	ID     string          `json:"id"`
	Type   InteractionType `json:"type"`
	User   Author          `json:"user"`
	Owners Owners          `json:"authorizing_integration_owners"`
	// Command is such as "rps start", and empty for a press.
	Command string `json:"name,omitempty"`
}

// Owners says whose installation of the app allowed an interaction: a
// server's, which is "0" in the bot's DM, or a user's.
type Owners struct {
	Server string `json:"0,omitempty"`
	User   string `json:"1,omitempty"`
}

// Embed is a rich embed.
type Embed struct {
	Type        string  `json:"type,omitempty"`
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	URL         string  `json:"url,omitempty"`
	Color       int     `json:"color,omitempty"`
	Author      Byline  `json:"author,omitzero"`
	Fields      []Field `json:"fields,omitempty"`
	Image       Image   `json:"image,omitzero"`
	Footer      Footer  `json:"footer,omitzero"`
}

// Byline is the line above an embed's title.
type Byline struct {
	Name string `json:"name"`
}

// Field is a named value in an embed.
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// Image is an embed's picture. An uploaded one has the URL of its Attachment.
type Image struct {
	URL string `json:"url"`
}

// Footer is the last line of an embed.
type Footer struct {
	Text string `json:"text"`
}

// Attachment is an uploaded file. Its URL is attachment://Filename.
type Attachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
	Size     int    `json:"size"`
	URL      string `json:"url"`
	Data     []byte `json:"-"`
}

const (
	actionRow = 1
	button    = 2
	textInput = 4
	label     = 18

	linkButton = 5
)

// Component is a row, a button, a text input or the label around one.
type Component struct {
	Type     int    `json:"type"`
	CustomID string `json:"custom_id,omitempty"`
	Label    string `json:"label,omitempty"`
	Style    int    `json:"style,omitempty"`

	Components []Component `json:"components,omitempty"` // of a row
	Component  *Component  `json:"component,omitempty"`  // of a label

	Emoji    *Emoji `json:"emoji,omitempty"`
	URL      string `json:"url,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`

	Value       string `json:"value,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	Required    *bool  `json:"required,omitempty"`
	MinLength   int    `json:"min_length,omitempty"`
	MaxLength   int    `json:"max_length,omitempty"`
}

// Emoji is the picture on a button.
type Emoji struct {
	Name string `json:"name"`
}

// Private reports whether only the user in Origin sees the message.
func (m Message) Private() bool { return m.Flags&flagEphemeral != 0 }

// Loading reports whether the message is a deferral's "thinking" placeholder.
func (m Message) Loading() bool { return m.Flags&flagLoading != 0 }

func (m Message) visibleTo(u *User) bool { return !m.Private() || m.Origin.User.ID == u.ID }

// Pings reports whether posting the message notified u by name.
func (m Message) Pings(u *User) bool {
	return slices.ContainsFunc(m.Pinged, func(a Author) bool { return a.ID == u.ID })
}

// Embed returns the first embed, or an empty one.
func (m Message) Embed() Embed {
	if len(m.Embeds) == 0 {
		return Embed{}
	}
	return m.Embeds[0]
}

// Field returns the value of the first embed's field of that name, or "".
func (m Message) Field(name string) string {
	for _, f := range m.Embed().Fields {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// Buttons returns the buttons of every row, in order.
func (m Message) Buttons() []Component {
	var buttons []Component
	for _, row := range m.Rows {
		buttons = append(buttons, row.Components...)
	}
	return buttons
}

// Button returns the first button with that label.
func (m Message) Button(label string) (Component, bool) {
	for _, b := range m.Buttons() {
		if b.Label == label {
			return b, true
		}
	}
	return Component{}, false
}

// String returns all the message's text, markup included, with a line for
// each part, fields as "Name: value" and buttons as "[Label]".
func (m Message) String() string {
	lines := []string{m.Content}
	for _, e := range m.Embeds {
		lines = append(lines, e.Author.Name, e.Title, e.Description)
		for _, f := range e.Fields {
			lines = append(lines, f.Name+": "+f.Value)
		}
		lines = append(lines, e.Footer.Text)
	}
	for _, row := range m.Rows {
		var labels []string
		for _, b := range row.Components {
			labels = append(labels, "["+b.Label+"]")
		}
		lines = append(lines, strings.Join(labels, " "))
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Message returns the message with that id as it is now.
func (s *Sim) Message(id string) (Message, bool) {
	defer s.look()()
	m, ok := s.messages[id]
	if !ok {
		return Message{}, false
	}
	return *m, true
}

// DeleteMessage deletes a message, as a moderator would. The bot is not told.
func (s *Sim) DeleteMessage(id string) {
	defer s.change()()
	delete(s.messages, id)
}
