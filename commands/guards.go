package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"rpsbot/internal/store"
)

// useExternalApps lets a member's own apps answer in public.
const useExternalApps = 1 << 50

// company refuses a game between people where nobody else would see its card.
func (r request) company() error {
	switch {
	case r.Place.Venue == store.BotDM:
		return refusal("There's only the two of us here. To play people, use a server, or add me to your account and use your DM with them.")
	case r.Place.Venue == store.Guest && r.server != "" && r.memberMay&(useExternalApps|discordgo.PermissionAdministrator) == 0:
		return refusal("Discord keeps my replies private in this channel, because you lack the Use External Apps permission, " +
			"so nobody else could see the game. Ask an admin to add me to the server, or play in a DM.")
	}
	return nil
}

// inServer refuses what exists only in servers that the bot has joined.
func (r request) inServer(what string) error {
	if r.Place.Venue != store.Server {
		return refusal(what + " only in servers that I have joined. Try it in one, or ask an admin to add me.")
	}
	return nil
}

// forAdmins wraps a handler in the check that a server's settings can switch off.
func forAdmins(handle handler) handler {
	return func(h *Handlers, ctx context.Context, r request) (Reply, error) {
		if err := r.inServer("This works"); err != nil {
			return Reply{}, err
		}
		if !r.Admin {
			return Reply{}, refusal("That takes the Manage Server permission. Ask an admin.")
		}
		return handle(h, ctx, r)
	}
}
