package store

import "context"

// Person is a Discord user. The zero Person is an empty seat, the computer,
// or someone who asked to be forgotten.
type Person struct{ ID, Name string }

// Nobody reports whether p is the zero Person.
func (p Person) Nobody() bool { return p.ID == "" }

// Venue is the kind of channel. Its values are stored.
type Venue string

// The venues.
const (
	Server Venue = "server" // one that the bot has joined
	BotDM  Venue = "dm"
	Guest  Venue = "guest" // reached only through a user's own install
)

// Place is where a game is played.
type Place struct {
	// Home is what the records belong to: the Server, or else the channel.
	Home     string
	Channel  string
	ShardKey int64
	Venue    Venue
}

// Game is what matches and tournaments have in common.
type Game struct {
	ID      string   `json:"-"`
	Place   Place    `json:"-"`
	Version int64    `json:"-"` // 0 until first saved
	Host    Person   `json:"-"` // of a party or tournament
	Players []Person `json:"-"` // by seat
	// Message is the id of a shared card, once known.
	Message string `json:"message,omitempty"`
}

const hostSeat = -1

func (g Game) seated(seat int) Person {
	switch {
	case seat == hostSeat:
		return g.Host
	case seat < len(g.Players):
		return g.Players[seat]
	}
	return Person{}
}

// loadSeats fills in the host and at least that many players.
func (r Reader) loadSeats(ctx context.Context, g *Game, players int) error {
	g.Players = make([]Person, players)
	return r.query(ctx, `SELECT seat, user_id, name FROM seats WHERE game_id = $1`, []any{g.ID},
		func(scan scanner) error {
			var seat int
			var p Person
			if err := scan(&seat, &p.ID, &p.Name); err != nil {
				return err
			}
			if seat == hostSeat {
				g.Host = p
				return nil
			}
			for len(g.Players) <= seat {
				g.Players = append(g.Players, Person{})
			}
			g.Players[seat] = p
			return nil
		})
}

// saveSeats writes only the seats that changed.
func (tx *Tx) saveSeats(ctx context.Context, before, after Game) error {
	for seat := hostSeat; seat < max(len(before.Players), len(after.Players)); seat++ {
		var err error
		switch p := after.seated(seat); {
		case p == before.seated(seat):
		case p.Nobody():
			_, err = tx.exec(ctx, `DELETE FROM seats WHERE game_id = $1 AND seat = $2`, after.ID, seat)
		default:
			_, err = tx.exec(ctx, `INSERT INTO seats (game_id, seat, user_id, name) VALUES ($1, $2, $3, $4)
				ON CONFLICT (game_id, seat) DO UPDATE SET user_id = excluded.user_id, name = excluded.name`,
				after.ID, seat, p.ID, p.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
