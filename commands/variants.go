package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

var variantOption = suggestedOption("variant", "Which moves to play with (default: classic)", false)

// variant returns the variant that the request names, or the default.
func (h *Handlers) variant(ctx context.Context, r request) (*engine.Variant, error) {
	typed := tidy(r.text("variant"))
	if typed == "" {
		return engine.Builtins()[0], nil
	}
	v, err := h.games.Variant(ctx, r.Place, typed)
	if !errors.Is(err, games.ErrNoSuchVariant) {
		return v, err
	}
	known, err := h.variantNames(ctx, r, "")
	if err != nil {
		return nil, err
	}
	return nil, refusal("I don't know a variant called “" + escape(clip(typed, listedName)) + "”. Choose one of: " +
		clip(escape(strings.Join(known, ", ")), maxContent-200) + ".")
}

// variantNames returns the names that hold what was typed, built-ins first.
func (h *Handlers) variantNames(ctx context.Context, r request, typed string) ([]string, error) {
	var found []string
	for _, v := range engine.Builtins() {
		if len(containing(append([]string{v.Name}, v.Aliases()...), typed)) > 0 {
			found = append(found, strings.ToLower(v.Name))
		}
	}
	house, err := h.games.HouseNames(ctx, r.Place)
	return append(found, containing(house, typed)...), err
}

func containing(names []string, typed string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.Contains(engine.Fold(name), engine.Fold(typed))
	})
}

func (h *Handlers) suggestVariant(ctx context.Context, r request) (Reply, error) {
	return suggest(h.variantNames(ctx, r, r.text("variant")))
}

func suggest(names []string, err error) (Reply, error) {
	reply := Reply{Kind: Suggest}
	for _, name := range names[:min(len(names), maxChoices)] {
		reply.Choices = append(reply.Choices, &discordgo.ApplicationCommandOptionChoice{Name: name, Value: name})
	}
	return reply, err
}
