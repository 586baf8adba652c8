package games

import "context"

// Reveal closes a party's first round. It refuses with ErrNotPartyHost.
func (g *Games) Reveal(ctx context.Context, c Caller, match string) (View, error) {
	return g.change(ctx, c.Place.Channel, match, func(t *turn) error {
		if t.match.Host.ID != c.ID {
			return ErrNotPartyHost
		}
		if t.match.Gathering() {
			t.play(t.match.Reveal())
		}
		return nil
	})
}
