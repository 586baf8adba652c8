package discordsim

import (
	"fmt"
	"slices"
	"time"
)

const (
	dailyIdentifies = 1000
	maxChoices      = 25
)

// OptionType is the kind of value that an option takes.
type OptionType int

const (
	subcommand      OptionType = 1
	subcommandGroup OptionType = 2
	stringOption    OptionType = 3
	integerOption   OptionType = 4
	booleanOption   OptionType = 5
	userOption      OptionType = 6
)

// Command is a slash command as the bot registered it.
type Command struct {
	ID                 string       `json:"id"`
	ApplicationID      string       `json:"application_id"`
	Type               int          `json:"type"`
	Name               string       `json:"name"`
	Description        string       `json:"description"`
	Options            []Option     `json:"options,omitempty"`
	DefaultPermissions *Permissions `json:"default_member_permissions,string"`
	Contexts           []int        `json:"contexts"`
	IntegrationTypes   []int        `json:"integration_types"`
}

// Option is a command's subcommand, group of subcommands, or parameter.
type Option struct {
	Type         OptionType `json:"type"`
	Name         string     `json:"name"`
	Description  string     `json:"description"`
	Required     bool       `json:"required,omitempty"`
	Autocomplete bool       `json:"autocomplete,omitempty"`
	Choices      []Choice   `json:"choices,omitempty"`
	Options      []Option   `json:"options,omitempty"`
	MinValue     *float64   `json:"min_value,omitempty"`
	MaxValue     *float64   `json:"max_value,omitempty"`
	MinLength    int        `json:"min_length,omitempty"`
	MaxLength    int        `json:"max_length,omitempty"`
}

func (o Option) nests() bool { return o.Type == subcommand || o.Type == subcommandGroup }

// Choice is a value offered for an option.
type Choice struct {
	Name string `json:"name"`
	// Value is a string or a number.
	Value any `json:"value"`
}

// Text returns the value as it would be typed.
func (c Choice) Text() string { return fmt.Sprint(c.Value) }

// Commands returns the commands that the bot has registered.
func (s *Sim) Commands() []Command {
	defer s.look()()
	return slices.Clone(s.commands)
}

// SetInteractionsEndpoint sets the application's Interactions Endpoint URL.
// While one is set the gateway delivers no interaction. It is never called.
func (s *Sim) SetInteractionsEndpoint(url string) {
	defer s.change()()
	s.endpointURL = url
}

// SetIdentifiesLeft sets what remains of the day's 1,000 identifies.
func (s *Sim) SetIdentifiesLeft(n int) {
	defer s.change()()
	s.identifiesLeft = n
}

func (s *Sim) getGateway(*request) (any, *refusal) {
	return object{"url": s.gatewayURL}, nil
}

func (s *Sim) getGatewayBot(*request) (any, *refusal) {
	return object{"url": s.gatewayURL, "shards": s.options.Shards, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": s.identifiesLeft,
		"reset_after": (24 * time.Hour).Milliseconds(), "max_concurrency": s.options.MaxConcurrency,
	}}, nil
}

func (s *Sim) getUser(*request) (any, *refusal) {
	return s.Bot.wire, nil
}

func (s *Sim) getApplication(*request) (any, *refusal) {
	app := object{
		"id": s.Bot.ID, "name": s.Bot.Name, "description": "", "flags": 0, "bot": s.Bot.wire, "bot_public": true,
		"integration_types_config": object{"0": object{}, "1": object{}}, "interactions_endpoint_url": nil,
	}
	if s.endpointURL != "" {
		app["interactions_endpoint_url"] = s.endpointURL
	}
	return app, nil
}

func (s *Sim) putCommands(r *request) (any, *refusal) {
	if r.http.PathValue("application") != s.Bot.ID {
		return nil, unknownApplication
	}
	commands := []Command{}
	if no := decode(r.Body, &commands); no != nil {
		return nil, no
	}
	var check checker
	if check.commands(commands); check.refusal != nil {
		return nil, check.refusal
	}
	for i := range commands {
		c := &commands[i]
		c.ID, c.ApplicationID, c.Type = s.newID(), s.Bot.ID, 1
		for _, old := range s.commands {
			if old.Name == c.Name {
				c.ID = old.ID
			}
		}
	}
	s.commands = commands
	return commands, nil
}

// offers reports whether u's client lists the command in c.
func (c *Channel) offers(command Command, u *User) bool {
	if command.Contexts != nil && !slices.Contains(command.Contexts, c.context()) {
		return false
	}
	if command.IntegrationTypes != nil && !slices.Contains(command.IntegrationTypes, c.installation()) {
		return false
	}
	if command.DefaultPermissions == nil || c.Server == nil || c.Server.openCommands {
		return true
	}
	needs, has := *command.DefaultPermissions, c.memberPermissions(u)
	return has == allPermissions || needs != 0 && has&needs == needs
}

func (c *Channel) installation() int {
	if c.hasBot() {
		return serverInstall
	}
	return userInstall
}
