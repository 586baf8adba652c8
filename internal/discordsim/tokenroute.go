package discordsim

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// TokenPrefix starts every interaction token, here as on Discord. A test can
// search a log for it.
const TokenPrefix = "aW50ZXJhY3Rpb246"

const (
	tokenLife           = 15 * time.Minute
	userInstallFollowUp = 5 // the most that an app gets where its bot is no member
)

// CallbackType is the kind of first response to an interaction.
type CallbackType int

// The first responses.
const (
	NewMessage      CallbackType = 4
	DeferredMessage CallbackType = 5
	DeferredUpdate  CallbackType = 6
	UpdateMessage   CallbackType = 7
	Suggestions     CallbackType = 8
	OpenModal       CallbackType = 9
)

// token is what Discord remembers of an interaction.
type token struct {
	origin        *Origin
	channel       *Channel
	created       time.Time
	pressed       string // the id of the message whose button led here
	original      string // the id of @original, once there is one
	followUps     []string
	userInstalled bool
	forcedPrivate bool
	acknowledged  bool
	expired       bool
	// excused is set by a fault or a second delivery, after which the bot
	// cannot know whether the interaction has been acknowledged.
	excused bool
	// waiting is nil once answered, so that an old token holds little memory.
	waiting *Interaction
}

// ExpireTokens ends the 15 minutes of every interaction so far.
func (s *Sim) ExpireTokens() {
	defer s.change()()
	for _, t := range s.tokens {
		t.expired = true
	}
}

func (s *Sim) findToken(text string) *token {
	id, ok := strings.CutSuffix(strings.TrimPrefix(text, TokenPrefix), s.tokenSecret)
	if !ok {
		return nil
	}
	return s.tokens[id]
}

func (t *token) accepts(kind CallbackType) bool {
	switch kind {
	case NewMessage, DeferredMessage:
		return t.origin.Type != AutocompleteInteraction
	case DeferredUpdate, UpdateMessage:
		return t.pressed != ""
	case Suggestions:
		return t.origin.Type == AutocompleteInteraction
	case OpenModal:
		return t.origin.Type == CommandInteraction || t.origin.Type == PressInteraction
	default:
		return false
	}
}

func (s *Sim) callback(r *request) (any, *refusal) {
	t := r.token
	switch {
	case t == nil || t.origin.ID != r.http.PathValue("interaction"):
		return nil, unknownInteraction.blamed(true)
	case t.acknowledged:
		return nil, alreadyAcknowledged.blamed(!t.excused)
	case t.expired || time.Since(t.created) > s.options.Deadline:
		t.expired = true
		return nil, unknownInteraction
	}
	body := struct {
		Type CallbackType    `json:"type"`
		Data json.RawMessage `json:"data"`
	}{Data: json.RawMessage("null")}
	if no := decode(r.Body, &body); no != nil {
		return nil, no
	}
	var check checker
	if !check.that(t.accepts(body.Type), "type", "%d does not answer this interaction of type %d", body.Type, t.origin.Type) {
		return nil, check.refusal
	}

	answer := Answer{Type: body.Type}
	var no *refusal
	switch body.Type {
	case Suggestions:
		answer.Choices, no = readChoices(body.Data)
	case OpenModal:
		answer.Modal, no = readModal(body.Data, t)
	default:
		answer.Message, no = s.answerWithMessage(t, body.Type, body.Data, r.Files)
	}
	if no != nil {
		return nil, no
	}
	t.acknowledge(answer)
	if with := r.Query.Get("with_response"); with != "true" && with != "1" {
		return nil, nil
	}
	return callbackResponse(t, answer), nil
}

func readChoices(data []byte) ([]Choice, *refusal) {
	var body struct {
		Choices []Choice `json:"choices"`
	}
	check := checker{decode(data, &body)}
	check.choices("choices", body.Choices)
	return body.Choices, check.refusal
}

func (s *Sim) answerWithMessage(t *token, kind CallbackType, data []byte, files []Attachment) (Message, *refusal) {
	d := draft{files: files}
	no := decode(data, &d)
	m := s.messages[t.pressed]
	switch {
	case no != nil:
	case t.channel.deleted:
		no = unknownChannel
	case kind == NewMessage:
		m, no = s.post(s.reply(t, d), d, "users")
	case kind == DeferredMessage:
		placeholder := s.reply(t, d)
		placeholder.Flags |= flagLoading
		m = s.publish(placeholder)
	case m == nil && kind == DeferredUpdate:
		m = &Message{ID: t.pressed}
	case m == nil:
		no = unknownMessage
	case kind == UpdateMessage:
		no = s.edit(m, d)
	}
	if no != nil {
		return Message{}, no
	}
	t.original = m.ID
	return *m, nil
}

// reply returns a blank message that answers t.
func (s *Sim) reply(t *token, d draft) Message {
	const replyMessage, commandMessage = 19, 20
	m := s.blank(t.channel)
	m.Type, m.Origin, m.ApplicationID, m.WebhookID = replyMessage, t.origin, s.Bot.ID, s.Bot.ID
	if t.origin.Type == CommandInteraction {
		m.Type = commandMessage
	}
	if d.private() || t.forcedPrivate {
		m.Flags |= flagEphemeral
	}
	return m
}

func callbackResponse(t *token, a Answer) object {
	interaction := object{"id": t.origin.ID, "type": t.origin.Type}
	response := object{"interaction": interaction}
	if t.original != "" {
		interaction["response_message_id"] = t.original
		interaction["response_message_loading"] = a.Message.Loading()
		interaction["response_message_ephemeral"] = a.Message.Private()
	}
	if a.Type == NewMessage || a.Type == UpdateMessage {
		response["resource"] = object{"type": a.Type, "message": a.Message}
	}
	return response
}

// withToken admits a call made with the token of an acknowledged interaction.
func (s *Sim) withToken(serve endpoint) endpoint {
	return func(r *request) (any, *refusal) {
		switch t := r.token; {
		case r.http.PathValue("application") != s.Bot.ID:
			return nil, unknownWebhook.blamed(true)
		case t == nil:
			return nil, invalidToken
		case !t.acknowledged:
			return nil, unknownWebhook.blamed(!t.excused && !t.expired)
		case t.expired || time.Since(t.created) > tokenLife:
			return nil, invalidToken.blamed(!t.expired)
		case t.channel.deleted:
			return nil, unknownChannel
		}
		return serve(r)
	}
}

func (s *Sim) followUp(r *request) (any, *refusal) {
	t := r.token
	d, no := r.draft()
	m := s.messages[t.original]
	switch {
	case no != nil:
	case m != nil && m.Loading():
		no = s.edit(m, d)
	case t.userInstalled && len(t.followUps) >= userInstallFollowUp:
		no = tooManyFollowUps
	default:
		if m, no = s.post(s.reply(t, d), d, "users"); no == nil {
			t.followUps = append(t.followUps, m.ID)
		}
	}
	if no != nil {
		return nil, no
	}
	t.fulfil(*m)
	return *m, nil
}

// reach returns the message that a token route names.
func (s *Sim) reach(r *request) (*Message, *refusal) {
	id := r.http.PathValue("message")
	if id == "@original" {
		id = r.token.original
	}
	if id == "" || id != r.token.original && !slices.Contains(r.token.followUps, id) {
		return nil, unknownMessage.blamed(true)
	}
	m, ok := s.messages[id]
	if !ok {
		return nil, unknownMessage
	}
	return m, nil
}

func (s *Sim) getByToken(r *request) (any, *refusal) {
	m, no := s.reach(r)
	if no != nil {
		return nil, no
	}
	return *m, nil
}

func (s *Sim) editByToken(r *request) (any, *refusal) {
	m, no := s.reach(r)
	if no != nil {
		return nil, no
	}
	d, no := r.draft()
	if no == nil {
		no = s.edit(m, d)
	}
	if no != nil {
		return nil, no
	}
	r.token.fulfil(*m)
	return *m, nil
}

func (s *Sim) deleteByToken(r *request) (any, *refusal) {
	m, no := s.reach(r)
	if no == nil {
		delete(s.messages, m.ID)
	}
	return nil, no
}
