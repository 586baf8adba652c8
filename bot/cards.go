package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"rpsbot/commands"
)

// errUnreachable means that trying a card again would not help.
var errUnreachable = errors.New("the card is out of reach")

// showChanged brings up to date, side by side, cards that were changed from afar.
func (b *bot) showChanged(cards ...commands.Card) {
	var edits sync.WaitGroup
	for _, card := range cards {
		edits.Go(func() {
			err := protect(func() error { _, err := b.show(card); return err })
			if err != nil && !errors.Is(err, errSuperseded) {
				b.Log.Warn("card not updated", "game", card.Game, "error", err)
			}
		})
	}
	edits.Wait()
}

// shown reports that a shared card has arrived as that message.
func (b *bot) shown(card commands.Card, id string) error {
	return b.report(func(ctx context.Context) ([]commands.Card, error) { return b.handlers.Shown(ctx, card.Live, id) })
}

// report tells the handlers a card's fate, and shows whatever that changes.
func (b *bot) report(fate func(context.Context) ([]commands.Card, error)) error {
	var changed []commands.Card
	err := b.call(func(ctx context.Context) (err error) {
		changed, err = fate(ctx)
		return err
	})
	b.showChanged(changed...)
	return err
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
			if invalid(err) {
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
