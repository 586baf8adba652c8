package discordsim

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Run sends a slash command, typed as in Discord's client:
//
//	/rps start variant:Fire and Ice rounds:3 opponent:@Ben
//
// A value runs up to the next option's name. A user is "@Name" or a Mention.
// What the client would not send is an error: a command that is unknown or not
// offered to u in c, a missing option, a value out of range.
func (u *User) Run(c *Channel, text string) (*Interaction, error) {
	return u.send(c, text, CommandInteraction)
}

// Autocomplete asks the bot for choices for the last option in text, as in
// "/rps start variant:m". They arrive in Answer.Choices.
func (u *User) Autocomplete(c *Channel, text string) (*Interaction, error) {
	return u.send(c, text, AutocompleteInteraction)
}

// RunRaw sends a command whose data is the given JSON, unchecked, as a client
// with an outdated list of commands might.
func (u *User) RunRaw(c *Channel, data string) (*Interaction, error) {
	var parsed object
	if no := decode([]byte(data), &parsed); no != nil {
		return nil, errors.New(no.reason)
	}
	defer u.sim.change()()
	return u.interact(c, Origin{Type: CommandInteraction}, parsed, nil)
}

func (u *User) send(c *Channel, text string, kind InteractionType) (*Interaction, error) {
	defer u.sim.change()()
	line, err := u.parse(c, text)
	if err != nil {
		return nil, err
	}
	data, err := line.data(c, kind == AutocompleteInteraction)
	if err != nil {
		return nil, err
	}
	return u.interact(c, Origin{Type: kind, Command: line.name}, data, nil)
}

// runnable is a command, or a subcommand of one, that takes options.
type runnable struct {
	command     Command
	path        []Option // the group and subcommand, if any
	name        string   // "rps start"
	description string
	options     []Option
}

// runnables lists all that u can run in c.
func (u *User) runnables(c *Channel) []runnable {
	var all []runnable
	var walk func(runnable)
	walk = func(r runnable) {
		if len(r.options) == 0 || !r.options[0].nests() {
			all = append(all, r)
			return
		}
		for _, o := range r.options {
			walk(runnable{r.command, append(slices.Clip(r.path), o), r.name + " " + o.Name, o.Description, o.Options})
		}
	}
	for _, command := range u.sim.commands {
		if c.offers(command, u) {
			walk(runnable{command, nil, command.Name, command.Description, command.Options})
		}
	}
	return all
}

// commandLine is typed text, split but not yet checked.
type commandLine struct {
	runnable
	stray     string // what stands between the command and its first option
	arguments []argument
}

type argument struct {
	Option
	text string
}

var optionName = regexp.MustCompile(`(?:^|\s)([^\s:]+):`)

func (u *User) parse(c *Channel, text string) (commandLine, error) {
	words := strings.Fields(text)
	for _, r := range u.runnables(c) {
		n := len(r.path) + 1
		if len(words) >= n && strings.EqualFold(strings.Join(words[:n], " "), "/"+r.name) {
			for _, word := range words[:n] {
				_, text, _ = strings.Cut(text, word)
			}
			return r.split(text), nil
		}
	}
	return commandLine{}, fmt.Errorf("%q is not a command that %s can use here: type / to see them", strings.TrimSpace(text), u.Name)
}

func (r runnable) split(text string) commandLine {
	line := commandLine{runnable: r}
	for _, at := range slices.Backward(optionName.FindAllStringSubmatchIndex(text, -1)) {
		i := slices.IndexFunc(r.options, func(o Option) bool { return strings.EqualFold(o.Name, text[at[2]:at[3]]) })
		if i >= 0 {
			line.arguments = slices.Insert(line.arguments, 0, argument{r.options[i], strings.TrimSpace(text[at[1]:])})
			text = text[:at[0]]
		}
	}
	line.stray = strings.TrimSpace(text)
	// The client opens a required option by itself, so its name need not be typed.
	if line.stray != "" && len(r.options) > 0 && r.options[0].Required && !line.has(r.options[0]) {
		line.arguments = slices.Insert(line.arguments, 0, argument{r.options[0], line.stray})
		line.stray = ""
	}
	return line
}

func (l commandLine) last() argument { return l.arguments[len(l.arguments)-1] }

func (l commandLine) has(o Option) bool {
	return slices.ContainsFunc(l.arguments, func(a argument) bool { return a.Name == o.Name })
}

type wireOption struct {
	Type    OptionType   `json:"type"`
	Name    string       `json:"name"`
	Value   any          `json:"value,omitempty"`
	Focused bool         `json:"focused,omitempty"`
	Options []wireOption `json:"options,omitzero"`
}

// data returns the interaction's data. While typing, the last option is in
// focus and the others are sent only if they are valid.
func (l commandLine) data(c *Channel, typing bool) (object, error) {
	if err := l.check(typing); err != nil {
		return nil, err
	}
	options := []wireOption{}
	users, members := map[string]Author{}, map[string]*wireMember{}
	for i, a := range l.arguments {
		if typing && i == len(l.arguments)-1 {
			options = append(options, wireOption{Type: a.Type, Name: a.Name, Value: a.text, Focused: true})
			break
		}
		value, err := a.value(c)
		if err != nil && typing {
			continue
		} else if err != nil {
			return nil, err
		}
		if u, ok := value.(*User); ok {
			value, users[u.ID] = u.ID, u.wire
			if c.Server != nil && c.admits(u) {
				members[u.ID] = c.member(u)
			}
		}
		options = append(options, wireOption{Type: a.Type, Name: a.Name, Value: value})
	}
	for _, step := range slices.Backward(l.path) {
		options = []wireOption{{Type: step.Type, Name: step.Name, Options: options}}
	}
	data := object{"id": l.command.ID, "name": l.command.Name, "type": l.command.Type, "options": options}
	if len(members) > 0 {
		data["resolved"] = object{"users": users, "members": members}
	} else if len(users) > 0 {
		data["resolved"] = object{"users": users}
	}
	return data, nil
}

func (l commandLine) check(typing bool) error {
	if typing {
		if len(l.arguments) == 0 || !l.last().Autocomplete {
			return errors.New("the last option typed does not autocomplete")
		}
		return nil
	}
	if l.stray != "" {
		return fmt.Errorf("/%s has no option %q; options are written as name:value", l.name, l.stray)
	}
	for i, a := range l.arguments {
		if (commandLine{arguments: l.arguments[:i]}).has(a.Option) {
			return fmt.Errorf("%s is given twice", a.Name)
		}
	}
	for _, o := range l.options {
		if o.Required && !l.has(o) {
			return fmt.Errorf("/%s needs the option %s", l.name, o.Name)
		}
	}
	return nil
}

// value returns a string, a number, a bool or a *User.
func (a argument) value(c *Channel) (any, error) {
	if a.text == "" {
		return nil, fmt.Errorf("%s needs a value", a.Name)
	}
	if choices := a.fixedChoices(); len(choices) > 0 {
		var valid []string
		for _, choice := range choices {
			if strings.EqualFold(a.text, choice.Text()) || strings.EqualFold(a.text, choice.Name) {
				return choice.Value, nil
			}
			valid = append(valid, choice.Text())
		}
		return nil, fmt.Errorf("%s takes one of: %s", a.Name, strings.Join(valid, ", "))
	}
	switch a.Type {
	case stringOption:
		least, most := max(1, a.MinLength), cmp.Or(a.MaxLength, 6000)
		if n := length(a.text); n < least || n > most {
			return nil, fmt.Errorf("%s takes %d to %d characters", a.Name, least, most)
		}
		return a.text, nil
	case integerOption:
		return a.integer()
	case userOption:
		if u := c.findUser(a.text); u != nil {
			return u, nil
		}
		return nil, fmt.Errorf("%s: nobody here is called %q", a.Name, a.text)
	default:
		return nil, fmt.Errorf("%s: options of type %d are not simulated", a.Name, a.Type)
	}
}

func (o Option) fixedChoices() []Choice {
	if o.Type == booleanOption {
		return []Choice{{"True", true}, {"False", false}}
	}
	return o.Choices
}

func (a argument) integer() (int64, error) {
	n, err := strconv.ParseInt(a.text, 10, 54)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s takes a whole number, not %q", a.Name, a.text)
	case a.MinValue != nil && float64(n) < *a.MinValue:
		return 0, fmt.Errorf("%s is at least %v", a.Name, *a.MinValue)
	case a.MaxValue != nil && float64(n) > *a.MaxValue:
		return 0, fmt.Errorf("%s is at most %v", a.Name, *a.MaxValue)
	}
	return n, nil
}
