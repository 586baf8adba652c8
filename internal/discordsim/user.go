package discordsim

import (
	"slices"
	"strconv"
	"strings"
)

const (
	locale  = "en-US"
	longAgo = "2020-01-01T00:00:00Z"
)

// User is an account. Its methods are what a person does in Discord's client.
type User struct {
	// Name is the display name, and may be any text.
	ID, Name string

	sim  *Sim
	wire Author
}

// Author is a user as Discord sends one.
type Author struct {
	ID            string  `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Avatar        *string `json:"avatar"`
	PublicFlags   int     `json:"public_flags"`
	Bot           bool    `json:"bot,omitempty"`
}

type wireMember struct {
	User        *Author     `json:"user,omitempty"`
	Nick        *string     `json:"nick"`
	Avatar      *string     `json:"avatar"`
	Roles       []string    `json:"roles"`
	JoinedAt    string      `json:"joined_at"`
	Permissions Permissions `json:"permissions,string,omitempty"`
	Flags       int         `json:"flags"`
	Deaf        bool        `json:"deaf"`
	Mute        bool        `json:"mute"`
	Pending     bool        `json:"pending"`
}

// NewUser makes a person with the given display name.
func (s *Sim) NewUser(name string) *User {
	defer s.change()()
	return s.addUser(name, Author{Username: "user" + strconv.Itoa(len(s.users)), GlobalName: &name})
}

// NewBot makes another bot's account.
func (s *Sim) NewBot(name string) *User {
	defer s.change()()
	return s.addUser(name, Author{Username: name, Bot: true})
}

func (s *Sim) addUser(name string, wire Author) *User {
	wire.ID, wire.Discriminator = s.newID(), "0"
	u := &User{ID: wire.ID, Name: name, sim: s, wire: wire}
	s.users, s.usersByID[u.ID] = append(s.users, u), u
	return u
}

// Mention returns the markup that mentions u. It also names u in a command.
func (u *User) Mention() string { return "<@" + u.ID + ">" }

// Sees returns the messages in c that u can see, oldest first.
func (u *User) Sees(c *Channel) []Message {
	return slices.DeleteFunc(c.Messages(), func(m Message) bool { return !m.visibleTo(u) })
}

// findUser returns whom text names, as "@Ben", "ben" or a mention, or nil.
func (c *Channel) findUser(text string) *User {
	if found := mention.FindStringSubmatch(text); found != nil && found[0] == text && found[2] != "" {
		return c.sim.usersByID[found[2]]
	}
	name := strings.TrimPrefix(text, "@")
	for _, u := range c.sim.users {
		if strings.EqualFold(name, u.Name) || strings.EqualFold(name, c.displayName(u)) {
			return u
		}
	}
	return nil
}

func (c *Channel) displayName(u *User) string {
	if c.Server != nil && c.Server.members[u].nick != "" {
		return c.Server.members[u].nick
	}
	return u.Name
}

// member returns u as a member of c's server, without the user.
func (c *Channel) member(u *User) *wireMember {
	m := &wireMember{Roles: []string{}, JoinedAt: longAgo, Permissions: c.memberPermissions(u)}
	if nick := c.Server.members[u].nick; nick != "" {
		m.Nick = &nick
	}
	return m
}
