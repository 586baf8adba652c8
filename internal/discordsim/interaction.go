package discordsim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// InteractionType says what a user did.
type InteractionType int

// What users do.
const (
	CommandInteraction      InteractionType = 2
	PressInteraction        InteractionType = 3
	AutocompleteInteraction InteractionType = 4
	SubmitInteraction       InteractionType = 5
)

// ErrUnanswered means that the deadline passed with no first response.
var ErrUnanswered = errors.New("the application did not respond")

// Interaction is something a user did, already on its way to the bot. If no
// session holds its shard it is lost, as on Discord.
type Interaction struct {
	ID      string
	Channel *Channel

	sim          *Sim
	token        *token
	payload      json.RawMessage
	answer       Answer
	acknowledged chan struct{}
	answered     chan struct{}
}

// Answer is how the bot answered an interaction.
type Answer struct {
	// Type is that of the first response, so it tells whether the bot deferred.
	Type CallbackType
	// Message is the message posted or updated, as the answer left it.
	Message Message
	Modal   Modal
	Choices []Choice
	// Took is the time to the first response.
	Took time.Duration
}

// Deferred reports whether the first response only promised an answer.
func (a Answer) Deferred() bool { return a.Type == DeferredMessage || a.Type == DeferredUpdate }

// Acknowledged waits for the first response, which may be a deferral. It
// returns ErrUnanswered once the deadline has passed.
func (i *Interaction) Acknowledged(ctx context.Context) (Answer, error) {
	deadline := time.NewTimer(time.Until(i.token.created.Add(i.sim.options.Deadline)))
	defer deadline.Stop()
	select {
	case <-i.acknowledged:
	case <-deadline.C:
	case <-ctx.Done():
		return Answer{}, context.Cause(ctx)
	}
	defer i.sim.look()()
	if !i.token.acknowledged {
		return Answer{}, ErrUnanswered
	}
	return i.answer, nil
}

// Wait is Acknowledged, but after a deferral it goes on to wait for the first
// edit or follow-up made with the interaction's token. A bot need not send one
// after DeferredUpdate: where it may not, use Acknowledged.
func (i *Interaction) Wait(ctx context.Context) (Answer, error) {
	if answer, err := i.Acknowledged(ctx); err != nil || !answer.Deferred() {
		return answer, err
	}
	select {
	case <-i.answered:
		return i.answer, nil
	case <-ctx.Done():
		return Answer{}, fmt.Errorf("deferred and never answered: %w", context.Cause(ctx))
	}
}

// Redeliver sends the bot the same event again, as Discord sometimes does. A
// second acknowledgement is then refused, but is no mistake.
func (i *Interaction) Redeliver() {
	defer i.sim.change()()
	i.token.excused = true
	i.deliver()
}

func (i *Interaction) deliver() {
	if i.sim.endpointURL != "" {
		return
	}
	if i.sim.dispatch(i.token.channel.Server, 0, "INTERACTION_CREATE", i.payload) > 1 {
		i.token.excused = true
	}
}

func (t *token) acknowledge(a Answer) {
	a.Took = time.Since(t.created)
	t.acknowledged, t.waiting.answer = true, a
	close(t.waiting.acknowledged)
	if !a.Deferred() {
		t.fulfil(a.Message)
	}
}

func (t *token) fulfil(m Message) {
	if t.waiting != nil {
		t.waiting.answer.Message = m
		close(t.waiting.answered)
		t.waiting = nil
	}
}

// Press clicks the button with that label on m. m may be an old snapshot, as on
// a slow phone: the bot gets the old button's id with the message as it is now.
func (u *User) Press(m Message, label string) (*Interaction, error) {
	b, ok := m.Button(label)
	if !ok || b.Disabled || b.Style == linkButton {
		return nil, fmt.Errorf("no button %q can be pressed on:\n%s", label, m)
	}
	return u.PressID(m, b.CustomID)
}

// PressID is Press by custom id, whether or not m has such a button.
func (u *User) PressID(m Message, customID string) (*Interaction, error) {
	defer u.sim.change()()
	c, ok := u.sim.channels[m.ChannelID]
	if !ok || !m.visibleTo(u) {
		return nil, fmt.Errorf("%s cannot see that message", u.Name)
	}
	if now, ok := u.sim.messages[m.ID]; ok {
		m = *now
	}
	return u.interact(c, Origin{Type: PressInteraction}, pressData{customID, button}, &m)
}

type pressData struct {
	CustomID string `json:"custom_id"`
	Type     int    `json:"component_type"`
}

type wireInteraction struct {
	ID             string          `json:"id"`
	ApplicationID  string          `json:"application_id"`
	Type           InteractionType `json:"type"`
	Token          string          `json:"token"`
	Version        int             `json:"version"`
	Data           any             `json:"data"`
	Guild          *wireGuild      `json:"guild,omitempty"`
	GuildID        string          `json:"guild_id,omitempty"`
	GuildLocale    string          `json:"guild_locale,omitempty"`
	Channel        wireChannel     `json:"channel"`
	ChannelID      string          `json:"channel_id"`
	Member         *wireMember     `json:"member,omitempty"`
	User           *Author         `json:"user,omitempty"`
	Message        *Message        `json:"message,omitempty"`
	AppPermissions Permissions     `json:"app_permissions,string"`
	Locale         string          `json:"locale"`
	Entitlements   [0]object       `json:"entitlements"`
	Owners         Owners          `json:"authorizing_integration_owners"`
	Context        int             `json:"context"`
	SizeLimit      int             `json:"attachment_size_limit"`
}

type wireGuild struct {
	ID       string    `json:"id"`
	Locale   string    `json:"locale"`
	Features [0]string `json:"features"`
}

// interact completes origin and sends the interaction. The Sim is locked.
func (u *User) interact(c *Channel, origin Origin, data any, pressed *Message) (*Interaction, error) {
	if c.deleted || !c.admits(u) {
		return nil, fmt.Errorf("%s is not in that channel", u.Name)
	}
	s := u.sim
	origin.ID, origin.User, origin.Owners = s.newID(), u.wire, c.owners(u)
	w := wireInteraction{
		ID: origin.ID, ApplicationID: s.Bot.ID, Type: origin.Type, Token: TokenPrefix + origin.ID + s.tokenSecret, Version: 1,
		Data: data, Channel: c.wire(), ChannelID: c.ID, Message: pressed, AppPermissions: c.appPermissions(),
		Locale: locale, Owners: origin.Owners, Context: c.context(), SizeLimit: maxFileSize,
	}
	if c.Server == nil {
		w.User = &u.wire
	} else {
		w.Guild, w.GuildID, w.GuildLocale = &wireGuild{ID: c.Server.ID, Locale: locale}, c.Server.ID, locale
		w.Member = c.member(u)
		w.Member.User = &u.wire
	}

	i := &Interaction{ID: origin.ID, Channel: c, sim: s, payload: encode(w), acknowledged: make(chan struct{}), answered: make(chan struct{})}
	i.token = &token{
		origin: &origin, channel: c, created: time.Now(), waiting: i, userInstalled: !c.hasBot(),
		forcedPrivate: !c.hasBot() && c.memberPermissions(u)&UseExternalApps == 0,
	}
	if pressed != nil {
		i.token.pressed = pressed.ID
	}
	s.issued = remember(s.tokens, s.issued, i.ID, i.token, keptTokens)
	i.deliver()
	return i, nil
}

func (c *Channel) owners(u *User) Owners {
	switch {
	case !c.hasBot():
		return Owners{User: u.ID}
	case c.Server == nil:
		return Owners{Server: "0"}
	default:
		return Owners{Server: c.Server.ID}
	}
}
