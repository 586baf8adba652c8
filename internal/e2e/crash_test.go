package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"rpsbot/internal/discordsim"
)

var kills = flag.Int("kills", 5, "how often the crash test kills the bot")

func TestKillingTheBotUnderLoadLosesAndRepeatsNothing(t *testing.T) {
	w := stoppedWorld(t, discordsim.Options{})
	crowd := newCrowd(w)
	for range *kills {
		kill := w.joinProcess()
		w.AwaitReady()
		// The database is read only now, so that recovering it is the bot's work.
		crowd.auditSightings()
		if t.Failed() {
			return
		}
		crowd.playDuring(func() {
			crowd.awaitProgress()
			time.Sleep(rand.N(600 * time.Millisecond))
			kill()
		})
	}
	w.joinProcess()
	crowd.finish()
	t.Log(*kills, "kills")
}

// A crowd plays many games at once, carries on after a crash as people would,
// and remembers all that it was shown.
type crowd struct {
	*world
	tables  []*gameTable
	answers atomic.Int64
	// typed is the latest typed pick.
	typed *discordsim.Interaction
}

// A gameTable is a channel whose players play one kind of game, again and again.
type gameTable struct {
	*crowd
	channel *discordsim.Channel
	players []*discordsim.User
	command string
	step    func(*gameTable, context.Context)

	matchOf   map[string]string // by card, since a finished one may have no button to say
	noted     map[string]int    // how many versions of each card
	sightings []sighting        // not yet audited
	pressed   map[string]int    // the latest round picked in, by match and player
}

// A sighting is a match's card as a player saw it.
type sighting struct {
	match string
	card  discordsim.Message
}

func newCrowd(w *world) *crowd {
	c := &crowd{world: w}
	seat := func(players int, step func(*gameTable, context.Context), command string) {
		g := &gameTable{
			crowd: c, channel: w.Server.NewChannel("table"), command: command, step: step,
			matchOf: map[string]string{}, noted: map[string]int{}, pressed: map[string]int{},
		}
		for i := range players {
			g.players = append(g.players, w.NewUser(fmt.Sprintf("T%dP%d", len(c.tables), i)))
		}
		if players == 2 {
			g.command += " opponent:" + g.players[1].Mention()
		}
		c.tables = append(c.tables, g)
	}
	seat(1, (*gameTable).press, "/rps start rounds:20")
	seat(1, (*gameTable).press, "/rps start first_to:5 difficulty:learning")
	seat(1, (*gameTable).typePick, "/rps start rounds:9")
	seat(2, (*gameTable).press, "/rps start rounds:5")
	seat(2, (*gameTable).press, "/rps start first_to:3")
	seat(7, (*gameTable).holdTournament, "/rps tournament")
	return c
}

// playDuring has every table play, as fast as it can, until event returns.
func (c *crowd) playDuring(event func()) {
	ctx, cancel := context.WithCancel(c.t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer cancel()
	for _, g := range c.tables {
		playing.Go(func() {
			for ctx.Err() == nil {
				g.step(g, ctx)
			}
			g.look()
		})
	}
	event()
}

func (c *crowd) awaitProgress() {
	c.t.Helper()
	enough := c.answers.Load() + 50
	c.Await("the crowd to be answered", func() bool { return c.answers.Load() >= enough })
}

// finish plays until every tournament begun so far has its champion, and audits everything.
func (c *crowd) finish() {
	c.t.Helper()
	hall := c.tables[len(c.tables)-1]
	c.playDuring(func() {
		begun := c.AwaitMessage(hall.channel, func(m discordsim.Message) bool { return m.Field("Quarter-finals") != "" })
		c.AwaitText(begun, "Champion")
		c.Await("every earlier bracket to show its champion", func() bool {
			return !slices.ContainsFunc(hall.channel.Messages(), func(m discordsim.Message) bool {
				return m.Posted.Before(begun.Posted) && m.Field("Quarter-finals") != "" && m.Field("Champion") == ""
			})
		})
	})
	c.auditSightings()
	c.auditRecords()
	c.auditPicks()
}

// plannedMove is never the same in two rounds running, so a pick that counted
// in the next round as well would show.
func plannedMove(match, player string, round int) int {
	n := int(crc32.ChecksumIEEE([]byte(match+player)) % 6)
	return (n/2 + round*(1+n%2)) % 3
}

var plannedNames, plannedEmoji = []string{"Rock", "Paper", "Scissors"}, []string{"🪨", "📄", "✂️"}

// openRound returns the match and round that a card's move buttons name.
func openRound(card discordsim.Message) (match string, round int, open bool) {
	rock, open := card.Button("Rock")
	_, err := fmt.Sscanf(rock.CustomID, "move:%d:0:%s", &round, &match)
	return match, round, open && err == nil
}

// answer returns a function that waits for the bot's answer, which is empty if ctx ends first.
func (g *gameTable) answer(ctx context.Context) func(*discordsim.Interaction, error) discordsim.Message {
	return func(i *discordsim.Interaction, err error) discordsim.Message {
		if err != nil {
			g.t.Error(err)
			<-ctx.Done()
			return discordsim.Message{}
		}
		a, err := i.Acknowledged(ctx)
		if a.Type == discordsim.DeferredMessage {
			a, err = i.Wait(ctx)
		}
		if err == nil {
			g.answers.Add(1)
			g.note(a.Message)
		}
		return a.Message
	}
}

func (g *gameTable) note(card discordsim.Message) {
	if match, _, open := openRound(card); open {
		g.matchOf[card.ID] = match
	} else if again, over := card.Button("Play again"); over {
		g.matchOf[card.ID] = again.CustomID[strings.LastIndex(again.CustomID, ":")+1:]
	}
	if match := g.matchOf[card.ID]; match != "" && g.noted[card.ID] <= card.Edits {
		g.noted[card.ID] = card.Edits + 1
		g.sightings = append(g.sightings, sighting{match, card})
	}
}

// look returns the latest messages in the channel.
func (g *gameTable) look() []discordsim.Message {
	messages := g.channel.Messages()
	messages = messages[max(0, len(messages)-20):]
	for _, m := range messages {
		g.note(m)
	}
	return messages
}

func (g *gameTable) plan(match string, p *discordsim.User, round int) string {
	g.pressed[match+p.ID] = max(g.pressed[match+p.ID], round)
	return plannedNames[plannedMove(match, p.ID, round)]
}

// pressAll has everyone pick at once on every open card, sometimes with a
// double click, and reports whether there was one.
func (g *gameTable) pressAll(ctx context.Context) bool {
	var waits []func()
	for _, card := range g.look() {
		match, round, open := openRound(card)
		for _, p := range g.players {
			if !open || card.Field(p.Name) == "" {
				continue
			}
			for range 1 + rand.N(5)/4 {
				i, err := p.Press(card, g.plan(match, p, round))
				waits = append(waits, func() { g.answer(ctx)(i, err) })
			}
		}
	}
	for _, wait := range waits {
		wait()
	}
	return len(waits) > 0
}

func (g *gameTable) run(ctx context.Context, command string) discordsim.Message {
	return g.answer(ctx)(g.players[0].Run(g.channel, command))
}

func (g *gameTable) press(ctx context.Context) {
	// A crash may have saved a challenge and lost its card.
	if !g.pressAll(ctx) && strings.Contains(g.run(ctx, g.command).Content, "/rps quit") {
		g.run(ctx, "/rps quit")
	}
}

func (g *gameTable) typePick(ctx context.Context) {
	card := g.run(ctx, "/rps score")
	if strings.Contains(card.String(), "No match is running") {
		card = g.run(ctx, g.command)
	}
	for match, round, open := openRound(card); open && ctx.Err() == nil; match, round, open = openRound(card) {
		var err error
		g.typed, err = g.players[0].Run(g.channel, "/rps pick move:"+g.plan(match, g.players[0], round))
		card = g.answer(ctx)(g.typed, err)
	}
}

func (g *gameTable) holdTournament(ctx context.Context) {
	changed, host := g.Changed(), g.players[0]
	if g.pressAll(ctx) {
		return
	}
	var latest discordsim.Message
	for _, m := range g.look() {
		if strings.HasPrefix(m.Embed().Title, "Tournament") {
			latest = m
		}
	}
	switch _, lobby := latest.Button("Join"); {
	case lobby:
		for _, p := range g.players {
			g.answer(ctx)(p.Press(latest, "Join"))
		}
		if ctx.Err() == nil {
			g.answer(ctx)(host.Press(latest, "Start"))
		}
	case len(latest.Buttons()) == 0:
		// A crash may have saved a lobby and lost its card.
		if m := g.run(ctx, g.command); m.Private() && len(m.Buttons()) > 0 {
			g.answer(ctx)(host.Press(m, "Cancel that tournament"))
		}
	default:
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// A savedMatch is a match as the database holds it. A round has a letter a seat, "a" for Rock.
type savedMatch struct {
	Mode, Picks, Ending, Tournament string
	Rounds                          []string
	Winners                         []int
	Ratings                         []struct{ Change int }

	home, channel string
	players       map[int]string
}

func (w *world) savedMatches(where string) map[string]*savedMatch {
	w.t.Helper()
	matches := map[string]*savedMatch{}
	for _, row := range w.queryRows(`SELECT id, home_id, channel_id, state, seat, user_id FROM matches JOIN seats ON game_id = id WHERE ` + where) {
		if matches[row[0]] == nil {
			matches[row[0]] = &savedMatch{home: row[1], channel: row[2], players: map[int]string{}}
			w.decodeSaved(row[3], matches[row[0]])
		}
		if seat := numberIn(row[4]); seat >= 0 {
			matches[row[0]].players[seat] = row[5]
		}
	}
	return matches
}

func (w *world) decodeSaved(text string, into any) {
	w.t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		w.t.Fatal(err)
	}
}

func numberIn(text string) int {
	n, _ := strconv.Atoi(text) // only digits are passed
	return n
}

var roundShown = regexp.MustCompile(`(\d+)\. (\S+) – (\S+)`)

// auditSightings checks that every round, pick and winner that a card showed is saved.
func (c *crowd) auditSightings() {
	c.t.Helper()
	for _, g := range c.tables {
		ids := map[string]bool{}
		list := "''"
		for _, s := range g.sightings {
			if !ids[s.match] {
				ids[s.match], list = true, list+",'"+s.match+"'"
			}
		}
		saved := c.savedMatches(`id IN (` + list + `)`)
		for _, s := range g.sightings {
			if m := saved[s.match]; m == nil || !g.agrees(m, s.card) {
				c.t.Fatalf("the database has %+v, but players saw:\n%s", m, s.card)
			}
		}
		g.sightings = nil
	}
}

func (g *gameTable) agrees(m *savedMatch, card discordsim.Message) bool {
	letter := func(emoji string) string { return string('a' + rune(slices.Index(plannedEmoji, emoji))) }
	shown := roundShown.FindAllStringSubmatch(card.Embed().Description, -1)
	for _, round := range shown {
		if n := numberIn(round[1]); n > len(m.Rounds) || m.Rounds[n-1] != letter(round[2])+letter(round[3]) {
			return false
		}
	}
	_, round, open := openRound(card)
	winner := "Computer"
	for seat, id := range m.players {
		name := g.players[slices.IndexFunc(g.players, func(p *discordsim.User) bool { return p.ID == id })].Name
		if strings.Contains(card.String(), name+" has picked") && m.Ending == "" && len(m.Rounds) < round && m.Picks[seat] == '-' {
			return false
		}
		if slices.Contains(m.Winners, seat) {
			winner = name
		}
	}
	switch len(m.Winners) {
	case 0:
		winner = ""
	case 2:
		winner = "Draw"
	}
	if open {
		return len(shown) == min(round-1, 5)
	}
	return m.Ending != "" && card.Field("Winner") == winner
}

// auditPicks checks that every saved move is the one that its player chose for that round.
func (c *crowd) auditPicks() {
	c.t.Helper()
	matches, rounds := map[string]int{}, 0
	for _, g := range c.tables {
		for id, m := range c.savedMatches(`channel_id = '` + g.channel.ID + `'`) {
			matches[m.Mode]++
			rounds += len(m.Rounds)
			for i, round := range m.Rounds {
				for seat, player := range m.players {
					if i >= g.pressed[id+player] || int(round[seat]-'a') != plannedMove(id, player, i+1) {
						c.t.Fatalf("seat %d never chose its move in round %d of %+v", seat, i+1, m)
					}
				}
			}
		}
	}
	if len(matches) != 3 {
		c.t.Errorf("want solo games, duels and bouts, got %v", matches)
	}
	c.t.Logf("%d rounds in these matches: %v; %s tournaments", rounds, matches, c.queryRows(`SELECT count(*) FROM tournaments`)[0][0])
}

// auditRecords works out all totals, ratings and titles from the games, and
// compares them with those saved.
func (w *world) auditRecords() {
	w.t.Helper()
	// A press that is still in flight may land between two of the queries.
	for limit := time.Now().Add(10 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		diff := cmp.Diff(w.recordsEarned(), w.recordsSaved())
		if diff == "" {
			return
		}
		if time.Now().After(limit) {
			w.t.Fatalf("the records (+) disagree with the games (-):\n%s", diff)
		}
	}
}

// A ledger counts things by name, and leaves out zeros.
type ledger map[string]int

func (l ledger) add(n int, name ...string) {
	key := strings.Join(name, " ")
	if l[key] += n; l[key] == 0 {
		delete(l, key)
	}
}

func (w *world) recordsEarned() ledger {
	earned, bouts := ledger{}, map[string]int{}
	for _, m := range w.savedMatches(`ended_at IS NOT NULL`) {
		bouts[m.Tournament]++
		if len(m.Rounds) == 0 || len(m.Winners) == 0 {
			continue
		}
		for seat, player := range m.players {
			outcome := "lost"
			if len(m.Winners) == len(m.Rounds[0]) {
				outcome = "drawn"
			} else if slices.Contains(m.Winners, seat) {
				outcome = "won"
			}
			earned.add(1, "total", player, m.channel, outcome)
			earned.add(1, "record", player, m.home, outcome)
			if len(m.Ratings) > 0 {
				earned.add(m.Ratings[seat].Change, "rating", player, m.home)
			}
		}
	}
	for _, row := range w.queryRows(`SELECT id, home_id, state FROM tournaments`) {
		var t struct {
			Phase   string
			Bracket []int
		}
		if w.decodeSaved(row[2], &t); t.Phase != "decided" {
			continue
		}
		champion := w.queryRows(fmt.Sprintf(`SELECT user_id FROM seats WHERE game_id = '%s' AND seat = %d`, row[0], t.Bracket[1]))
		earned.add(1, "titles", champion[0][0], row[1])
		if most := slices.Max(t.Bracket); bouts[row[0]] > most {
			w.t.Errorf("%d entrants played %d matches", most+1, bouts[row[0]])
		}
	}
	return earned
}

func (w *world) recordsSaved() ledger {
	saved := ledger{}
	for _, row := range w.queryRows(`SELECT user_id, channel_id, won, lost, drawn FROM totals`) {
		for i, outcome := range []string{"won", "lost", "drawn"} {
			saved.add(numberIn(row[2+i]), "total", row[0], row[1], outcome)
		}
	}
	for _, row := range w.queryRows(`SELECT user_id, home_id, rating - 1000 FROM ratings`) {
		saved.add(numberIn(row[2]), "rating", row[0], row[1])
	}
	for _, row := range w.queryRows(`SELECT user_id, home_id, record FROM players`) {
		var record struct {
			People, Computer map[string]int
			Titles           int
		}
		w.decodeSaved(row[2], &record)
		saved.add(record.Titles, "titles", row[0], row[1])
		for _, outcome := range []string{"won", "lost", "drawn"} {
			saved.add(record.People[outcome]+record.Computer[outcome], "record", row[0], row[1], outcome)
		}
	}
	return saved
}
