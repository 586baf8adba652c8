package engine_test

import (
	"testing"

	"rpsbot/engine"
)

// When the higher seed always wins, every size takes n-1 bouts, byes fall to
// the best seeds in the first stage alone, and the top two meet last.
func TestBracketOfFavourites(t *testing.T) {
	favourite := engine.Board{Winners: []engine.Seat{engine.First}}
	for n := engine.MinEntrants; n <= engine.MaxEntrants; n++ {
		b, bouts := engine.NewBracket(n), 0
		byes := 1<<b.Stages() - n
		for ready := b.Ready(); len(ready) > 0; ready = b.Ready() {
			slot := ready[0]
			if seats := b.Seats(slot); slot.Stage() == b.Stages()-1 && int(seats[engine.First]) < byes {
				t.Errorf("%d entrants: seed %d has no bye", n, seats[engine.First])
			}
			b = b.Settle(slot, favourite)
			bouts++
		}
		if bouts != n-1 || b.Entrants() != n || b[engine.Final] != 0 || b.Seats(engine.Final) != [2]engine.Seed{0, 1} {
			t.Errorf("%d entrants: %d bouts, and %v", n, bouts, b)
		}
	}
}

func TestBracketWithNoShows(t *testing.T) {
	b := engine.NewBracket(4).Settle(2, engine.Board{})
	if got := b.Settle(3, engine.Board{Winners: []engine.Seat{engine.Second}})[engine.Final]; got != 2 {
		t.Errorf("seed %d is champion, want seed 2 on a walkover", got)
	}
	if got := b.Settle(3, engine.Board{})[engine.Final]; got != engine.Nobody {
		t.Errorf("seed %d is champion, want nobody", got)
	}
}
