package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
)

const portal = "https://discord.com/developers/applications"

var (
	errToken = errors.New("the token was rejected by Discord: open your application at " + portal +
		", press Reset Token on its Bot page, and put the new token in DISCORD_TOKEN")
	errEndpoint = errors.New("the application has an Interactions Endpoint URL, so Discord sends every command there and none to this bot: " +
		"open the application at " + portal + ", empty that field under General Information, and save")
)

// Identity is who the bot is on Discord.
type Identity struct {
	Name   string
	Invite string // asks for the least permissions that the bot needs
}

// Check asks Discord who the token belongs to, and changes nothing there.
// An error gives the cause and the fix.
func Check(ctx context.Context, o Options) (Identity, error) {
	r := newRest(o, func(int) {})
	defer r.transport.CloseIdleConnections()
	app, err := r.application(ctx)
	if err != nil {
		return Identity{}, err
	}
	return app.identity(), nil
}

type application struct {
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Bot      *discordgo.User `json:"bot"`
	Endpoint string          `json:"interactions_endpoint_url"`
}

func (a application) identity() Identity {
	name := a.Name
	if a.Bot != nil {
		name = a.Bot.Username
	}
	return Identity{
		Name: name,
		Invite: fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
			a.ID, commands.Permissions),
	}
}

func (r *rest) application(ctx context.Context) (application, error) {
	var app application
	if err := r.get(ctx, "/applications/@me", &app); err != nil {
		return app, advise(err)
	}
	if app.Endpoint != "" {
		return app, errEndpoint
	}
	return app, nil
}

func (r *rest) gateway(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	var gateway discordgo.GatewayBotResponse
	err := r.get(ctx, "/gateway/bot", &gateway)
	return gateway, advise(err)
}

func (r *rest) register(ctx context.Context, app string) error {
	_, err := r.sendJSON(ctx, botRoute(http.MethodPut, "/applications/"+app+"/commands"), commands.Definitions())
	if invalid(err) {
		return fmt.Errorf("the commands were refused (%w): open the application at %s and, under Installation, tick both User Install and Guild Install", err, portal)
	}
	return advise(err)
}

// advise adds the fix to the failure of a call that the bot cannot do without.
func advise(err error) error {
	switch {
	case err == nil:
		return nil
	case status(err) == http.StatusUnauthorized:
		return errToken
	default:
		return fmt.Errorf("cannot reach Discord (%w): check the network, https://discordstatus.com, and DISCORD_API_URL if you set it", err)
	}
}

// prepare looks for the known traps, registers the commands and finds the
// gateway. It waits for a Discord that is down.
func (b *bot) prepare(ctx context.Context) (gateway discordgo.GatewayBotResponse, err error) {
	var app application
	steps := []func() error{
		func() (err error) { app, err = b.rest.application(ctx); return err },
		func() error { return b.rest.register(ctx, app.ID) },
		func() (err error) { gateway, err = b.rest.gateway(ctx); return err },
	}
	for _, step := range steps {
		if err := b.insist(ctx, step); err != nil {
			return gateway, err
		}
	}
	who := app.identity()
	b.Log.Info("commands registered; open the link to add the bot to a server", "bot", who.Name, "invite", who.Invite)
	return gateway, nil
}

// insist repeats a call to Discord for as long as its failure may pass.
func (b *bot) insist(ctx context.Context, call func() error) error {
	for failures := 1; ; failures++ {
		err := call()
		if err == nil || refused(err) || errors.Is(err, errToken) || errors.Is(err, errEndpoint) || ctx.Err() != nil {
			return err
		}
		wait := backoff(b.limits.reconnect, failures)
		b.Log.Warn("waiting for Discord", "error", err, "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}
