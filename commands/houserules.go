package commands

import (
	"context"
	"errors"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/engine"
	"rpsbot/internal/games"
	"rpsbot/internal/store"
)

var houseOption = suggestedOption("variant", "One of this server's own variants", true)

var addVariantCommand = subcommand{
	path:   "rps-admin variant add",
	about:  "Make a variant with your own moves and rules",
	handle: forAdmins((*Handlers).addVariant),
}

var editVariantCommand = subcommand{
	path:    "rps-admin variant edit",
	about:   "Change one of this server's variants",
	options: []*option{houseOption},
	handle:  forAdmins((*Handlers).editVariant),
	suggest: (*Handlers).suggestHouseVariant,
}

var removeVariantCommand = subcommand{
	path:    "rps-admin variant remove",
	about:   "Delete one of this server's variants",
	options: []*option{houseOption},
	handle:  forAdmins((*Handlers).removeVariant),
	suggest: (*Handlers).suggestHouseVariant,
}

func (h *Handlers) suggestHouseVariant(ctx context.Context, r request) (Reply, error) {
	house, err := h.games.HouseNames(ctx, r.Place)
	return suggest(containing(house, r.text("variant")), err)
}

func (h *Handlers) addVariant(context.Context, request) (Reply, error) {
	return variantForm(store.Submission{}), nil
}

func (h *Handlers) editVariant(ctx context.Context, r request) (Reply, error) {
	house, err := h.games.HouseRules(ctx, r.Place, r.text("variant"))
	if err != nil {
		return Reply{}, err
	}
	return variantForm(store.Submission{Draft: house.Draft, Replaces: house.Variant.Name}), nil
}

func (h *Handlers) fixVariant(ctx context.Context, r request) (Reply, error) {
	refused, err := h.games.Draft(ctx, r.button.subject)
	if errors.Is(err, games.ErrGone) {
		err = refusal("I keep unfinished house rules for a day, and these are older. Start again with `/rps-admin variant add`.")
	}
	return variantForm(refused), err
}

func (h *Handlers) removeVariant(ctx context.Context, r request) (Reply, error) {
	v, err := h.games.RemoveVariant(ctx, r.Caller, r.text("variant"))
	if err != nil {
		return Reply{}, err
	}
	return private(escape(v.Name) + " is removed. Matches that have begun keep their rules."), nil
}

func variantForm(s store.Submission) Reply {
	input := func(id, label, example, value string, style discordgo.TextInputStyle, most int) discordgo.MessageComponent {
		return discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.TextInput{
			CustomID: id, Label: label, Placeholder: example, Value: value, Style: style, Required: true, MaxLength: most,
		}}}
	}
	return Reply{Kind: Form, Form: &discordgo.InteractionResponseData{
		Title: "House rules", CustomID: buttonID{action: saveVariant, subject: s.Replaces}.String(),
		Components: []discordgo.MessageComponent{
			input("name", "Name", "Elements", s.Name, discordgo.TextInputShort, 100),
			input("moves", "Moves", "🔥 Fire, 🧊 Ice, 💧 Water", s.Moves, discordgo.TextInputParagraph, 1000),
			input("rules", "Rules", "Fire melts Ice\nIce freezes Water\nWater puts out Fire", s.Rules, discordgo.TextInputParagraph, engine.MaxInputLength),
		},
	}}
}

func (h *Handlers) saveVariant(ctx context.Context, r request) (Reply, error) {
	draft := engine.Draft{Name: r.inputs["name"], Moves: r.inputs["moves"], Rules: r.inputs["rules"]}
	v, err := h.games.SaveVariant(ctx, r.Caller, store.Submission{Draft: draft, Replaces: r.button.subject})
	if problems, refused := errors.AsType[engine.Problems](err); refused {
		return Reply{Kind: Private, Card: problemsCard(problems, r.Interaction)}, nil
	}
	if err != nil {
		return Reply{Card: draftCard(draft)}, err
	}
	card := rulesCard(v, "")
	card.Content = "Saved. Anyone here can now choose " + escape(v.Name) + " as the `variant` of `/rps start`."
	return Reply{Kind: Private, Card: card}, nil
}

// draftCard hands back text that the database could not keep.
func draftCard(d engine.Draft) Card {
	block := func(text string, room int) string {
		const fences = len("```\n\n```")
		return "```\n" + clip(strings.ReplaceAll(text, "`", "ˋ"), room-fences) + "\n```"
	}
	e := &embed{Title: "Your rules, to copy", Color: red, Description: block(d.Rules, maxDescription)}
	addField(e, "Your moves", block(d.Moves, maxFieldValue))
	return Card{Embed: e}
}

func problemsCard(problems engine.Problems, draft string) Card {
	e := &embed{Title: "These house rules need fixing", Color: red, Description: "Press Fix to get your text back."}
	lines := make([]string, len(problems))
	for i, problem := range problems {
		lines[i] = "- " + clip(escape(tidy(problem)), maxFieldValue-10)
	}
	addList(e, "Problems", lines)
	return Card{Embed: e, Buttons: [][]discordgo.Button{{button("Fix", discordgo.PrimaryButton, fixVariant, draft)}}}
}
