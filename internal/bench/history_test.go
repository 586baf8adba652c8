package bench

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
	"rpsbot/internal/store/storetest"
)

// The shape of a made-up year of play. The large server has half the matches,
// and one member of it a twentieth of those. Others play less the later they
// are listed.
const (
	smallServers     = 20
	channelsEach     = 5
	matchesPerMember = 25
	heavyShare       = 0.05
	duelShare        = 0.4
	year             = 365 * 24 * time.Hour
)

// community is a server with its past players.
type community struct {
	*discordsim.Server
	channels []*discordsim.Channel
	members  []*discordsim.User
}

func newCommunity(sim *discordsim.Sim, matches int) community {
	c := community{Server: sim.NewServer("Games")}
	for i := range channelsEach {
		c.channels = append(c.channels, c.NewChannel(fmt.Sprint("games-", i)))
	}
	for i := range max(engine.MaxEntrants, matches/matchesPerMember) {
		c.members = append(c.members, sim.NewUser(fmt.Sprint("Member ", i)))
	}
	return c
}

// career is what a history adds up for one member.
type career struct {
	home, name string
	record     engine.Record
	totals     map[string]engine.Tally // by channel
	rivalries  map[string]engine.Tally // by rival
	rating     int
	history    engine.RatingHistory
	month      string
	gain       int
}

// history writes rows straight to SQLite, since playing a million matches
// through the store takes many times as long. The engine plays them.
type history struct {
	tb         testing.TB
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	rng        *rand.Rand
	careers    map[string]*career // by user
}

// seed returns a SQLite file with so many matches in it, and the large server.
func seed(tb testing.TB, sim *discordsim.Sim, finished, unfinished int) (file string, large community) {
	tb.Helper()
	file = storetest.File(tb)
	empty, err := store.Open(tb.Context(), file)
	check(tb, err)
	check(tb, empty.Close())
	db, err := sql.Open("sqlite", file+"?_synchronous=OFF&_pragma=cache_size(-500000)")
	check(tb, err)
	defer db.Close()
	tx, err := db.Begin()
	check(tb, err)
	h := history{tb, tx, map[string]*sql.Stmt{}, rand.New(rand.NewPCG(1, 2)), map[string]*career{}}

	large = newCommunity(sim, finished/2)
	small := make([]community, smallServers)
	for i := range small {
		small[i] = newCommunity(sim, finished/2/smallServers)
	}
	server := func(match int) community {
		if match%2 == 0 {
			return large
		}
		return small[h.rng.IntN(len(small))]
	}
	now := time.Now()
	for i := range finished {
		h.finished(server(i), now.Add(-year/time.Duration(finished)*time.Duration(finished-i)))
	}
	// A player has one solo game a channel, so each of these has its own.
	for i := range unfinished {
		began := now.Add(-games.SoloTime / 2 / time.Duration(unfinished) * time.Duration(i))
		m := h.open(server(i), engine.Solo, began, store.Person{ID: snowflake(began, 1), Name: fmt.Sprint("Visitor ", i)})
		m.ID, m.Salt = snowflake(began, 2), engine.NewSalt(h.rng)
		h.pick(&m, engine.Computer)
		h.save(m, began.Add(games.SoloTime), nil)
	}
	h.saveCareers()
	check(tb, tx.Commit())
	return file, large
}

func snowflake(at time.Time, serial int64) string {
	const discordEpoch = 1420070400000
	return strconv.FormatInt((at.UnixMilli()-discordEpoch)<<22|serial, 10)
}

// skewed returns an index below n, more often a low one.
func (h history) skewed(n int) int {
	x := h.rng.Float64()
	return int(x * x * float64(n))
}

func (h history) member(c community) store.Person {
	user := c.members[0]
	if h.rng.Float64() > heavyShare {
		user = c.members[1+h.skewed(len(c.members)-1)]
	}
	return store.Person{ID: user.ID, Name: user.Name}
}

func (h history) open(c community, mode engine.Mode, at time.Time, players ...store.Person) (m store.Match) {
	variants := engine.Builtins()
	m.Match = engine.NewMatch(variants[h.skewed(len(variants))], mode, engine.Format{Rounds: engine.DefaultRounds}, engine.AskAgain)
	m.Game = store.Game{ID: snowflake(at, 0), Players: players, Place: store.Place{
		Home: c.ID, Channel: c.channels[h.skewed(len(c.channels))].ID, ShardKey: games.ShardKey(c.ID), Venue: store.Server,
	}}
	m.Difficulty = opponent.Random
	return m
}

func (h history) pick(m *store.Match, seat engine.Seat) {
	var err error
	m.Match, err = m.Pick(seat, m.Round(), m.Variant.RandomMove(h.rng))
	check(h.tb, err)
}

func (h history) finished(c community, at time.Time) {
	mode, players := engine.Solo, []store.Person{h.member(c)}
	if rival := h.member(c); rival != players[0] && h.rng.Float64() < duelShare {
		mode, players = engine.Duel, append(players, rival)
	}
	m := h.open(c, mode, at, players...)
	for !m.Over() {
		h.pick(&m, engine.First)
		h.pick(&m, engine.Second)
		if mode == engine.Solo {
			m.Revealed = append(m.Revealed, engine.NewSalt(h.rng))
		}
	}
	for seat, p := range players {
		if h.careers[p.ID] == nil {
			h.careers[p.ID] = &career{
				home: c.ID, name: p.Name, rating: engine.FirstRating,
				totals: map[string]engine.Tally{}, rivalries: map[string]engine.Tally{},
			}
		}
		own := h.careers[p.ID]
		own.record = own.record.After(m.Board, engine.Seat(seat))
		own.totals[m.Place.Channel] = own.totals[m.Place.Channel].Add(m.Outcome(engine.Seat(seat)))
	}
	if mode == engine.Duel {
		h.rate(&m, at)
	}
	h.save(m, at, new(at.UnixMilli()))
}

// rate ignores the daily limit on a pair, which can only make histories longer.
func (h history) rate(m *store.Match, at time.Time) {
	first, second := h.careers[m.Players[engine.First].ID], h.careers[m.Players[engine.Second].ID]
	change := engine.RatingChange(first.rating, second.rating, m.Outcome(engine.First))
	for seat := range engine.Seat(2) {
		user, rival := m.Players[seat].ID, m.Players[seat.Other()].ID
		own := h.careers[user]
		if month := at.UTC().Format("2006-01"); month != own.month {
			own.month, own.gain = month, 0
		}
		own.rating, own.gain = own.rating+change, own.gain+change
		own.rivalries[rival] = own.rivalries[rival].Add(m.Outcome(seat))
		m.Ratings = append(m.Ratings, store.RatingChange{Rating: own.rating, Change: change})
		own.history = own.history.After(own.rating)
		if until := at.Add(24 * time.Hour); until.After(time.Now()) {
			h.insert(`rated_matches (user_id, home_id, match_id, rival_id, expires_at) VALUES (?, ?, ?, ?, ?)`,
				user, own.home, m.ID, rival, until.UnixMilli())
		}
		change = -change
	}
	m.Message, m.HeadToHead = m.ID, first.rivalries[m.Players[engine.Second].ID]
}

func (h history) save(m store.Match, deadline time.Time, ended *int64) {
	p := m.Place
	h.insert(`matches (id, home_id, channel_id, shard_key, venue, solo_id, variant, state, version, deadline, ended_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?)`,
		m.ID, p.Home, p.Channel, p.ShardKey, string(p.Venue), m.SoloID(), m.Variant.Name, h.json(&m), deadline.UnixMilli(), ended)
	for seat, player := range m.Players {
		h.insert(`seats (game_id, seat, user_id, name) VALUES (?, ?, ?, ?)`, m.ID, seat, player.ID, player.Name)
	}
}

func (h history) saveCareers() {
	for _, user := range slices.Sorted(maps.Keys(h.careers)) {
		c := h.careers[user]
		h.insert(`players (user_id, home_id, name, record) VALUES (?, ?, ?, ?)`, user, c.home, c.name, h.json(c.record))
		for channel, t := range c.totals {
			h.insert(`totals (user_id, home_id, channel_id, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)`,
				user, c.home, channel, t.Won, t.Lost, t.Drawn)
		}
		for rival, t := range c.rivalries {
			h.insert(`rivalries (user_id, home_id, rival_id, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)`,
				user, c.home, rival, t.Won, t.Lost, t.Drawn)
		}
		if c.month != "" {
			h.insert(`ratings (user_id, home_id, rating, month, gain, history) VALUES (?, ?, ?, ?, ?, ?)`,
				user, c.home, c.rating, c.month, c.gain, h.json(c.history))
		}
	}
}

func (h history) insert(into string, values ...any) {
	var err error
	if h.statements[into] == nil {
		h.statements[into], err = h.tx.Prepare(`INSERT INTO ` + into)
		check(h.tb, err)
	}
	_, err = h.statements[into].Exec(values...)
	check(h.tb, err)
}

func (h history) json(value any) string {
	text, err := json.Marshal(value)
	check(h.tb, err)
	return string(text)
}
