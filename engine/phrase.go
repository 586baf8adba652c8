package engine

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// term is a word, a punctuation mark, or the whole name of a move.
type term struct {
	folded     string // empty for a move, so that "Dr. No" has no full stop in it
	start, end int    // in the line
	move       Move   // NoMove unless it names one
}

// unspaced are the scripts in which a name needs no space around it. Korean
// has spaces, but joins particles to its nouns.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// splitTerms cuts line into words and marks. In a script without spaces each
// character is a word, so a name is found anywhere, while Ice is not found in
// "slices".
func splitTerms(line string) []term {
	var terms []term
	inWord := false
	for g := uniseg.NewGraphemes(line); g.Next(); {
		start, end := g.Positions()
		folded := Fold(g.Str())
		if folded == "" {
			inWord = inWord && !strings.HasPrefix(g.Str(), " ")
			continue
		}
		first := []rune(folded)[0]
		joins := isAlphanumeric(first) && first != 'ー' && !unicode.In(first, unspaced...) && !looksLikeEmoji(g.Str())
		if joins && inWord {
			last := &terms[len(terms)-1]
			last.folded, last.end = last.folded+folded, end
		} else {
			terms = append(terms, term{folded: folded, start: start, end: end, move: NoMove})
		}
		inWord = joins
	}
	return terms
}

// spell returns the terms by which a name is recognised.
func spell(name string) []string {
	var spelling []string
	for _, t := range splitTerms(name) {
		spelling = append(spelling, t.folded)
	}
	return spelling
}

type spelledMove struct {
	move     Move
	spelling []string
}

// vocabulary is a variant's moves, longest name first, so that Holy Water is
// found before Water.
type vocabulary []spelledMove

func newVocabulary(moves []Sign) vocabulary {
	v := make(vocabulary, len(moves))
	for i, sign := range moves {
		v[i] = spelledMove{move: Move(i), spelling: spell(sign.Name)}
	}
	slices.SortStableFunc(v, func(a, b spelledMove) int { return cmp.Compare(len(b.spelling), len(a.spelling)) })
	return v
}

// read finds the moves that line names.
func (v vocabulary) read(line string) phrase {
	terms := splitTerms(line)
	for _, name := range v {
		n := len(name.spelling)
		for i := 0; i+n <= len(terms); i++ {
			if slices.EqualFunc(terms[i:i+n], name.spelling, func(t term, s string) bool { return t.folded == s }) {
				terms = slices.Replace(terms, i, i+n, term{start: terms[i].start, end: terms[i+n-1].end, move: name.move})
			}
		}
	}
	return phrase{line: line, terms: terms}
}

// phrase is a stretch of a line of Rules.
type phrase struct {
	line  string
	terms []term
}

// String returns the phrase as it was written.
func (p phrase) String() string {
	if len(p.terms) == 0 {
		return ""
	}
	return p.line[p.terms[0].start:p.terms[len(p.terms)-1].end]
}

func (p phrase) slice(from, to int) phrase { return phrase{line: p.line, terms: p.terms[from:to]} }

// moves returns the moves named, each once, in the order they first appear.
func (p phrase) moves() []Move {
	var moves []Move
	for _, t := range p.terms {
		if t.move != NoMove && !slices.Contains(moves, t.move) {
			moves = append(moves, t.move)
		}
	}
	return moves
}

// index returns the place of the first of marks, or -1.
func (p phrase) index(marks ...string) int {
	return slices.IndexFunc(p.terms, func(t term) bool { return slices.Contains(marks, t.folded) })
}

// cutAt returns what stands before and after place i. At -1 all is before.
func (p phrase) cutAt(i int) (before, after phrase) {
	if i < 0 {
		return p, phrase{}
	}
	return p.slice(0, i), p.slice(i+1, len(p.terms))
}

// arrow returns the place of the sign in "Mug > Scissors" or "Scissors < Mug",
// or -1. The brackets of <b> and the faces <3 and >:) are not arrows.
func (p phrase) arrow() int {
	i := p.index(">", "→", "<")
	switch {
	case i < 0 || len(p.slice(0, i).moves()) > 1:
		return -1
	case p.terms[i].folded != "<":
		return i
	}
	_, after := p.cutAt(i)
	word := slices.IndexFunc(after.terms, func(t term) bool {
		return t.move != NoMove || strings.ContainsFunc(t.folded, isAlphanumeric)
	})
	if word < 0 || after.terms[word].move == NoMove || after.index(">") >= 0 {
		return -1
	}
	return i
}

// splitAfter cuts p after each of marks.
func (p phrase) splitAfter(marks ...string) []phrase {
	var parts []phrase
	for len(p.terms) > 0 {
		end := p.index(marks...) + 1
		if end == 0 {
			end = len(p.terms)
		}
		parts = append(parts, phrase{line: p.line, terms: p.terms[:end:end]})
		p = p.slice(end, len(p.terms))
	}
	return parts
}
