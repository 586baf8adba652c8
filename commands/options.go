package commands

import (
	"slices"

	"rpsbot/internal/store"
)

// optionValue returns an option if it was given. Numbers come as float64.
func optionValue[T string | float64 | bool](r request, name string) (value T, given bool) {
	for _, o := range r.options {
		if o.Name == name {
			value, given = o.Value.(T)
		}
	}
	return value, given
}

func (r request) text(name string) string {
	text, _ := optionValue[string](r, name)
	return text
}

func (r request) number(name string) *int {
	if n, given := optionValue[float64](r, name); given {
		return new(int(n))
	}
	return nil
}

// choice returns the option's value if it is among choices, or else the first.
func choice[T ~string](r request, name string, choices ...T) T {
	return choices[max(0, slices.Index(choices, T(r.text(name))))]
}

// user returns who an option names, or nobody, and whether they are a bot.
func (r request) user(name string) (p store.Person, bot bool) {
	id := r.text(name)
	if r.resolved == nil || r.resolved.Users[id] == nil {
		return store.Person{}, false
	}
	user := r.resolved.Users[id]
	return person(user, r.resolved.Members[id]), user.Bot
}
