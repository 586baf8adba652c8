package discordsim

import (
	"strconv"
	"time"
)

// Server is a guild. Every User is a member of it until Kick.
type Server struct {
	ID, Name string

	sim          *Sim
	channels     []*Channel
	members      map[*User]membership
	joined       bool
	everJoined   bool
	unavailable  bool
	openCommands bool
}

type membership struct {
	nick        string
	admin, gone bool
}

// NewServer makes a server and adds the bot to it.
func (s *Sim) NewServer(name string) *Server {
	return s.NewServerOnShard(name, 0, 1)
}

// NewServerOnShard is NewServer with an id that falls on the given shard of count.
func (s *Sim) NewServerOnShard(name string, shard, count int) *Server {
	server := s.newServer(name, shard, count)
	server.AddBot()
	return server
}

// NewUnjoinedServer makes a server without the bot, whose members have
// installed the app to their own accounts.
func (s *Sim) NewUnjoinedServer(name string) *Server {
	return s.newServer(name, 0, 1)
}

func (s *Sim) newServer(name string, shard, count int) *Server {
	defer s.change()()
	millis := time.Now().UnixMilli() - discordEpoch
	millis += int64(shard) - millis%int64(count)
	server := &Server{ID: s.snowflake(millis), Name: name, sim: s, members: map[*User]membership{}}
	s.servers = append(s.servers, server)
	return server
}

// AddBot invites the bot, which is told by GUILD_CREATE.
func (g *Server) AddBot() {
	defer g.sim.change()()
	g.joined, g.everJoined = true, true
	g.announce("GUILD_CREATE", g.wire())
}

// RemoveBot removes the bot, which is told by GUILD_DELETE. The server is
// then like an unjoined one.
func (g *Server) RemoveBot() {
	defer g.sim.change()()
	g.joined = false
	g.announce("GUILD_DELETE", object{"id": g.ID})
}

// SetUnavailable starts or ends an outage of this server.
func (g *Server) SetUnavailable(unavailable bool) {
	defer g.sim.change()()
	g.unavailable = unavailable
	if unavailable {
		g.announce("GUILD_DELETE", g.stub())
	} else {
		g.announce("GUILD_CREATE", g.wire())
	}
}

// SetNick gives u a nickname in this server.
func (g *Server) SetNick(u *User, nick string) {
	g.editMember(u, func(m *membership) { m.nick = nick })
}

// SetAdmin gives u every permission in this server, or takes them back.
func (g *Server) SetAdmin(u *User, admin bool) {
	g.editMember(u, func(m *membership) { m.admin = admin })
}

// Kick makes u leave: they can still be named in an option, but not as a member.
func (g *Server) Kick(u *User) {
	g.editMember(u, func(m *membership) { *m = membership{gone: true} })
}

// OpenCommands overrides default_member_permissions, as an admin can, so that
// every member may run every command.
func (g *Server) OpenCommands() {
	defer g.sim.change()()
	g.openCommands = true
}

func (g *Server) editMember(u *User, edit func(*membership)) {
	defer g.sim.change()()
	m := g.members[u]
	edit(&m)
	g.members[u] = m
}

// shard returns which of count shards gets the server's events. Those of DMs,
// which have no server, go to the first.
func (g *Server) shard(count int) int {
	if g == nil {
		return 0
	}
	id, _ := strconv.ParseInt(g.ID, 10, 64)
	return int(id >> serialBits % int64(count))
}

func (g *Server) announce(name string, data object) {
	g.sim.dispatch(g, intentGuilds, name, encode(data))
}

func (g *Server) stub() object {
	return object{"id": g.ID, "unavailable": true}
}

func (g *Server) wire() object {
	channels, threads := []wireChannel{}, []wireChannel{}
	for _, c := range g.channels {
		switch {
		case c.deleted:
		case c.kind == publicThread:
			threads = append(threads, c.wire())
		default:
			channels = append(channels, c.wire())
		}
	}
	everyone := object{"id": g.ID, "name": "@everyone", "permissions": strconv.FormatInt(int64(everyday), 10), "position": 0}
	return object{
		"id": g.ID, "name": g.Name, "unavailable": false, "joined_at": longAgo, "preferred_locale": locale,
		"owner_id": g.sim.Bot.ID, "member_count": len(g.sim.users), "large": false,
		"roles": []object{everyone}, "channels": channels, "threads": threads,
		"members":  []wireMember{{User: &g.sim.Bot.wire, Roles: []string{}, JoinedAt: longAgo}},
		"features": []string{}, "emojis": []object{}, "stickers": []object{},
	}
}
