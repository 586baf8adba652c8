package engine

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

var (
	caseFolder = cases.Fold()

	// Keyboards choose these for the writer. The last two make Turkish
	// capitals match: KAĞIT is Kağıt, and İp is ip.
	lookalikes = strings.NewReplacer(
		"’", "'", "‘", "'", "ʼ", "'", "“", `"`, "”", `"`,
		"‐", "-", "–", "-", "—", "-",
		"ı", "i", "i\u0307", "i",
	)

	// Copying from a page or a chat brings these along unseen: a byte order
	// mark, hints for line breaking, and left-to-right and right-to-left marks.
	pasteMarks = strings.NewReplacer(
		"\ufeff", "", "\u200b", "", "\u2060", "", "\u00ad", "",
		"\u200e", "", "\u200f", "", "\u061c", "",
	)

	lineEnds = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\v", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	)
)

// Fold returns the form in which names are compared. It ignores case, width,
// invisible characters, extra spaces and the style of quotes and dashes.
func Fold(s string) string {
	s = strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, s)
	s = lookalikes.Replace(caseFolder.String(norm.NFKC.String(s)))
	return singleSpaced(norm.NFKC.String(s))
}

func isInvisible(r rune) bool {
	const brailleBlank = '\u2800'
	return r == brailleBlank || r > unicode.MaxASCII &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isDisruptive reports whether r would garble the text shown around it.
func isDisruptive(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r)
}

// tidy returns people's text as it is kept and shown.
func tidy(s string) string {
	return singleSpaced(norm.NFC.String(pasteMarks.Replace(strings.ToValidUTF8(s, "\ufffd"))))
}

func singleSpaced(s string) string {
	return strings.Join(strings.Fields(s), " ")
}

func splitLines(s string) []string {
	return strings.Split(lineEnds.Replace(s), "\n")
}

// utf16Length measures s by the strictest reading of Discord's limits.
func utf16Length(s string) int {
	return len(utf16.Encode([]rune(s)))
}

// clipped returns people's text fit to stand in a message: short and on one line.
func clipped(s string) string {
	const most = 60
	runes := []rune(tidy(s))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	for i, r := range runes {
		if isDisruptive(r) {
			runes[i] = unicode.ReplacementChar
		}
	}
	return string(runes)
}

func quoted(s string) string { return `"` + clipped(s) + `"` }

// named returns a move's name for a message. In a draft it may be any length.
func (v *Variant) named(m Move) string { return clipped(v.Moves[m].Name) }

// listed names moves as a sentence does: "Rock, Paper or Scissors".
func (v *Variant) listed(moves []Move, conjunction string) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = v.named(m)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// Count words a number of things: "1 tie", "2 ties".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}
