package bot

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
)

const original = "/messages/@original"

// answer is the bot's side of one interaction. Discord takes one callback for
// it, within three seconds; anything later goes through its webhook.
type answer struct {
	*bot
	in       commands.Interaction
	received time.Time
	lane     *lane // of the pressed message

	timer    *time.Timer // sends the deferral; nil once settled
	deferral chan error
	deferred bool
	lost     error // why the deferral failed
}

func (a *answer) isPress() bool {
	return a.in.Type == discordgo.InteractionMessageComponent && a.in.Message != nil
}

// deferIfSlow acknowledges the interaction unless settle is called in time.
// Nobody knows yet who may see the reply, so the deferral shows the channel nothing.
func (a *answer) deferIfSlow() {
	a.deferral = make(chan error, 1)
	a.timer = time.AfterFunc(a.limits.deferAfter-time.Since(a.received), func() {
		if a.isPress() {
			a.deferral <- a.respond(discordgo.InteractionResponseDeferredMessageUpdate, nil)
			return
		}
		a.deferral <- a.respond(discordgo.InteractionResponseDeferredChannelMessageWithSource,
			map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral})
	})
}

// settle ends the race with the deferral and sets a.deferred. After an error the
// interaction cannot be answered.
func (a *answer) settle() error {
	if a.timer != nil && !a.timer.Stop() {
		a.deferred, a.lost = true, <-a.deferral
	}
	a.timer = nil
	return a.lost
}

func (a *answer) send(reply commands.Reply) error {
	switch card := reply.Card; {
	case reply.Kind == commands.Update && a.lane != nil && card.Game != "":
		return a.updateInOrder(card)
	case reply.Kind == commands.Public && card.Shared:
		return a.postShared(card)
	}

	if err := a.settle(); err != nil {
		return err
	}
	switch {
	case reply.Kind == commands.Suggest:
		return a.respond(discordgo.InteractionApplicationCommandAutocompleteResult,
			map[string][]*discordgo.ApplicationCommandOptionChoice{"choices": append([]*discordgo.ApplicationCommandOptionChoice{}, reply.Choices...)})
	case reply.Kind == commands.Form && a.deferred:
		return a.whisper(commands.TooSlow().Card)
	case reply.Kind == commands.Form:
		return a.respond(discordgo.InteractionResponseModal, form{reply.Form.CustomID, reply.Form.Title, reply.Form.Components})
	case reply.Kind == commands.Public:
		_, err := a.post(reply.Card)
		return err
	case reply.Kind == commands.Update && a.in.Message != nil:
		return a.update(reply.Card)
	default:
		return a.whisper(reply.Card)
	}
}

type form struct {
	ID     string                       `json:"custom_id"`
	Title  string                       `json:"title"`
	Inputs []discordgo.MessageComponent `json:"components"`
}

// whisper shows a card to the caller alone.
func (a *answer) whisper(card commands.Card) (err error) {
	switch {
	case !a.deferred:
		_, err = a.respondWith(discordgo.InteractionResponseChannelMessageWithSource, "", private(card))
	case a.isPress():
		_, err = a.webhook(http.MethodPost, "", private(card))
	default:
		_, err = a.webhook(http.MethodPatch, original, edited(card))
	}
	return err
}

// update replaces the pressed message, or else the deferral's placeholder.
func (a *answer) update(card commands.Card) (err error) {
	if a.deferred {
		_, err = a.webhook(http.MethodPatch, original, edited(card))
	} else {
		_, err = a.respondWith(discordgo.InteractionResponseUpdateMessage, "", edited(card))
	}
	return err
}

// post shows a card to everyone. It returns the message's id if the card is
// Shared and Discord gave it.
func (a *answer) post(card commands.Card) (string, error) {
	if !a.deferred {
		query := ""
		if card.Shared {
			query = "?with_response=true"
		}
		response, err := a.respondWith(discordgo.InteractionResponseChannelMessageWithSource, query, public(card))
		return messageID(response), err
	}
	if a.isPress() {
		response, err := a.webhook(http.MethodPost, "", public(card))
		return messageID(response), err
	}

	// A follow-up would take the place of an unresolved placeholder, and be private.
	if err := a.whisper(commands.Card{Content: "Posting it in the channel…"}); err != nil {
		return "", err
	}
	response, err := a.webhook(http.MethodPost, "", public(card))
	if err != nil {
		if !invalid(err) {
			_ = a.whisper(card) // better seen by one than by none; the first failure is the one to log
		}
		return "", err
	}
	if _, err := a.rest.send(a.sending, webhookRoute(http.MethodDelete, a.in.AppID, a.in.Token, original), "", nil); err != nil {
		a.Log.Warn("placeholder not removed", "error", err)
	}
	return messageID(response), nil
}

// postShared posts a shared card's first message. Edits wait for it, and then
// use this interaction's token.
func (a *answer) postShared(card commands.Card) error {
	lane := a.shared.join(card.Game)
	defer a.shared.leave(lane)
	var id string
	err := lane.open(card, func() (err error) {
		if err := a.settle(); err != nil {
			return err
		}
		if id, err = a.post(card); err != nil {
			return err
		}
		if a.deferred {
			lane.learn(id, a.editor("/messages/"+id))
		} else {
			lane.learn(id, a.editor(original))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := a.shown(card, id); err != nil {
		a.Log.Error("card's place not saved", "game", card.Game, "error", err)
	}
	if lane.isAhead(card.Live) {
		a.showChanged(card)
	}
	return nil
}

// updateInOrder answers a press with its card, or silently if a newer version
// goes in its stead. The deferral stays armed while it waits for its turn.
func (a *answer) updateInOrder(card commands.Card) error {
	pressed, lane := a.in.Message, a.lane
	if card.Shared && cmp.Or(card.Message, pressed.ID) == pressed.ID {
		lane = a.shared.join(card.Game)
		defer a.shared.leave(lane)
	}

	var answerErr error
	err := lane.send(card, func(card commands.Card) error {
		if answerErr = a.settle(); answerErr == nil {
			answerErr = a.update(card)
		}
		if answerErr == nil {
			lane.learn(pressed.ID, a.editor(original))
			return nil
		}
		// Others wait to see this version: those who were skipped, and the
		// other players of a shared card.
		awaited := lane.isAwaited() || card.Shared && !errors.Is(answerErr, errAnswered)
		if !awaited || invalid(answerErr) {
			return answerErr
		}
		card.Channel, card.Message = a.in.ChannelID, pressed.ID
		card.TokenOnly = card.TokenOnly || pressed.Flags&discordgo.MessageFlagsEphemeral != 0
		routes := lane.routes(card.Live)
		if len(routes) == 0 {
			return answerErr
		}
		_, err := a.editBy(routes[0], lane, card)
		return err
	})
	if !errors.Is(err, errSuperseded) {
		return answerErr
	}

	if err = a.settle(); err == nil && !a.deferred {
		err = a.respond(discordgo.InteractionResponseDeferredMessageUpdate, nil)
	}
	if err == nil {
		lane.learn(pressed.ID, a.editor(original))
	}
	return err
}

// editor is the route by which this interaction's token edits a message, for as
// long as it safely can.
func (a *answer) editor(tail string) editor {
	return editor{app: a.in.AppID, token: a.in.Token, tail: tail, expires: a.received.Add(tokenLife - patience)}
}

func (a *answer) respond(kind discordgo.InteractionResponseType, data any) error {
	_, err := a.rest.sendJSON(a.sending, a.callbackRoute(""), callback{kind, data})
	return a.timed(err)
}

func (a *answer) respondWith(kind discordgo.InteractionResponseType, query string, m *message) ([]byte, error) {
	response, err := a.rest.sendMessage(a.sending, a.callbackRoute(query), m, callback{kind, m})
	return response, a.timed(err)
}

// timed notes how long a callback that got through took.
func (a *answer) timed(err error) error {
	if err == nil {
		a.monitor.answerTime.Observe(time.Since(a.received).Seconds())
	}
	return err
}

func (a *answer) callbackRoute(query string) route {
	return route{
		method: http.MethodPost,
		path:   "/interactions/" + a.in.ID + "/" + a.in.Token + "/callback" + query,
		token:  a.in.Token,
		until:  a.received.Add(a.limits.deadline),
	}
}

func (a *answer) webhook(method, tail string, m *message) ([]byte, error) {
	return a.rest.sendMessage(a.sending, webhookRoute(method, a.in.AppID, a.in.Token, tail), m, m)
}
