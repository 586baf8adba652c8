package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"rpsbot/commands"
)

// errUnreachable means that trying a card again would not help.
var errUnreachable = errors.New("the card is out of reach")

// showChanged brings up to date a card that an interaction changed from afar.
func (b *bot) showChanged(card commands.Card) error {
	id, err := b.show(card)
	switch {
	case errors.Is(err, errSuperseded):
		return nil
	case err == nil && card.Unposted:
		return b.call(func(ctx context.Context) error { return b.handlers.Shown(ctx, card.Live, id) })
	default:
		return err
	}
}

// show edits or posts a shared card in its turn, and returns its message's id.
// Errors other than errSuperseded and errUnreachable may pass.
func (b *bot) show(card commands.Card) (id string, err error) {
	lane := b.shared.join(card.Game)
	defer b.shared.leave(lane)
	err = lane.send(card, func(card commands.Card) error {
		err, hopeless := errors.New("no token and no message id"), true
		for _, to := range lane.routes(card.Live) {
			if id, err = b.editBy(to, lane, card); err == nil {
				return nil
			}
			// A revoked bot token says nothing about the card.
			revoked := to.token == "" && status(err) == http.StatusUnauthorized
			hopeless = hopeless && refused(err) && !revoked
			if invalid(err) || !gone(err) && !lane.hasSkipped() {
				break
			}
		}
		if hopeless {
			return fmt.Errorf("%w: %w", errUnreachable, err)
		}
		return err
	})
	return id, err
}

// editBy sends a card by one of its lane's routes.
func (b *bot) editBy(to route, lane *lane, card commands.Card) (id string, err error) {
	m := edited(card)
	if to.method == http.MethodPost {
		// Discord answers a repeat of the nonce with the first message, so neither
		// a retry nor a restart posts the card twice.
		m = public(card)
		m.Nonce, m.EnforceNonce = card.Game, true
	}
	response, err := b.rest.sendMessage(b.sending, to, m, m)
	if gone(err) {
		lane.forget(to.token)
	}
	if err != nil {
		return "", err
	}
	id = messageID(response)
	lane.learn(id, editor{})
	return id, nil
}
