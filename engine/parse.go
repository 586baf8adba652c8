package engine

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// The limits of a variant. Lengths are in UTF-16 units.
const (
	MinMoves        = 3
	MaxMoves        = 15
	MaxNameLength   = 32 // of a variant or a move
	MaxReasonLength = 120
)

// MaxInputLength is the most characters in each part of a Draft: all that an
// input of a Discord modal holds.
const MaxInputLength = 4000

// Draft is a variant as someone typed it. Its JSON form is stored.
type Draft struct {
	Name  string `json:"name"`
	Moves string `json:"moves"`
	Rules string `json:"rules"`
}

// Problems is everything that is wrong with a Draft. Each is plain text that
// begins with the input, and the line if there is one: "Rules, line 3: …".
type Problems []string //nolint:errname // It is shown to people as a list of problems.

func (p Problems) Error() string { return strings.Join(p, "\n") }

// ParseVariant reads house rules. Its error is always Problems.
func ParseVariant(d Draft) (*Variant, error) {
	var p parser
	p.checkSize("Name", d.Name)
	p.checkSize("Moves", d.Moves)
	p.checkSize("Rules", d.Rules)
	if p.problems != nil {
		return nil, p.problems
	}

	name := tidy(d.Name)
	if fault := nameFault(name); fault != "" {
		p.report("Name", "%s", fault)
	} else if b, taken := Builtin(name); taken {
		p.report("Name", "%s is the built-in variant %s. Choose another name.", quoted(name), b.Name)
	}
	v := p.variant(name, d.Moves, d.Rules)
	if p.problems != nil {
		return nil, p.problems
	}
	return v, nil
}

// parser builds a variant, and reads on after a problem so that one refusal
// can name them all.
type parser struct {
	v        Variant
	problems Problems
}

func (p *parser) variant(name, moves, rules string) *Variant {
	p.v.Name = name
	p.readMoves(moves, rules)
	if n := len(p.v.Moves); n > 1 && n <= MaxMoves {
		p.readRules(rules)
	}
	return &p.v
}

func (p *parser) report(where, format string, args ...any) {
	p.problems = append(p.problems, where+": "+fmt.Sprintf(format, args...))
}

func (p *parser) checkSize(input, text string) {
	if n := inputLength(text); n > MaxInputLength {
		p.report(input, "%d characters is too long. The most is %d.", n, MaxInputLength)
	}
}

func inputLength(text string) int {
	return utf8.RuneCountInString(text) - strings.Count(text, "\r\n")
}

// nameFault says why a variant or a move cannot have this name, or returns "".
func nameFault(name string) string {
	switch {
	case name == "":
		return "it is empty. Type a name."
	case strings.ContainsFunc(name, isDisruptive):
		return quoted(name) + " holds a hidden control or text-direction character. Type it afresh."
	case !strings.ContainsFunc(Fold(name), isAlphanumeric):
		return quoted(name) + " has no letters. Give it a name that players can type."
	case utf16Length(name) > MaxNameLength:
		return fmt.Sprintf("%s is too long. A name has at most %d characters.", quoted(name), MaxNameLength)
	}
	return ""
}

// inputLine is a line of Moves or Rules that says something.
type inputLine struct {
	input  string
	number int // from 1, counting blank lines as the writer sees them
	text   string
}

func (l inputLine) where() string { return fmt.Sprintf("%s, line %d", l.input, l.number) }

var (
	// listMarker matches what begins an item of a list. Its group is the
	// first character of the item, which tells "2. Dogs" from "2.5 Dogs".
	listMarker = regexp.MustCompile(`^(?:` +
		`[-+>•·・‣⁃◦●○■□▪▫►▸➤→–—①-⑳]\x{fe0f}? ?|\* |` +
		`[(（#]?\p{Nd}{1,3}(?: ?[.):．）：、]| [-–—]) ?|#\d{1,3} |\(?[a-zA-Z]\) ` +
		`)(\P{Nd}|$)|^(?:[-•*]|\p{Nd}{1,3}[.)]) (\p{Nd})`)

	// ornament matches a line that only rules off or fences the others.
	ornament = regexp.MustCompile("^[-–—_=*~`.,; ]*$")
)

func inputLines(input, text string) []inputLine {
	var lines []inputLine
	for i, line := range splitLines(text) {
		if line = unlisted(tidy(line)); !ornament.MatchString(line) {
			lines = append(lines, inputLine{input: input, number: i + 1, text: line})
		}
	}
	return lines
}

// unlisted drops bullets and numbering from the start of item.
func unlisted(item string) string {
	if strings.Count(item, "*") == 1 && !strings.HasPrefix(bareEmoji(item), "*\u20e3") {
		item = strings.TrimPrefix(item, "*") // more than one is emphasis
	}
	for range 2 { // as in "- 1. Rock"
		item = strings.TrimSpace(listMarker.ReplaceAllString(item, "$1$2"))
	}
	return item
}
