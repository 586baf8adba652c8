package e2e

import (
	"database/sql"
	"slices"
	"strings"
	"testing"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

// columnsHolding searches every column of every table for any of the texts.
func (w *world) columnsHolding(texts ...string) (found []string) {
	w.t.Helper()
	db := w.sql()
	defer func() { _ = db.Close() }()
	tables := `SELECT name FROM sqlite_master WHERE type = 'table'`
	if strings.HasPrefix(w.database, "postgres") {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	visitCells(w.t, db, tables, func(_, table string) {
		visitCells(w.t, db, `SELECT * FROM `+table, func(column, value string) {
			if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(value, text) }) {
				found = append(found, table+"."+column)
			}
		})
	})
	slices.Sort(found)
	return slices.Compact(found)
}

func visitCells(t *testing.T, db *sql.DB, query string, visit func(column, value string)) {
	t.Helper()
	rows, err := db.Query(query)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	if err != nil {
		t.Fatal(err)
	}
	cells, pointers := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range cells {
		pointers[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			t.Fatal(err)
		}
		for i, cell := range cells {
			visit(columns[i], cell.String)
		}
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
}

func forgetMe(p simtest.Player) discordsim.Answer {
	return p.Press(p.Run("/rps forget").Message, "Confirm")
}

func (w *world) wantForgotten(p simtest.Player, otherNames ...string) {
	w.t.Helper()
	if found := w.columnsHolding(append(otherNames, p.ID, p.Name)...); found != nil {
		w.t.Errorf("%s is still in %v", p.Name, found)
	}
}

func TestForgetErasesIDAndNameFromEveryRow(t *testing.T) {
	w := newWorld(t)
	zelda := w.NewAdmin("Zelda")
	elsewhere := w.NewServer("Elsewhere")
	elsewhere.SetNick(zelda.User, "Sheik")
	for _, channel := range []*discordsim.Channel{w.Channel, elsewhere.NewChannel("general"), w.NewFriendsDM(zelda.User, w.ben.User)} {
		zelda, ben := zelda.In(channel), w.ben.In(channel)
		duelMatch(zelda, ben, "W")
		duelMatch(ben, zelda, "W")
		alwaysRock(zelda, "mug", 2)
		zelda.Run("/rps start")
		zelda.Run("/rps pick move:rock")
		zelda.Press(challengeCard(ben, zelda, ""), "Decline")
		challengeCard(ben, zelda, "")
		zelda.Run("/rps start open:true")
	}
	w.soloMatch(zelda.In(w.NewBotDM(zelda.User)), "W")
	zelda.Press(zelda.Run("/rps party").Message, "Rock")
	zelda.Press(zelda.Run("/rps tournament").Message, "Join")
	cup := w.Server.NewChannel("cup")
	lobby := zelda.In(cup).Run("/rps tournament").Message
	for _, p := range []simtest.Player{zelda, w.ann, w.ben, w.cy} {
		p.Press(lobby, "Join")
	}
	zelda.Press(w.Current(lobby), "Start")
	w.AwaitMessage(cup, func(m discordsim.Message) bool { return m.Pings(zelda.User) })

	question := zelda.Run("/rps forget")
	wantPrivate(t, question, "[Confirm]")
	zelda.Press(question.Message, "Cancel")
	for _, text := range []string{zelda.ID, "Zelda", "Sheik"} {
		if w.columnsHolding(text) == nil {
			t.Fatalf("%s is not stored to begin with", text)
		}
	}

	wantPrivate(t, forgetMe(zelda), "forgotten")
	w.wantForgotten(zelda, "Sheik")
	// Nothing that was under way writes her back.
	w.runOutClocks()
	w.awaitStored(`SELECT count(*) = 0 FROM matches WHERE ended_at IS NULL`)
	w.wantForgotten(zelda, "Sheik")
}

func TestForgetLeavesOpponentsTheirOwnRecords(t *testing.T) {
	w := newWorld(t)
	duelMatch(w.ann, w.ben, "L")
	over := duelMatch(w.ann, w.ben, "L")
	forgetMe(w.ann)

	for command, kept := range map[string]string{"/rps score": "Ben 2 won · 0 lost", "/rps stats": "2 won · 0 lost", "/rps leaderboard": "1. Ben 1031"} {
		m := w.ben.Run(command).Message
		wantText(t, m, kept)
		wantNoneOf(t, m, "Ann")
	}
	wantPrivate(t, w.ben.Press(over, "Play again"), "erased")
	wantNoneOf(t, w.ann.Run("/rps stats").Message, "lost")
	w.wantForgotten(w.ann)

	afresh := duelMatch(w.ann, w.ben, "W")
	wantField(t, afresh, "Head to head", "Ann 1 – 0 Ben · 0 drawn")
	wantField(t, afresh, "Ratings", "Ann 1017 (+17)\nBen 1014 (-17)")
}

func TestForgetForfeitsOpenMatchesAndUpdatesTheirCards(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.NewServer("Elsewhere").NewChannel("general")
	ann, ben := w.ann.In(elsewhere), w.ben.In(elsewhere)
	duel := duelRounds(ann, ben, challengeCard(ann, ben, ""), "W")
	sent, received := challengeCard(w.ann, w.cy, ""), challengeCard(w.dee, w.ann, "")
	solo := w.ann.Press(w.ann.Run("/rps start").Message, "Rock").Message
	forgetMe(w.ann)

	for winner, cards := range map[string][]discordsim.Message{"Ben": {duel}, "": {sent, received}} {
		for _, card := range cards {
			card = w.AwaitText(card, "Former player")
			wantField(t, card, "Winner", winner)
			wantNoneOf(t, card, "Ann", w.ann.ID, "[Rock]")
		}
	}
	wantText(t, ben.Run("/rps score").Message, "Ben 1 won · 0 lost")
	wantText(t, ben.Run("/rps leaderboard").Message, "1. Ben 1016")

	// Old cards bring nothing back.
	wantPrivate(t, w.ann.Press(solo, "Rock"), "/rps start")
	wantPrivate(t, ann.Press(duel, "Rock"))
	wantForAll(t, ben.Press(duel, "Rock"), "Former player")
	w.wantForgotten(w.ann)
}

func TestForgetWinsARaceWithTheOpponentsLastPick(t *testing.T) {
	w := newWorld(t)
	for range 10 {
		zelda := w.NewPlayer("Zelda")
		card := zelda.Press(duelRounds(zelda, w.ben, challengeCard(zelda, w.ben, "rounds:2"), "T"), "Scissors").Message
		question := zelda.Run("/rps forget").Message
		confirm, pick := w.Sent(zelda.User.Press(question, "Confirm")), w.Sent(w.ben.User.Press(card, "Rock"))
		wantText(t, w.Answer(confirm).Message, "forgotten")
		w.Acknowledgement(pick)
		w.wantForgotten(zelda)
	}
	wantText(t, w.ben.Run("/rps score").Message, "Ben 10 won · 0 lost · 0 drawn")
}

func TestForgetWinsARaceWithARematch(t *testing.T) {
	w := newWorld(t)
	for range 30 {
		channel := w.Server.NewChannel("games")
		zelda, ben := w.NewPlayer("Zelda").In(channel), w.ben.In(channel)
		over := duelMatch(zelda, ben, "T")
		question := zelda.Run("/rps forget").Message
		confirm, again := w.Sent(zelda.User.Press(question, "Confirm")), w.Sent(ben.User.Press(over, "Play again"))
		wantText(t, w.Answer(confirm).Message, "forgotten")
		w.Answer(again)
		// A rematch that came first is withdrawn, and one that came second refused.
		if w.wantForgotten(zelda); t.Failed() {
			return
		}
	}
}
