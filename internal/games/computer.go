package games

import (
	"context"
	"slices"

	"rpsbot/engine"
	"rpsbot/engine/opponent"
	"rpsbot/internal/store"
)

// provable is how many finished rounds keep their salt for Verify.
const provable = 10

// computerPlays follows the start of a solo game and each finished round. It
// seals the computer's next move before the player can pick.
func (g *Games) computerPlays(ctx context.Context, t *turn) (err error) {
	m := &t.match
	last, played := m.LastRound()
	if played {
		m.Revealed = slices.Concat(m.Revealed[max(0, len(m.Revealed)-provable+1):], []engine.Salt{m.Salt})
	}

	choose := m.Variant.RandomMove
	if m.Difficulty == opponent.Learning {
		memory, err := g.db.Memory(ctx, m.Place.Home, m.SoloID(), m.Variant)
		if err != nil {
			return err
		}
		learner := opponent.Recall(m.Variant, memory)
		if played {
			learner.Observe(last[engine.Computer], last[engine.First])
			t.memory = learner.Memory()
		}
		if m.Over() {
			m.Habit, _ = learner.Habit()
		}
		choose = learner.Choose
	}
	if !m.Over() {
		m.Salt = engine.NewSalt(g.rng)
		m.Match, err = m.Pick(engine.Computer, m.Round(), choose(g.rng))
	}
	return err
}

func commitment(m store.Match, number int, round engine.Round, salt engine.Salt) engine.Commitment {
	return engine.Commitment{Match: m.ID, Round: number, Move: m.Variant.Moves[round[engine.Computer]].Name, Salt: salt}
}

// Proofs returns what the computer committed to in the latest finished rounds
// of a solo game, oldest first.
func (g *Games) Proofs(ctx context.Context, c Caller, match string) ([]engine.Commitment, error) {
	m, err := g.load(ctx, c.Place.Channel, match)
	if err != nil {
		return nil, err
	}
	proofs := make([]engine.Commitment, len(m.Revealed))
	for i, salt := range m.Revealed {
		round := len(m.Rounds) - len(m.Revealed) + i
		proofs[i] = commitment(m, round+1, m.Rounds[round], salt)
	}
	return proofs, nil
}
