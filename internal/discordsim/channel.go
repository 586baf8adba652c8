package discordsim

import (
	"slices"
	"time"
)

// Permissions is a set of Discord's permission bits.
type Permissions int64

// The permissions that the Sim enforces or reports.
const (
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	MentionEveryone Permissions = 1 << 17
	UseCommands     Permissions = 1 << 31
	SendInThreads   Permissions = 1 << 38
	UseExternalApps Permissions = 1 << 50

	withoutBot     = EmbedLinks | AttachFiles | MentionEveryone
	everyday       = withoutBot | ViewChannel | SendMessages | SendInThreads | UseCommands | UseExternalApps
	allPermissions = Permissions(1<<53 - 1)
)

type channelKind int

const (
	textChannel  channelKind = 0
	directChat   channelKind = 1
	groupChat    channelKind = 3
	publicThread channelKind = 11
)

// Where an interaction happens, and how the app came to be there.
const (
	inServer, inBotDM, inFriendsDM = 0, 1, 2
	serverInstall, userInstall     = 0, 1
)

// Channel is a server's text channel, a thread or a DM.
type Channel struct {
	ID, Name string
	// Server is nil for a DM.
	Server *Server

	sim      *Sim
	kind     channelKind
	parent   string
	people   []*User // of a DM
	denied   Permissions
	deleted  bool
	archived bool
	windows  map[Route]rateWindow
}

type rateWindow struct {
	ends time.Time
	used int
}

// NewChannel makes a text channel in which the bot has all it needs.
func (g *Server) NewChannel(name string) *Channel {
	return g.sim.addChannel(&Channel{Name: name, Server: g, kind: textChannel})
}

// NewThread makes a public thread under a server's channel.
func (c *Channel) NewThread(name string) *Channel {
	return c.sim.addChannel(&Channel{Name: name, Server: c.Server, kind: publicThread, parent: c.ID})
}

// NewBotDM makes a DM between u and the bot.
func (s *Sim) NewBotDM(u *User) *Channel {
	return s.addChannel(&Channel{kind: directChat, people: []*User{u, s.Bot}})
}

// NewFriendsDM makes a DM or a group without the bot, between people who have
// installed the app. The bot reaches it through interaction tokens alone.
func (s *Sim) NewFriendsDM(friends ...*User) *Channel {
	kind := directChat
	if len(friends) > 2 {
		kind = groupChat
	}
	return s.addChannel(&Channel{kind: kind, people: friends})
}

func (s *Sim) addChannel(c *Channel) *Channel {
	defer s.change()()
	c.ID, c.sim, c.windows = s.newID(), s, map[Route]rateWindow{}
	s.channels[c.ID] = c
	if c.Server != nil {
		c.Server.channels = append(c.Server.channels, c)
	}
	return c
}

// Deny takes permissions from the bot in this channel. UseExternalApps is
// taken from members who are not admins, which in an unjoined server forces
// every reply to them to be private.
func (c *Channel) Deny(p Permissions) {
	defer c.sim.change()()
	c.denied |= p
}

// Allow undoes Deny.
func (c *Channel) Allow(p Permissions) {
	defer c.sim.change()()
	c.denied &^= p
}

// Archive archives a thread: its messages cannot be edited until a new one is posted.
func (c *Channel) Archive() {
	defer c.sim.change()()
	c.archived = true
}

// Delete deletes the channel and its messages.
func (c *Channel) Delete() {
	defer c.sim.change()()
	c.deleted = true
	for id, m := range c.sim.messages {
		if m.ChannelID == c.ID {
			delete(c.sim.messages, id)
		}
	}
}

// Messages returns every message in the channel, private ones too, oldest first.
func (c *Channel) Messages() []Message {
	defer c.sim.look()()
	var messages []Message
	for _, id := range c.sim.posted {
		if m, ok := c.sim.messages[id]; ok && m.ChannelID == c.ID {
			messages = append(messages, *m)
		}
	}
	return messages
}

func (c *Channel) context() int {
	switch {
	case c.Server != nil:
		return inServer
	case slices.Contains(c.people, c.sim.Bot):
		return inBotDM
	default:
		return inFriendsDM
	}
}

// hasBot reports whether the bot itself is here, not merely a user's app.
func (c *Channel) hasBot() bool {
	if c.Server != nil {
		return c.Server.joined
	}
	return c.context() == inBotDM
}

func (c *Channel) admits(u *User) bool {
	if c.Server != nil {
		return !c.Server.members[u].gone
	}
	return slices.Contains(c.people, u)
}

func (c *Channel) appPermissions() Permissions {
	if c.Server == nil || !c.Server.joined {
		return withoutBot &^ c.denied
	}
	return everyday &^ c.denied
}

func (c *Channel) memberPermissions(u *User) Permissions {
	if c.Server != nil && c.Server.members[u].admin {
		return allPermissions
	}
	return everyday &^ (c.denied & UseExternalApps)
}

type wireChannel struct {
	ID         string      `json:"id"`
	Type       channelKind `json:"type"`
	Flags      int         `json:"flags"`
	Name       string      `json:"name,omitempty"`
	GuildID    string      `json:"guild_id,omitempty"`
	ParentID   string      `json:"parent_id,omitempty"`
	Recipients []Author    `json:"recipients,omitempty"`
	Thread     object      `json:"thread_metadata,omitempty"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.kind, Name: c.Name, ParentID: c.parent}
	if c.Server != nil {
		w.GuildID = c.Server.ID
	}
	if c.kind == publicThread {
		w.Thread = object{"archived": c.archived, "locked": false, "auto_archive_duration": 1440, "archive_timestamp": longAgo}
	}
	for _, u := range c.people {
		if u != c.sim.Bot {
			w.Recipients = append(w.Recipients, u.wire)
		}
	}
	return w
}
