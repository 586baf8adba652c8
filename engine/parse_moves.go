package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

var (
	comma         = regexp.MustCompile(`[,，、､،]`)
	semicolon     = regexp.MustCompile(`[;；؛]`)
	finalAnd      = regexp.MustCompile(`(?i)(?:^| )(?:and|or|&) `)
	shortcode     = regexp.MustCompile(`<a?:\w+:\d+>|:[\w+-]+:`)
	emptyBrackets = regexp.MustCompile(`\( *\)|\[ *\]|（ *）`)
)

func (p *parser) readMoves(moves, rules string) {
	items := unnumbered(moveItems(moves, rules))
	switch n := len(items); {
	case n < MinMoves:
		p.report("Moves", "list at least %d, separated by commas or lines. This has %d.", MinMoves, n)
	case n > MaxMoves:
		p.report("Moves", "list at most %d. This has %d.", MaxMoves, n)
	}
	// Far past the limit it is not a list of moves, and not worth reading.
	for _, item := range items[:min(len(items), 2*MaxMoves)] {
		p.readMove(item)
	}
}

// moveItems cuts the input into one item for each move.
func moveItems(moves, rules string) []inputLine {
	lines, separator := inputLines("Moves", moves), comma
	if len(lines) == 1 && !comma.MatchString(moves) {
		separator = semicolon
	}
	rules = Fold(rules)

	var items []inputLine
	for _, line := range lines {
		parts := separator.Split(line.text, -1)
		// "Ice and Wind" ends a list with two moves, unless the rules call it one.
		if last := len(parts) - 1; last > 0 && !strings.Contains(rules, lettersOf(parts[last])) {
			parts = append(parts[:last], finalAnd.Split(parts[last], 2)...)
		}
		for _, part := range parts {
			if line.text = unlisted(strings.TrimSpace(part)); !ornament.MatchString(line.text) {
				items = append(items, line)
			}
		}
	}
	return items
}

func lettersOf(item string) string {
	return strings.TrimFunc(Fold(item), func(r rune) bool { return !unicode.IsLetter(r) })
}

// unnumbered drops bare numbering, as in "1 Rock, 2 Paper, 3 Scissors". It
// keeps numbers that tell moves apart: "1 Finger, 2 Fingers, 3 Fingers".
func unnumbered(items []inputLine) []inputLine {
	bare := make([]inputLine, len(items))
	for i, item := range items {
		text, numbered := strings.CutPrefix(item.text, strconv.Itoa(i+1)+" ")
		if item.text = text; !numbered || i > 0 && bare[i-1].text == text {
			return items
		}
		bare[i] = item
	}
	return bare
}

// readMove keeps a move whose name or emoji is bad, so that the rules which
// name it are not blamed as well.
func (p *parser) readMove(item inputLine) {
	sign := p.readSign(item)
	spelling := spell(sign.Name)
	if spelling == nil {
		p.report(item.where(), "%s has no name. A move needs one, as in 🔥 Fire.", quoted(item.text))
		return
	}
	if fault := moveNameFault(sign.Name); fault != "" {
		p.report(item.where(), "%s", fault)
	}
	if p.v.movesWhere(func(_ Move, s Sign) bool {
		return Fold(s.Name) == Fold(sign.Name) || slices.Equal(spell(s.Name), spelling)
	}) != nil {
		p.report(item.where(), "%s is listed twice. Each move needs a name of its own.", quoted(sign.Name))
		return
	}
	if same := p.v.movesWhere(func(_ Move, s Sign) bool { return s.Emoji != "" && s.Emoji == sign.Emoji }); same != nil {
		p.report(item.where(), "%s has the same emoji as %s. Change one, or leave it out.", quoted(sign.Name), p.v.named(same[0]))
	}
	p.v.Moves = append(p.v.Moves, sign)
}

func moveNameFault(name string) string {
	switch fault := nameFault(name); {
	case fault != "":
		return fault
	case !strings.ContainsFunc(Fold(name), unicode.IsLetter):
		return quoted(name) + " needs a letter in its name, because a typed number picks a move by its place."
	}
	return ""
}

// readSign parts an item into its name and its emoji, on whichever side.
func (p *parser) readSign(item inputLine) Sign {
	if code := shortcode.FindString(item.text); code != "" {
		p.report(item.where(), "%s is a code, not an emoji. Pick one from your keyboard, or leave it out.", quoted(code))
	}

	var name strings.Builder
	var pictures []string
	for g := uniseg.NewGraphemes(shortcode.ReplaceAllString(item.text, " ")); g.Next(); {
		if looksLikeEmoji(g.Str()) {
			pictures = append(pictures, g.Str())
			name.WriteByte(' ')
		} else {
			name.WriteString(g.Str())
		}
	}
	sign := Sign{Name: trimName(name.String())}

	switch {
	case len(pictures) > 1:
		p.report(item.where(), "%s has %d emoji. Give each move one at most, and put commas between moves.", quoted(item.text), len(pictures))
	case len(pictures) == 1:
		var ok bool
		if sign.Emoji, ok = realEmoji(pictures[0]); !ok {
			p.report(item.where(), "%s in %s is not an emoji that a button can show. Pick another, or leave it out.", quoted(pictures[0]), quoted(item.text))
		}
	}
	return sign
}

// trimName drops what is left from around a name: the dash of "🔥 - Fire", the
// brackets of "Fire (🔥)", a full stop.
func trimName(name string) string {
	name = strings.TrimFunc(tidy(emptyBrackets.ReplaceAllString(name, "")), func(r rune) bool {
		return strings.ContainsRune(" -–—:：=", r) || isInvisible(r) && !isDisruptive(r)
	})
	return strings.TrimRight(name, " .。．;；")
}
