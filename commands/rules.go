package commands

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"rpsbot/engine"
	"rpsbot/internal/games"
)

var rulesCommand = subcommand{
	path:    "rps rules",
	about:   "What beats what",
	options: []*option{variantOption},
	handle:  (*Handlers).rules,
	suggest: (*Handlers).suggestVariant,
}

func (h *Handlers) rules(ctx context.Context, r request) (Reply, error) {
	v, err := h.variant(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Private, Card: rulesCard(v, "")}, nil
}

// matchRules shows the match's own copy of the rules, and its format.
func (h *Handlers) matchRules(ctx context.Context, r request) (Reply, error) {
	v, err := h.games.View(ctx, r.Caller, r.button.subject)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Private, Card: rulesCard(v.Variant, formatText(v))}, nil
}

func formatText(v games.View) string {
	switch {
	case v.Mode == engine.Party:
		return "In each round you score a point for every player whom your move beats. After " + engine.Count(v.Format.Rounds, "round") + ", most points wins."
	case v.Format.FirstTo > 0:
		return fmt.Sprintf("The first to win %s takes the match. Ties don't count. After %d rounds, the score decides.",
			engine.Count(v.Format.FirstTo, "round"), v.Format.Rounds)
	}
	return "The match lasts " + engine.Count(v.Format.Rounds, "round") + ", ties included. More wins takes it."
}

func rulesCard(v *engine.Variant, format string) Card {
	e := &embed{
		Title: plain(v.Name) + " · Rules", Color: blurple,
		Description: strings.TrimSpace(format + " Press a move, or give `/rps pick` its name, number or emoji."),
	}
	moves := make([]string, len(v.Moves))
	for move := range moves {
		moves[move] = fmt.Sprintf("%d. %s", move+1, moveText(v, engine.Move(move)))
	}
	addField(e, "Moves", fit(moves, maxFieldValue))
	addList(e, "Balance", balance(v))
	early := len(e.Fields)

	reasons := make([]string, len(v.Rules))
	for i, rule := range v.Rules {
		reasons[i] = escape(rule.Reason)
		// "Scissors fall in Mug" does not say who wins.
		if winner := v.Moves[rule.Winner].Name; !strings.HasPrefix(engine.Fold(rule.Reason), engine.Fold(winner)) {
			reasons[i] += " " + escape(winner) + " wins."
		}
	}
	addList(e, "What beats what", reasons)
	// Balance was added early to be sure of its room, but reads best last.
	e.Fields = slices.Concat(e.Fields[:1], e.Fields[early:], e.Fields[1:early])
	return Card{Embed: e}
}

func balance(v *engine.Variant) []string {
	var shares []string
	for move, share := range v.Equilibrium() {
		shares = append(shares, fmt.Sprintf("%s %g%%", escape(shorten(v.Moves[move].Name, partyName)), math.Round(share*1000)/10))
	}
	verdict := "Not balanced: some moves are better than others."
	if v.Balanced() {
		verdict = "Balanced: no move is better than another."
	}
	lines := []string{verdict, "The equilibrium mix, which nobody can beat in the long run: " + strings.Join(shares, ", ") + "."}
	for _, o := range v.Outclassed() {
		lines = append(lines, escape(v.Moves[o.Move].Name)+" is never better than "+escape(v.Moves[o.By].Name)+".")
	}
	return lines
}
