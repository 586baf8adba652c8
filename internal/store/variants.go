package store

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"rpsbot/engine"
)

// HouseRules is a server's own variant, with the text it was read from.
type HouseRules struct {
	Variant *engine.Variant
	Draft   engine.Draft
}

// HouseRules returns a server's variant by name, in any case, or ErrNotFound.
func (r Reader) HouseRules(ctx context.Context, home, name string) (HouseRules, error) {
	return one(ctx, r, func(h *HouseRules) []any { return []any{asJSON(&h.Variant), asJSON(&h.Draft)} },
		`SELECT variant, draft FROM variants WHERE home_id = $1 AND folded = $2`, home, engine.Fold(name))
}

// VariantNames returns the names of a server's variants, in order.
func (r Reader) VariantNames(ctx context.Context, home string) ([]string, error) {
	return all(ctx, r, only[string], `SELECT name FROM variants WHERE home_id = $1 ORDER BY folded`, home)
}

// AddVariant stores a server's variant, or returns ErrConflict if the name is taken.
func (tx *Tx) AddVariant(ctx context.Context, home string, h HouseRules) error {
	return tx.change(ctx, `INSERT INTO variants (home_id, folded, name, draft, variant) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, home, engine.Fold(h.Variant.Name), h.Variant.Name, asJSON(&h.Draft), asJSON(h.Variant))
}

// RemoveVariant deletes a server's variant, if there is one of that name.
func (tx *Tx) RemoveVariant(ctx context.Context, home, name string) error {
	_, err := tx.exec(ctx, `DELETE FROM variants WHERE home_id = $1 AND folded = $2`, home, engine.Fold(name))
	return err
}

// RemoveMemories deletes what the learning computer knows of a server's variant.
func (tx *Tx) RemoveMemories(ctx context.Context, home, name string) error {
	_, err := tx.exec(ctx, `DELETE FROM memories WHERE home_id = $1 AND variant = $2`, home, engine.Fold(name))
	return err
}

// Submission is house rules as an admin sent them.
type Submission struct {
	engine.Draft
	// Replaces names the variant being edited, if any.
	Replaces string
}

// Draft returns a refused submission, or ErrNotFound.
func (r Reader) Draft(ctx context.Context, id string) (Submission, error) {
	return one(ctx, r, func(s *Submission) []any { return []any{&s.Replaces, asJSON(&s.Draft)} },
		`SELECT replaces, draft FROM drafts WHERE id = $1`, id)
}

// SaveDraft keeps a refused submission for a while.
func (tx *Tx) SaveDraft(ctx context.Context, id string, s Submission, expires time.Time) error {
	_, err := tx.exec(ctx, `INSERT INTO drafts (id, replaces, draft, expires_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		id, s.Replaces, asJSON(&s.Draft), expires.UnixMilli())
	return err
}

// encodeVariant copies house rules whole, so that editing them never changes
// a game that has begun.
func encodeVariant(v *engine.Variant) any {
	if v.IsBuiltin() {
		return v.Name
	}
	return asJSON(v)
}

func decodeVariant(text string) (*engine.Variant, error) {
	if strings.HasPrefix(text, "{") {
		v := new(engine.Variant)
		return v, json.Unmarshal([]byte(text), v)
	}
	if v, ok := engine.Builtin(text); ok {
		return v, nil
	}
	return nil, fmt.Errorf("no built-in variant is named %q", text)
}
