package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Punctuation, as Fold leaves it.
var (
	sentenceEnds = []string{".", "!", ";", "。", "।", "؛", "۔"}
	commas       = []string{",", "、", "،"}
)

// keycapNumber is numbering in Rules, whereas in Moves it is the move's emoji.
var keycapNumber = regexp.MustCompile(`^(?:\d\x{fe0f}?\x{20e3}|🔟)+ ?`)

func (p *parser) readRules(text string) {
	names := newVocabulary(p.v.Moves)
	var lineOf []int // of each rule
	for i, line := range inputLines("Rules", text) {
		words := names.read(keycapNumber.ReplaceAllString(line.text, ""))
		if words.index(strconv.Itoa(i+1)) == 0 { // bare numbering: "3 Fire melts Ice"
			_, words = words.cutAt(0)
		}
		for _, sentence := range sentences(words) {
			rule, fault := p.v.readRule(sentence)
			if fault != "" {
				p.report(line.where(), "%s %s", quoted(sentence.String()), fault)
				continue
			}
			earlier, settled := p.v.Rule(rule.Winner, rule.Loser)
			switch {
			case !settled:
				p.checkReason(line, rule.Reason)
				p.v.Rules = append(p.v.Rules, rule)
				lineOf = append(lineOf, line.number)
			case earlier.Winner != rule.Winner:
				p.report(line.where(), "%s contradicts line %d, where %s beats %s. Keep one of them.",
					quoted(sentence.String()), lineOf[slices.Index(p.v.Rules, earlier)],
					p.v.named(earlier.Winner), p.v.named(earlier.Loser))
			}
		}
	}
	p.checkPairs(text)
}

// sentences parts a line that holds several rules, as a pasted paragraph does.
func sentences(line phrase) []phrase {
	var all []phrase
	for _, part := range splitRules(line, sentenceEnds) {
		all = append(all, splitRules(part, commas)...)
	}
	return all
}

// splitRules cuts p at marks only if that yields several rules, so that the
// wording of a single rule can have any punctuation.
func splitRules(p phrase, marks []string) []phrase {
	parts := slices.DeleteFunc(p.splitAfter(marks...), func(part phrase) bool {
		return len(part.moves()) == 0 && !strings.ContainsFunc(part.String(), unicode.IsLetter)
	})
	var merged []phrase
	for _, part := range parts {
		if last := len(merged) - 1; last >= 0 && runsOn(merged[last], part) {
			merged[last].terms = append(merged[last].terms, part.terms...)
		} else {
			merged = append(merged, part)
		}
	}
	rules := 0
	for i, part := range merged {
		if len(part.moves()) > 1 {
			rules++
		}
		if part.index("and") == 0 {
			_, merged[i] = part.cutAt(0)
		}
	}
	if rules < 2 {
		return []phrase{p}
	}
	return merged
}

// runsOn reports whether next goes on with the rule that part began. A clause
// such as "as ever," leads into a rule, and the wording after "Mug > Scissors:"
// is free, up to the next arrow.
func runsOn(part, next phrase) bool {
	if part.arrow() >= 0 && part.index(":") >= 0 {
		return next.arrow() < 0
	}
	return slices.Contains(commas, part.terms[len(part.terms)-1].folded) && len(part.moves()) == 0
}

// readRule returns the rule that s states, or else what is wrong with s.
func (v *Variant) readRule(s phrase) (rule Rule, fault string) {
	if head, wording := s.cutAt(s.index(":")); head.arrow() >= 0 {
		return v.readArrowRule(head, wording)
	}
	s, winner := cutVerdict(s)
	moves := withoutVerb(s).moves()
	if len(moves) != 2 {
		return Rule{}, v.countFault(moves)
	}
	if winner == moves[1] {
		slices.Reverse(moves)
	} else if winner != moves[0] && winner != NoMove {
		return Rule{}, v.countFault(append(moves, winner))
	}
	return Rule{Winner: moves[0], Loser: moves[1], Reason: withFullStop(s.String())}, ""
}

// readArrowRule reads "Mug > Scissors", with or without a wording.
func (v *Variant) readArrowRule(head, wording phrase) (rule Rule, fault string) {
	left, right := head.cutAt(head.arrow())
	if len(wording.terms) == 0 {
		// A dash may stand for the colon.
		if before, after := right.cutAt(right.index("-")); len(before.moves()) > 0 {
			right, wording = before, after
		}
	}
	if head.terms[len(left.terms)].folded == "<" {
		left, right = right, left
	}
	winners, losers := left.moves(), right.moves()
	if len(winners) != 1 || len(losers) != 1 || winners[0] == losers[0] {
		if moves := head.moves(); len(moves) != 2 {
			return Rule{}, v.countFault(moves)
		}
		return Rule{}, "needs one move on each side of the arrow, and a colon before any wording."
	}
	reason := wording.String()
	if !strings.ContainsFunc(Fold(reason), isAlphanumeric) {
		reason = v.Moves[winners[0]].Name + " beats " + v.Moves[losers[0]].Name
	}
	return Rule{Winner: winners[0], Loser: losers[0], Reason: withFullStop(reason)}, ""
}

// cutVerdict takes the ending off "Scissors fall in Mug (Mug wins)" and
// returns its move, or NoMove if s has no such ending.
func cutVerdict(s phrase) (phrase, Move) {
	for i := 1; i+4 <= len(s.terms); i++ {
		t := s.terms[i:]
		if t[0].folded == "(" && t[1].move != NoMove && (t[2].folded == "wins" || t[2].folded == "win") && t[3].folded == ")" {
			return s.slice(0, i), t[1].move
		}
	}
	return s, NoMove
}

// withoutVerb passes over a move that serves as the verb, as Cut does in
// "Scissors cut Paper". Only its place and its small letter give it away.
func withoutVerb(s phrase) phrase {
	if len(s.moves()) != 3 {
		return s
	}
	capital := func(t term) bool {
		first, _ := utf8.DecodeRuneInString(s.line[t.start:])
		return unicode.IsUpper(first)
	}
	subject := slices.IndexFunc(s.terms, func(t term) bool { return t.move != NoMove })
	verb := subject + 1
	for i, t := range s.terms {
		if t.move == NoMove && i == verb || t.move != NoMove && capital(t) == (i == verb) {
			return s
		}
	}
	s.terms = slices.Concat(s.terms[:verb], s.terms[verb+1:])
	return s
}

// countFault explains a sentence that does not name exactly two moves.
func (v *Variant) countFault(moves []Move) string {
	switch len(moves) {
	case 0:
		return "names none of the moves. A rule names two, spelled as in Moves."
	case 1:
		return fmt.Sprintf("names only %s. A rule names two different moves, spelled as in Moves.", v.named(moves[0]))
	}
	return fmt.Sprintf("names %d moves: %s. Give each pair its own line, or write Winner > Loser: your wording.",
		len(moves), v.listed(moves, "and"))
}

func withFullStop(reason string) string {
	reason = strings.TrimRight(reason, " ,;:，；：、،؛")
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(reason, `"'”’»)`))
	if unicode.Is(unicode.Sentence_Terminal, last) || last == '…' {
		return reason
	}
	return reason + "."
}

func (p *parser) checkReason(line inputLine, reason string) {
	if strings.ContainsFunc(reason, isDisruptive) {
		p.report(line.where(), "%s holds a hidden control or text-direction character. Type it afresh.", quoted(reason))
	}
	if utf16Length(reason) > MaxReasonLength {
		p.report(line.where(), "%s is too long. A rule's wording has at most %d characters.", quoted(reason), MaxReasonLength)
	}
}

// checkPairs names the pairs that have no rule, grouped by move, since 15
// moves make 105 of them.
func (p *parser) checkPairs(text string) {
	complete := true
	for a := range Move(len(p.v.Moves)) {
		var missing []Move
		for b := a + 1; b < Move(len(p.v.Moves)); b++ {
			if _, ok := p.v.Rule(a, b); !ok {
				missing = append(missing, b)
			}
		}
		if missing != nil {
			complete = false
			p.report("Rules", "a line is missing for %s against %s.", p.v.named(a), p.v.listed(missing, "and"))
		}
	}
	if !complete && inputLength(text) > MaxInputLength-MaxReasonLength {
		p.report("Rules", "it holds at most %d characters, so the end may have been cut off. Winner > Loser is the shortest way to write a rule.", MaxInputLength)
	}
}
