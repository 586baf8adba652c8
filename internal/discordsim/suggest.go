package discordsim

import (
	"context"
	"strings"
	"unicode"
)

// Suggestion is an entry in the list that the client shows over the message box.
type Suggestion struct {
	Label, Hint string
	// Text is what the box holds once the suggestion is taken.
	Text string
}

// Suggest returns what the client would offer u, who has typed text so far:
// commands, then options, then values, for which it may ask the bot.
func (u *User) Suggest(ctx context.Context, c *Channel, text string) []Suggestion {
	line, offers, ask := u.suggestOffline(c, text)
	if !ask {
		return offers
	}
	i, err := u.Autocomplete(c, text)
	if err != nil {
		return nil
	}
	answer, _ := i.Wait(ctx) // no answer offers no choices
	return line.values(text, answer.Choices, "")
}

// suggestOffline is Suggest as far as it goes without asking the bot.
func (u *User) suggestOffline(c *Channel, text string) (line commandLine, offers []Suggestion, ask bool) {
	defer u.sim.look()()
	line, err := u.parse(c, text)
	if err != nil || len(strings.Fields(text)) == len(line.path)+1 && lastWord(text) != "" {
		return line, u.suggestCommands(c, text), false
	}
	word := lastWord(text)
	if len(line.arguments) == 0 {
		return line, line.names(text), false
	}
	last := line.last()
	// A further word may begin the next option or go on with this one's value.
	if last.text != "" && !strings.HasSuffix(word, last.text) {
		if offers = line.names(text); len(offers) > 0 || word == "" {
			return line, offers, false
		}
	}
	choices := last.fixedChoices()
	if last.Type == userOption {
		for _, member := range u.sim.users {
			choices = append(choices, Choice{c.displayName(member), "@" + c.displayName(member)})
		}
	}
	return line, line.values(text, choices, strings.TrimPrefix(last.text, "@")), last.Autocomplete
}

func (u *User) suggestCommands(c *Channel, text string) []Suggestion {
	typed, ok := strings.CutPrefix(strings.Join(strings.Fields(text), " "), "/")
	if !ok {
		return nil
	}
	var offers []Suggestion
	for _, r := range u.runnables(c) {
		if containsFold(r.name, typed) {
			offers = append(offers, Suggestion{"/" + r.name, r.description, "/" + r.name + " "})
		}
	}
	return offers
}

// names offers the unused options that start with the last word of text.
func (l commandLine) names(text string) []Suggestion {
	word := lastWord(text)
	var offers []Suggestion
	for _, o := range l.options {
		if !l.has(o) && strings.HasPrefix(o.Name, strings.ToLower(word)) {
			offers = append(offers, Suggestion{o.Name, o.Description, strings.TrimSuffix(text, word) + o.Name + ":"})
		}
	}
	return offers
}

// values offers, for the last option, the choices that contain filter.
func (l commandLine) values(text string, choices []Choice, filter string) []Suggestion {
	before := strings.TrimSuffix(strings.TrimSpace(text), l.last().text)
	var offers []Suggestion
	for _, choice := range choices {
		if containsFold(choice.Name, filter) || containsFold(choice.Text(), filter) {
			offers = append(offers, Suggestion{Label: choice.Name, Text: before + choice.Text() + " "})
		}
	}
	return offers
}

// lastWord returns the word being typed, which is empty after a space.
func lastWord(text string) string {
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })):]
}

func containsFold(s, part string) bool {
	return strings.Contains(strings.ToLower(s), strings.ToLower(part))
}
