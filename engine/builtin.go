package engine

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

// Each file has three paragraphs: the name and its aliases, then the Moves
// and the Rules as a server would type them.
var (
	//go:embed variants/classic.txt
	classicFile string
	//go:embed variants/spock.txt
	spockFile string
	//go:embed variants/mug.txt
	mugFile string
)

type builtin struct {
	variant *Variant
	aliases []string
}

var builtins = []builtin{readBuiltin(classicFile), readBuiltin(spockFile), readBuiltin(mugFile)}

func readBuiltin(file string) builtin {
	paragraphs := strings.Split(strings.Join(splitLines(file), "\n"), "\n\n")
	names := strings.Split(paragraphs[0], ", ")
	var p parser
	v := p.variant(names[0], paragraphs[1], paragraphs[2])
	if p.problems != nil {
		panic(fmt.Sprintf("built-in variant %s: %v", v.Name, p.problems))
	}
	return builtin{variant: v, aliases: append([]string(nil), names[1:]...)}
}

// Builtins returns Classic, Spock and Mug, in that order.
func Builtins() []*Variant {
	all := make([]*Variant, len(builtins))
	for i, b := range builtins {
		all[i] = b.variant
	}
	return all
}

// Builtin finds a built-in variant by its name or an alias, in any case and
// with a space or a hyphen between words. It always returns the same pointer.
func Builtin(name string) (*Variant, bool) {
	name = strings.ReplaceAll(Fold(name), " ", "-")
	for _, b := range builtins {
		if strings.EqualFold(b.variant.Name, name) || slices.Contains(b.aliases, name) {
			return b.variant, true
		}
	}
	return nil, false
}

// IsBuiltin reports whether v is one of Builtins itself, rather than a copy.
func (v *Variant) IsBuiltin() bool {
	return slices.ContainsFunc(builtins, func(b builtin) bool { return b.variant == v })
}

// Aliases returns the other names of a built-in variant. Most have none.
func (v *Variant) Aliases() []string {
	for _, b := range builtins {
		if b.variant == v {
			return slices.Clone(b.aliases)
		}
	}
	return nil
}
