package commands

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rivo/uniseg"
)

const (
	zeroWidthSpace  = '\u200b'
	zeroWidthJoiner = '\u200d'
	nonJoiner       = '\u200c'
	brailleBlank    = '\u2800'
)

// tidy removes from people's text whatever could hide it or reorder the line
// around it. It returns "" if nothing visible is left.
func tidy(text string) string {
	visible := false
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r == brailleBlank:
			return ' '
		case r == zeroWidthJoiner, r == nonJoiner, '\U000e0020' <= r && r <= '\U000e007f':
			return r // parts of emoji, flags and several scripts
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		}
		visible = visible || !unicode.IsMark(r)
		return r
	}, text)
	if !visible {
		return ""
	}
	return strings.Join(strings.Fields(text), " ")
}

// defuse breaks mentions, links, timestamps and emoji codes with an invisible space.
func defuse(text string) string {
	if !strings.ContainsAny(text, "@<:.") {
		return text
	}
	var b strings.Builder
	for i, r := range text {
		b.WriteRune(r)
		if !strings.ContainsRune("@<:.", r) {
			continue
		}
		rest := text[i+1:]
		domain := len(rest) >= 2 && unicode.IsLetter(rune(rest[0])) && unicode.IsLetter(rune(rest[1]))
		if rest != "" && rest[0] != ' ' && (r != '.' || domain) {
			b.WriteRune(zeroWidthSpace)
		}
	}
	return b.String()
}

var backslashed = strings.NewReplacer(
	`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "#", `\#`)

// escape makes people's text safe where Discord draws markdown: in content,
// descriptions and field values.
func escape(text string) string {
	text = backslashed.Replace(defuse(text))
	// At the start of a line, "- " or "1. " would begin a list.
	afterDigits := strings.TrimLeft(text, "0123456789")
	if digits := text[:len(text)-len(afterDigits)]; strings.HasPrefix(text, "-") || digits != "" && strings.HasPrefix(afterDigits, ". ") {
		return digits + `\` + afterDigits
	}
	return text
}

var lookalikes = [][2]string{{"*", "∗"}, {"_", "＿"}, {"~", "˜"}, {"`", "ˋ"}, {"|", "∣"}}

// plain makes people's text safe in titles and field names, where Discord
// does not say whether markdown, or an escape, is drawn. Markup comes in
// pairs, so a lone mark stays as it is.
func plain(text string) string {
	for _, pair := range lookalikes {
		if strings.Count(text, pair[0]) > 1 {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	return defuse(text)
}

// length counts UTF-16 units, the stricter reading of Discord's limits.
func length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// clip shortens text to at most that length. It cuts the middle, since long
// names often differ only at the end.
func clip(text string, most int) string {
	if length(text) <= most {
		return text
	}
	var letters []string
	for g := uniseg.NewGraphemes(text); g.Next(); {
		letters = append(letters, g.Str())
	}
	tail := ""
	for _, letter := range slices.Backward(letters) {
		if length(letter+tail) > most/4 {
			break
		}
		tail = letter + tail
	}
	head := ""
	for _, letter := range letters {
		if length(head+letter+tail) >= most {
			break
		}
		head += letter
	}
	return head + "…" + tail
}
