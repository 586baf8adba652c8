package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store"
)

const (
	maxHouseVariants = 25
	draftTime        = 24 * time.Hour
)

// Variant returns a built-in variant or one of the place's own, by name, or
// ErrNoSuchVariant.
func (g *Games) Variant(ctx context.Context, place store.Place, name string) (*engine.Variant, error) {
	if v, ok := engine.Builtin(name); ok {
		return v, nil
	}
	house, err := g.HouseRules(ctx, place, name)
	return house.Variant, err
}

// HouseRules returns one of the place's own variants. It refuses with
// ErrBuiltin or ErrNoSuchVariant.
func (g *Games) HouseRules(ctx context.Context, place store.Place, name string) (store.HouseRules, error) {
	if _, ok := engine.Builtin(name); ok {
		return store.HouseRules{}, ErrBuiltin
	}
	house, err := g.db.HouseRules(ctx, place.Home, name)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNoSuchVariant
	}
	return house, err
}

// HouseNames returns the names of the place's own variants.
func (g *Games) HouseNames(ctx context.Context, place store.Place) ([]string, error) {
	return g.db.VariantNames(ctx, place.Home)
}

// SaveVariant adds or edits house rules. If it refuses, with engine.Problems,
// Draft has the submission under the caller's interaction id.
func (g *Games) SaveVariant(ctx context.Context, c Caller, s store.Submission) (*engine.Variant, error) {
	variant, err := engine.ParseVariant(s.Draft)
	parsing, _ := errors.AsType[engine.Problems](err)
	if err != nil && parsing == nil {
		return nil, err
	}
	home := c.Place.Home
	var problems engine.Problems
	err = g.write(ctx, func(tx *store.Tx) error {
		// That the bot is in the server is no news, but it locks the server's row,
		// so that two forms sent together are counted in turn.
		if err := tx.JoinServer(ctx, home, c.Place.ShardKey); err != nil {
			return err
		}
		names, err := tx.VariantNames(ctx, home)
		if err != nil {
			return err
		}
		if done, err := tx.Receipt(ctx, c.Interaction); err != nil || done != "" {
			problems = nil
			return err
		}
		if problems = slices.Concat(roomFor(s, names), parsing); len(problems) > 0 {
			return tx.SaveDraft(ctx, c.Interaction, s, time.Now().Add(draftTime))
		}
		if err := tx.RemoveVariant(ctx, home, s.Replaces); err != nil {
			return err
		}
		if err := tx.AddVariant(ctx, home, store.HouseRules{Variant: variant, Draft: s.Draft}); err != nil {
			return err
		}
		return tx.SaveReceipt(ctx, c.Interaction, c.Interaction, time.Now().Add(receiptTime))
	})
	if err == nil && len(problems) > 0 {
		err = problems
	}
	return variant, err
}

// roomFor returns what keeps a submission from joining a server's variants.
func roomFor(s store.Submission, names []string) (problems engine.Problems) {
	named := func(name string) func(string) bool {
		return func(other string) bool { return engine.Fold(other) == engine.Fold(name) }
	}
	others := slices.DeleteFunc(names, named(s.Replaces))
	if i := slices.IndexFunc(others, named(s.Name)); i >= 0 {
		problems = append(problems, fmt.Sprintf("Name: this server already has %s. Choose another name, or edit that one.", others[i]))
	}
	if len(others) >= maxHouseVariants {
		problems = append(problems, fmt.Sprintf("This server has %d variants, the most it can. Remove one first.", maxHouseVariants))
	}
	return problems
}

// Draft returns a refused submission, or ErrGone once it has expired.
func (g *Games) Draft(ctx context.Context, id string) (store.Submission, error) {
	s, err := g.db.Draft(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrGone
	}
	return s, err
}

// RemoveVariant deletes house rules and returns them. It refuses as HouseRules does.
func (g *Games) RemoveVariant(ctx context.Context, c Caller, name string) (*engine.Variant, error) {
	house, err := g.HouseRules(ctx, c.Place, name)
	if err != nil {
		return nil, err
	}
	return house.Variant, g.write(ctx, func(tx *store.Tx) error {
		if err := tx.RemoveVariant(ctx, c.Place.Home, name); err != nil {
			return err
		}
		return tx.RemoveMemories(ctx, c.Place.Home, name)
	})
}
