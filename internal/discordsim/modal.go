package discordsim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

const maxInputLength = 4000

// Modal is a form that the bot opened.
type Modal struct {
	CustomID string      `json:"custom_id"`
	Title    string      `json:"title"`
	Rows     []Component `json:"components"`

	opener *token
}

func readModal(data []byte, opener *token) (Modal, *refusal) {
	m := Modal{opener: opener}
	check := checker{decode(data, &m)}
	check.modal(m)
	return m, check.refusal
}

// Inputs returns the modal's text inputs, each with its label.
func (m Modal) Inputs() []Component {
	inputs := make([]Component, len(m.Rows))
	for i, row := range m.Rows {
		inputs[i] = row.input()
	}
	return inputs
}

// input returns the one component inside a modal's row or label.
func (c Component) input() Component {
	switch {
	case c.Type == label && c.Component != nil:
		in := *c.Component
		in.Label = c.Label
		return in
	case c.Type == actionRow && len(c.Components) == 1:
		return c.Components[0]
	default:
		return Component{}
	}
}

// Limit returns the most that a text input takes.
func (c Component) Limit() int { return cmp.Or(c.MaxLength, maxInputLength) }

// Optional reports whether a text input may be left empty.
func (c Component) Optional() bool { return c.Required != nil && !*c.Required }

// Submit fills in a modal that was opened for u, by label, and sends it. An
// input that is not named keeps the value that the bot gave it.
func (u *User) Submit(m Modal, values map[string]string) (*Interaction, error) {
	if m.opener == nil || m.opener.origin.User.ID != u.ID {
		return nil, errors.New("no modal is open for " + u.Name)
	}
	inputs := m.Inputs()
	for name, value := range values {
		at := slices.IndexFunc(inputs, func(in Component) bool { return in.Label == name })
		if at < 0 {
			return nil, fmt.Errorf("the modal has no input %q", name)
		}
		inputs[at].Value = value
	}
	rows := make([]object, len(inputs))
	for i, in := range inputs {
		least := max(1, in.MinLength)
		if n := length(in.Value); (n > 0 || !in.Optional()) && (n < least || n > in.Limit()) {
			return nil, fmt.Errorf("%s takes %d to %d characters", in.Label, least, in.Limit())
		}
		filled := object{"type": textInput, "custom_id": in.CustomID, "value": in.Value}
		if m.Rows[i].Type == label {
			rows[i] = object{"type": label, "component": filled}
		} else {
			rows[i] = object{"type": actionRow, "components": []object{filled}}
		}
	}
	defer u.sim.change()()
	data := object{"custom_id": m.CustomID, "components": rows}
	return u.interact(m.opener.channel, Origin{Type: SubmitInteraction}, data, u.sim.messages[m.opener.pressed])
}
