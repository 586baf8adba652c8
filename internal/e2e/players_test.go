package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

var classicMoves = []string{"Rock", "Paper", "Scissors"}

// storedValue returns the one value that a query finds in the bot's database.
func storedValue[T any](w *world, query string, args ...any) (value T) {
	w.t.Helper()
	db := w.sql()
	defer func() { _ = db.Close() }()
	if err := db.QueryRow(query, args...).Scan(&value); err != nil {
		w.t.Fatalf("%s: %v", query, err)
	}
	return value
}

// awaitStored waits until a query finds true, for what Discord never hears of.
func (w *world) awaitStored(query string, args ...any) {
	w.t.Helper()
	for limit := time.Now().Add(time.Minute); !storedValue[bool](w, query, args...); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			w.t.Fatalf("never true: %s %v", query, args)
		}
	}
}

// rewriteStored changes rows behind the bot's back, mostly to make time pass.
func (w *world) rewriteStored(statement string, args ...any) {
	w.t.Helper()
	db := w.sql()
	defer func() { _ = db.Close() }()
	if _, err := db.Exec(statement, args...); err != nil {
		w.t.Fatalf("%s: %v", statement, err)
	}
}

// awaitCardKnown waits until the bot has noted which message a shared card is.
func (w *world) awaitCardKnown(card discordsim.Message) {
	w.t.Helper()
	w.awaitStored(`SELECT count(*) > 0 FROM matches WHERE state LIKE $1`, "%"+card.ID+"%")
}

// sealedMove cheats: it reads the computer's next move from the database.
func (w *world) sealedMove(p simtest.Player) int {
	w.t.Helper()
	state := storedValue[string](w, `SELECT state FROM matches WHERE solo_id = $1 AND channel_id = $2 AND ended_at IS NULL`,
		p.ID, p.Channel.ID)
	var m engine.Match
	if err := json.Unmarshal([]byte(state), &m); err != nil {
		w.t.Fatal(err)
	}
	return int(m.Picks[engine.Computer])
}

// soloRounds has p tie, win or lose rounds of a classic solo game, by the
// letters T, W and L, and returns the card.
func (w *world) soloRounds(p simtest.Player, card discordsim.Message, results string) discordsim.Message {
	w.t.Helper()
	for _, result := range results {
		card = p.Press(card, classicMoves[(w.sealedMove(p)+strings.IndexRune("TWL", result))%3]).Message
	}
	return card
}

// soloMatch plays a whole classic solo game with those results.
func (w *world) soloMatch(p simtest.Player, results string) discordsim.Message {
	w.t.Helper()
	return w.soloRounds(p, p.Run(fmt.Sprint("/rps start rounds:", len(results))).Message, results)
}

// challengeCard has p challenge rival, with any further options.
func challengeCard(p, rival simtest.Player, options string) discordsim.Message {
	return p.Run(strings.TrimSpace("/rps start opponent:" + rival.Mention() + " " + options)).Message
}

// duelRounds has p tie, win or lose rounds against rival, who always plays
// Rock, by the letters T, W and L. It returns the card.
func duelRounds(p, rival simtest.Player, card discordsim.Message, results string) discordsim.Message {
	for _, result := range results {
		p.Press(card, classicMoves[strings.IndexRune("TWL", result)])
		card = rival.Press(card, "Rock").Message
	}
	return card
}

// duelMatch plays a whole classic duel with those results for p.
func duelMatch(p, rival simtest.Player, results string) discordsim.Message {
	return duelRounds(p, rival, challengeCard(p, rival, fmt.Sprint("rounds:", len(results))), results)
}

// callsFor returns how many calls to Discord do costs, late ones included.
// It leaves the bot stopped.
func (w *world) callsFor(do func()) int {
	before := w.Count()
	do()
	w.stop()
	return w.Count() - before
}

// wantNoneOf fails the test if m holds any of the parts.
func wantNoneOf(t *testing.T, m discordsim.Message, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(m.String(), part) {
			t.Errorf("do not want %q in:\n%s", part, m)
		}
	}
}

// wantForAll is wantText for an answer that the whole channel sees.
func wantForAll(t *testing.T, a discordsim.Answer, parts ...string) {
	t.Helper()
	if a.Message.Private() {
		t.Errorf("want a public answer, got:\n%s", a.Message)
	}
	wantText(t, a.Message, parts...)
}

func wantHeading(t *testing.T, m discordsim.Message, title string) {
	t.Helper()
	if got := m.Embed().Title; got != title {
		t.Errorf("the title is %q, want %q, in:\n%s", got, title, m)
	}
}

// wantButtonRows compares m's buttons with rows such as "Rules, Verify".
func wantButtonRows(t *testing.T, m discordsim.Message, rows ...string) {
	t.Helper()
	var got []string
	for _, row := range m.Rows {
		var labels []string
		for _, b := range row.Components {
			labels = append(labels, b.Label)
		}
		got = append(got, strings.Join(labels, ", "))
	}
	if !slices.Equal(got, rows) {
		t.Errorf("the buttons are %q, want %q", got, rows)
	}
}

func wantSuggested(t *testing.T, p simtest.Player, typed string, values ...string) {
	t.Helper()
	var got []string
	for _, choice := range p.Autocomplete(typed) {
		got = append(got, choice.Text())
	}
	if !slices.Equal(got, values) {
		t.Errorf("%s suggests %q, want %q", typed, got, values)
	}
}

// redeliver has Discord send an answered interaction again until the bot has
// handled it a second time. The bot drops a copy while the first is in hand.
func (w *world) redeliver(i *discordsim.Interaction) {
	w.t.Helper()
	refused := func(c discordsim.Call) bool {
		return c.Interaction == i.ID && c.Route == discordsim.Callback && c.Status == http.StatusBadRequest
	}
	for limit := time.Now().Add(time.Minute); !slices.ContainsFunc(w.Calls(), refused); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			w.t.Fatal("the bot never answered the second delivery")
		}
		i.Redeliver()
	}
}
