package engine_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
)

// played returns a classic match after rounds such as "rs pp r-", a letter a
// seat. A "-" has not picked.
func played(t *testing.T, mode engine.Mode, format engine.Format, rounds string) engine.Match {
	t.Helper()
	m := engine.NewMatch(builtinNamed(t, "classic"), mode, format, engine.AskAgain)
	for round := range strings.FieldsSeq(rounds) {
		number := m.Round()
		for seat, letter := range round {
			var err error
			if seat == m.Seats() {
				m, _, err = m.Join()
			}
			if err == nil && letter != '-' {
				m, err = m.Pick(engine.Seat(seat), number, engine.Move(strings.IndexRune("rps", letter)))
			}
			if err != nil {
				t.Fatalf("round %q: %v", round, err)
			}
		}
		if m.Gathering() {
			m = m.Reveal()
		}
	}
	return m
}

func outcomes(m engine.Match) (text string) {
	for seat := range engine.Seat(m.Seats()) {
		text += map[engine.Outcome]string{engine.NoResult: "-", engine.Won: "W", engine.Lost: "L", engine.Drawn: "D"}[m.Outcome(seat)]
	}
	return text
}

func TestNewFormat(t *testing.T) {
	for _, c := range []struct {
		rounds, firstTo *int
		want            engine.Format
		err             error
	}{
		{nil, nil, engine.Format{Rounds: 3}, nil},
		{new(100), nil, engine.Format{Rounds: 100}, nil},
		{nil, new(50), engine.Format{Rounds: 500, FirstTo: 50}, nil},
		{new(0), nil, engine.Format{}, engine.ErrRounds},
		{new(101), nil, engine.Format{}, engine.ErrRounds},
		{nil, new(0), engine.Format{}, engine.ErrFirstTo},
		{nil, new(51), engine.Format{}, engine.ErrFirstTo},
		{new(3), new(3), engine.Format{}, engine.ErrTwoFormats},
	} {
		if got, err := engine.NewFormat(c.rounds, c.firstTo); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("got %+v, %v; want %+v, %v", got, err, c.want, c.err)
		}
	}
}

func TestEndings(t *testing.T) {
	three, toTwo := engine.Format{Rounds: 3}, engine.Format{Rounds: 500, FirstTo: 2}
	playOn := func(m engine.Match) engine.Match { return m }
	quit := func(m engine.Match) engine.Match { return m.Quit(engine.First) }
	timeOut := engine.Match.TimeOut
	callOff := func(m engine.Match) engine.Match { return m.CallOff(engine.Abandoned) }
	for _, c := range []struct {
		name   string
		mode   engine.Mode
		format engine.Format
		rounds string
		then   func(engine.Match) engine.Match
		ending engine.Ending
		want   string
	}{
		{"all rounds are played at 2-0", engine.Solo, three, "rs rs", playOn, "", "--"},
		{"a tie uses up a round", engine.Solo, three, "rs rr pp", playOn, engine.PlayedOut, "WL"},
		{"level is a draw", engine.Solo, three, "rs sr pp", playOn, engine.PlayedOut, "DD"},
		{"ties do not count in first-to", engine.Solo, toTwo, "rr rr rr sr sr", playOn, engine.PlayedOut, "LW"},
		{"the score decides at the limit", engine.Solo, toTwo, "rs" + strings.Repeat(" rr", 499), playOn, engine.PlayedOut, "WL"},
		{"quitting solo behind", engine.Solo, three, "sr", quit, engine.Forfeited, "LW"},
		{"quitting solo ahead", engine.Solo, three, "rs rr", quit, engine.Forfeited, "--"},
		{"quitting solo level", engine.Solo, three, "rr", quit, engine.Forfeited, "--"},
		{"quitting solo out of reach", engine.Solo, three, "rs rs", quit, engine.Forfeited, "WL"},
		{"quitting a duel ahead", engine.Duel, three, "rs", quit, engine.Forfeited, "LW"},
		{"quitting a duel out of reach", engine.Duel, three, "rs rs", quit, engine.Forfeited, "WL"},
		{"quitting a duel before a round", engine.Duel, three, "r-", quit, engine.Forfeited, "--"},
		{"one runs out of time", engine.Duel, three, "sr r-", timeOut, engine.TimedOut, "WL"},
		{"out of time but out of reach", engine.Duel, three, "sr sr r-", timeOut, engine.TimedOut, "LW"},
		{"both run out, with a leader", engine.Duel, three, "sr", timeOut, engine.TimedOut, "LW"},
		{"both run out, level", engine.Duel, three, "rr", timeOut, engine.TimedOut, "--"},
		{"out of time before a round", engine.Duel, three, "-r", timeOut, engine.TimedOut, "--"},
		{"called off", engine.Bout, three, "rs", callOff, engine.Abandoned, "--"},
		{"called off out of reach", engine.Bout, three, "rs rs", callOff, engine.Abandoned, "WL"},

		{"a party of two", engine.Party, three, "rs", playOn, engine.Abandoned, "--"},
		{"a party waits for everyone", engine.Party, engine.Format{Rounds: 2}, "rss rs-", playOn, "", "---"},
		{"a party's winners share", engine.Party, engine.Format{Rounds: 1}, "rrs", playOn, engine.PlayedOut, "WWL"},
		{"a level party", engine.Party, engine.Format{Rounds: 1}, "rps", playOn, engine.PlayedOut, "DDD"},
		{"a party round with no picks", engine.Party, three, "rss", timeOut, engine.TimedOut, "WLL"},
		{"leaving a party forfeits it", engine.Party, engine.Format{Rounds: 2}, "rss -rs", quit, engine.PlayedOut, "LWL"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := c.then(played(t, c.mode, c.format, c.rounds))
			if m.Ending != c.ending || outcomes(m) != c.want {
				t.Errorf("got %q %s, want %q %s", m.Ending, outcomes(m), c.ending, c.want)
			}
		})
	}
}

func TestPartyDoesNotWaitForWhoMissedARound(t *testing.T) {
	m := played(t, engine.Party, engine.Format{Rounds: 5}, "rss rs-").TimeOut()
	if want := []int{3, 0, 0}; !slices.Equal(m.Score, want) {
		t.Errorf("score %v, want %v", m.Score, want)
	}
	if m.Awaited(2) || !m.Awaited(1) {
		t.Error("only those who picked last round are awaited")
	}
	if back, err := m.Pick(2, 3, 0); err != nil || !back.Picked(2) {
		t.Errorf("the absentee cannot come back: %v", err)
	}
	if _, _, err := m.Join(); !errors.Is(err, engine.ErrPartyBegun) {
		t.Errorf("joining late: %v", err)
	}
}

func TestOneChance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := engine.NewMatch(builtinNamed(t, "classic"), engine.Duel, engine.Format{Rounds: 3}, engine.OneChance)
	for i, step := range []struct {
		seat  engine.Seat
		text  string
		plays bool
	}{{0, "x", false}, {1, "x", false}, {0, "x", true}, {1, "rock", true}, {1, "x", false}, {1, "x", true}} {
		next, typed, err := m.Type(step.seat, step.text, rng)
		if err != nil || (typed.Move != engine.NoMove) != step.plays || (typed.Typo != nil) != (step.text == "x") {
			t.Fatalf("step %d: %+v, %v", i, typed, err)
		}
		m = next
	}
}

// Random presses, late and doubled ones too, against a plain count of the rounds.
func TestMatchProperties(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		v := engine.Builtins()[rng.IntN(3)]
		format := engine.Format{Rounds: 1 + rng.IntN(10)}
		if rng.IntN(2) == 0 {
			format = engine.Format{Rounds: engine.FirstToLimit, FirstTo: 1 + rng.IntN(5)}
		}
		m := engine.NewMatch(v, engine.Duel, format, engine.AskAgain)
		picks, wins, rounds := map[engine.Seat]engine.Move{}, []int{0, 0}, 0
		for rounds < format.Rounds && (format.FirstTo == 0 || slices.Max(wins) < format.FirstTo) {
			seat, round, move := engine.Seat(rng.IntN(2)), rounds+rng.IntN(3), v.RandomMove(rng)
			before := reloaded(t, m)
			next, err := m.Pick(seat, round, move)
			if diff := cmp.Diff(before, m); diff != "" {
				t.Fatalf("seed %d: Pick changed its receiver, or JSON lost something:\n%s", seed, diff)
			}
			if _, picked := picks[seat]; (err == nil) != (round == rounds+1 && !picked) {
				t.Fatalf("seed %d: seat %d in round %d after %d: %v", seed, seat, round, rounds, err)
			}
			if m = next; err == nil {
				picks[seat] = move
			}
			if len(picks) == 2 {
				for seat, move := range picks {
					if v.Beats(move, picks[seat.Other()]) {
						wins[seat]++
					}
				}
				clear(picks)
				rounds++
			}
		}
		want := []string{"LW", "DD", "WL"}[1+max(-1, min(1, wins[0]-wins[1]))]
		if !slices.Equal(m.Score, wins) || len(m.Rounds) != rounds || outcomes(m) != want {
			t.Fatalf("seed %d: %v after %d, %s; want %v after %d, %s", seed, m.Score, len(m.Rounds), outcomes(m), wins, rounds, want)
		}
		if _, err := m.Pick(0, m.Round(), 0); !errors.Is(err, engine.ErrOver) {
			t.Fatalf("seed %d: a pick after the end: %v", seed, err)
		}
	}
}

func reloaded(t *testing.T, m engine.Match) engine.Match {
	t.Helper()
	text, err := json.Marshal(m)
	loaded := engine.Match{Board: engine.Board{Variant: m.Variant}}
	if err := errors.Join(err, json.Unmarshal(text, &loaded)); err != nil {
		t.Fatal(err)
	}
	return loaded
}
