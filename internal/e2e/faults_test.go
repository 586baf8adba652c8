package e2e

import (
	"context"
	"database/sql"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

func (w *world) onPostgres() bool { return strings.HasPrefix(w.database, "postgres") }

func (w *world) alterDatabase(statement string, args ...any) {
	w.t.Helper()
	db := w.sql()
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		w.t.Fatal(err)
	}
}

// queryRows returns a query's rows as text.
func (w *world) queryRows(query string) (all [][]string) {
	w.t.Helper()
	db := w.sql()
	defer db.Close()
	rows, err := db.Query(query)
	if err != nil {
		w.t.Fatal(err)
	}
	defer rows.Close()
	columns, _ := rows.Columns() // Err reports a failure
	for rows.Next() {
		cells, row := make([]any, len(columns)), make([]string, len(columns))
		for i := range cells {
			cells[i] = new(sql.NullString)
		}
		if err := rows.Scan(cells...); err != nil {
			w.t.Fatal(err)
		}
		for i, cell := range cells {
			row[i] = cell.(*sql.NullString).String
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		w.t.Fatal(err)
	}
	return all
}

// awaitRows waits until a query counts that many rows.
func (w *world) awaitRows(query string, want int) {
	w.t.Helper()
	db := w.sql()
	defer db.Close()
	for limit := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		var got int
		err := db.QueryRow(query).Scan(&got)
		if err == nil && got == want {
			return
		}
		if time.Now().After(limit) {
			w.t.Fatalf("%s gives %d (%v), want %d", query, got, err, want)
		}
	}
}

// wantNoTraceOf fails the test if any table holds u's id or name.
func (w *world) wantNoTraceOf(u *discordsim.User) {
	w.t.Helper()
	tables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if w.onPostgres() {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	for _, table := range w.queryRows(tables) {
		for _, row := range w.queryRows(`SELECT * FROM ` + table[0]) {
			if text := strings.Join(row, " "); strings.Contains(text, u.ID) || strings.Contains(text, u.Name) {
				w.t.Errorf("%s is still in %s: %s", u.Name, table[0], text)
			}
		}
	}
}

// lockDatabase keeps the bot from saving a match, as another program might.
func (w *world) lockDatabase() (unlock func()) {
	w.t.Helper()
	lock := `BEGIN IMMEDIATE`
	if w.onPostgres() {
		lock = `BEGIN; LOCK TABLE matches IN EXCLUSIVE MODE`
	}
	conn, err := w.sql().Conn(w.t.Context())
	if err == nil {
		_, err = conn.ExecContext(w.t.Context(), lock)
	}
	if err != nil {
		w.t.Fatal(err)
	}
	unlock = sync.OnceFunc(func() {
		if _, err := conn.ExecContext(context.Background(), `ROLLBACK`); err != nil {
			w.t.Error(err)
		}
		_ = conn.Close()
	})
	w.t.Cleanup(unlock)
	return unlock
}

// breakTable makes every use of a table fail.
func (w *world) breakTable(table string) (mend func()) {
	w.t.Helper()
	w.alterDatabase(`ALTER TABLE ` + table + ` RENAME TO broken`)
	return func() { w.alterDatabase(`ALTER TABLE broken RENAME TO ` + table) }
}

// loseUpdates has Discord fail whatever act makes the bot send, for good.
func (w *world) loseUpdates(act func()) {
	w.t.Helper()
	w.Intercept(func(discordsim.Call) discordsim.Fault {
		return discordsim.Fault{Status: http.StatusServiceUnavailable}
	})
	sent := w.Count()
	act()
	w.Await("the bot to try", func() bool { return w.Count() > sent })
	w.stop() // which waits for the retries
	w.Intercept(nil)
	w.start()
}

func TestALockedDatabaseCountsNothingAndTheBotRecovers(t *testing.T) {
	w := newWorld(t)
	solo := w.ann.Run("/rps start").Message
	duel := w.ben.Run("/rps start opponent:@Cy").Message
	w.cy.Press(duel, "Rock")

	unlock := w.lockDatabase()
	for _, i := range []*discordsim.Interaction{
		w.Sent(w.ann.User.Press(solo, "Rock")),
		w.Sent(w.ben.User.Run(w.Channel, "/rps pick move:scissors")),
		w.Sent(w.dee.User.Run(w.Channel, "/rps start")),
	} {
		wantPrivate(t, w.Answer(i), "didn't count", "Try again")
	}
	unlock()

	wantField(t, w.Current(duel), "Result", "")
	wantPrivate(t, w.dee.Run("/rps quit"), "no game")
	wantText(t, w.ann.Press(solo, "Paper").Message, "Round 2 of 3", "Ann: 📄 Paper")
	wantField(t, w.ben.Press(duel, "Paper").Message, "Score", "Ben 1 – 0 Cy · 0 ties")
}

func TestAnErasureThatStopsHalfwaySaysSoAndGoesOn(t *testing.T) {
	w := newWorld(t)
	duel := w.leadingDuel(w.Channel, w.ben, w.cy)
	question := w.ben.Run("/rps forget").Message
	// The first fault comes after the forfeit, and the second after the seats are gone.
	for _, table := range []string{"tournaments", "totals"} {
		mend := w.breakTable(table)
		wantPrivate(t, w.ben.Press(question, "Confirm"), "only part of that is done")
		mend()
	}
	wantText(t, w.ben.Press(question, "Confirm").Message, "forgotten you")
	w.AwaitText(duel, "Former player quit")
	w.wantNoTraceOf(w.ben.User)
}

func TestAnEndingThatCannotBeSavedWholeChangesNothing(t *testing.T) {
	w := newWorld(t)
	bracket := w.bracketOf("first_to:1", w.ben, w.cy)
	final := w.ben.Press(w.boutOf(w.ben), "Rock").Message
	for _, table := range []string{"players", "totals", "rivalries", "ratings", "rated_matches", "tournaments", "matches"} {
		mend := w.breakTable(table)
		wantPrivate(t, w.cy.Press(final, "Scissors"), "didn't count")
		mend()
		wantField(t, w.Current(final), "Winner", "")
	}
	wantText(t, w.cy.Press(final, "Paper").Message, "Winner: Cy", "Cy 1016 (+16)")
	w.wantChampion(bracket, "Cy")
	wantText(t, w.cy.Run("/rps score").Message, "Cy 1 won · 0 lost", "Ben 0 won · 1 lost")
	wantField(t, w.ben.Run("/rps stats").Message, "Titles", "")
}

func TestADeadlineIsActedOnOnceTheDatabaseIsBack(t *testing.T) {
	w := newWorld(t)
	duel := w.takeRound(w.ben.Run("/rps start opponent:@Cy").Message, w.ben, w.cy)
	lapsing := w.ann.Run("/rps start opponent:@Dee").Message
	mend := w.breakTable("totals")
	w.runOutClocks()
	w.AwaitText(lapsing, "expired") // it needs no totals, and is due after the duel
	wantField(t, w.Current(duel), "Winner", "")
	mend()
	wantField(t, w.AwaitText(duel, "Winner"), "Winner", "Ben")
	wantText(t, w.ben.Run("/rps score").Message, "Ben 1 won · 0 lost")
}

func TestAPanicCostsOneApologyAndNoOtherGame(t *testing.T) {
	w := newWorld(t)
	duel := w.ben.Run("/rps start opponent:@Cy").Message
	w.stop()
	w.alterDatabase(`UPDATE matches SET state = replace(state, '"picks":"--"', '"picks":""')`)
	w.start()
	wantPrivate(t, w.ben.Press(duel, "Rock"), "Sorry")
	if seen := w.ben.Sees(); len(seen) != 2 {
		t.Errorf("want the card and one apology, got %v", seen)
	}
	// The channel's lock was let go.
	wantField(t, w.takeRound(w.ann.Run("/rps start rounds:1 opponent:@Dee").Message, w.ann, w.dee), "Winner", "Ann")
}

func TestAMemberWhoFloodsIsToldBusyAndStarvesNobody(t *testing.T) {
	w := newWorld(t)
	flooded, other := w.ann.Run("/rps start").Message, w.ben.Run("/rps start").Message
	unlock := w.lockDatabase()
	var flood []*discordsim.Interaction
	for range 100 {
		flood = append(flood, w.Sent(w.ann.User.Press(flooded, "Rock")))
	}
	wantPrivate(t, w.Answer(flood[len(flood)-1]), "busy")
	wantText(t, w.ben.Run("/rps rules").Message, "What beats what")
	unlock()

	wantText(t, w.ben.Press(other, "Rock").Message, "Round 2 of 3")
	for _, press := range flood {
		w.Acknowledgement(press)
	}
	w.AwaitText(flooded, "Round 2 of 3")
	w.start()
	wantText(t, w.ann.Run("/rps score").Message, "Round 2 of 3")
}

func TestASlowAnswerMakesNoRefusalOrTypedPickPublic(t *testing.T) {
	w := newWorld(t)
	duel := w.ben.Run("/rps start variant:spock opponent:@Cy").Message
	w.cy.Press(duel, "Rock")
	w.ben.Press(duel, "Rock")
	duel = w.Current(duel)

	// Dee's parties wait for the database, and hold up the channel's other games.
	unlock := w.lockDatabase()
	var parties []*discordsim.Interaction
	for range 8 {
		parties = append(parties, w.Sent(w.dee.User.Run(w.Channel, "/rps party")))
	}
	w.Acknowledgement(parties[0])
	slow := map[string]*discordsim.Interaction{
		"You picked 🦎 Lizard": w.Sent(w.ben.User.Run(w.Channel, "/rps pick move:lizard")),
		"lizzard":             w.Sent(w.cy.User.Run(w.Channel, "/rps pick move:lizzard")),
		"someone else's":      w.Sent(w.ann.User.Press(duel, "Rock")),
		"already in a duel":   w.Sent(w.cy.User.Run(w.Channel, "/rps start opponent:@Ann")),
	}
	for text, i := range slow {
		if !w.Acknowledgement(i).Deferred() {
			t.Errorf("%q was not deferred", text)
		}
	}
	unlock()
	for text, i := range slow {
		wantPrivate(t, w.Answer(i), text)
	}

	// What is meant for everyone still reaches them.
	party := w.AwaitMessage(w.Channel, func(m discordsim.Message) bool { return strings.Contains(m.String(), "[Reveal]") })
	wantText(t, w.AwaitText(duel, "✅ Ben"), "Round 2 of 3", "Ben: 🪨 Rock")
	for _, m := range w.NewPlayer("Eve").Sees() {
		if m.ID != duel.ID && m.ID != party.ID {
			t.Errorf("everyone sees:\n%s", m)
		}
	}
	wantText(t, w.ann.Press(party, "Rock").Message, "✅ Ann")
}

func TestAfterALostUpdateTheNextClickShowsTheTruthAndCostsNoRound(t *testing.T) {
	w := newWorld(t)
	solo := w.ann.Run("/rps start").Message
	w.loseUpdates(func() { w.Sent(w.ann.User.Press(solo, "Rock")) })
	wantText(t, w.Current(solo), "Round 1 of 3")
	wantText(t, w.ann.Press(solo, "Paper").Message, "Round 2 of 3", "Ann: 🪨 Rock")
}

func TestAfterALostLastUpdateEitherPlayersClickShowsTheWinner(t *testing.T) {
	w := newWorld(t)
	duel := w.ben.Run("/rps start rounds:1 opponent:@Cy").Message
	w.ben.Press(duel, "Rock")
	w.loseUpdates(func() { w.Sent(w.cy.User.Press(duel, "Paper")) })
	wantField(t, w.Current(duel), "Winner", "")
	wantField(t, w.ben.Press(duel, "Scissors").Message, "Winner", "Cy")
	wantText(t, w.cy.Run("/rps score").Message, "Cy 1 won · 0 lost")
}

func TestABracketCatchesUpAfterLostUpdates(t *testing.T) {
	w := newWorld(t)
	lobby := w.lobbyOf("first_to:1", w.ben, w.cy)
	w.loseUpdates(func() { w.Sent(w.ann.User.Press(lobby, "Start")) })
	w.AwaitText(lobby, " vs ")
	w.takeRound(w.boutOf(w.ben), w.ben, w.cy)
	w.wantChampion(lobby, "Ben")
}

func TestAChallengeWhoseCardNeverArrivedCanBeWithdrawn(t *testing.T) {
	w := newWorld(t)
	w.loseUpdates(func() { w.Sent(w.ben.User.Run(w.Channel, "/rps start opponent:@Cy")) })
	wantPrivate(t, w.ben.Run("/rps start opponent:@Cy"), "/rps quit")
	w.ben.Run("/rps quit")
	wantText(t, w.ben.Run("/rps start opponent:@Cy").Message, "challenges you")
}

func TestARefusedTypedPickStaysRefusedWhenDeliveredAgain(t *testing.T) {
	w := newWorld(t)
	duel := w.ben.Run("/rps start opponent:@Cy").Message
	w.ben.Press(duel, "Rock")
	second := w.Sent(w.ben.User.Run(w.Channel, "/rps pick move:paper"))
	wantPrivate(t, w.Answer(second), "already picked")
	duel = w.cy.Press(duel, "Rock").Message

	w.start() // as another process on the same shard, running late
	answers := w.Count(discordsim.Callback)
	second.Redeliver()
	w.Await("the second answer", func() bool { return w.Count(discordsim.Callback) > answers })
	wantText(t, w.cy.Press(duel, "Scissors").Message, "Round 2 of 3", "Ben is choosing")
}

func TestADeletedSoloCardComesBackWithScore(t *testing.T) {
	w := newWorld(t)
	w.DeleteMessage(w.ann.Press(w.ann.Run("/rps start").Message, "Rock").Message.ID)
	wantText(t, w.ann.Press(w.ann.Run("/rps score").Message, "Paper").Message, "Round 3 of 3")
}

func TestADuelWithoutItsCardIsFinishedByTyping(t *testing.T) {
	w := newWorld(t)
	duel := w.ben.Run("/rps start rounds:1 opponent:@Cy").Message
	w.cy.Press(duel, "Rock")
	w.DeleteMessage(duel.ID)
	wantPrivate(t, w.ben.Run("/rps pick move:paper"), "Paper")
	wantText(t, w.ben.Run("/rps score").Message, "Ben 1 won · 0 lost")
	w.stop()
	if edits := w.Count(discordsim.EditByToken, discordsim.EditInChannel); edits > 2 {
		t.Errorf("%d tries to edit a deleted card, want one by each route at most", edits)
	}
}

func TestGamesOutOfTheBotsReachStillEndAndFreeTheirPlayers(t *testing.T) {
	for name, mishap := range map[string]func(*world, discordsim.Message){
		"deleted card":    func(w *world, card discordsim.Message) { w.DeleteMessage(card.ID) },
		"deleted channel": func(w *world, _ discordsim.Message) { w.Channel.Delete() },
		"lost permission": func(w *world, _ discordsim.Message) { w.Channel.Deny(discordsim.ViewChannel) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			mishap(w, w.takeRound(w.ben.Run("/rps start opponent:@Cy").Message, w.ben, w.cy))
			w.runOutClocks()
			w.Await("the bot to try the card", func() bool { return w.Count(discordsim.EditInChannel) > 0 })
			wantText(t, w.ben.In(w.Server.NewChannel("other")).Run("/rps stats").Message, "1 won · 0 lost")
			w.stop()
			if edits := w.Count(discordsim.EditInChannel); edits != 1 {
				t.Errorf("%d tries, want 1", edits)
			}
		})
	}
}
