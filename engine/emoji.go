package engine

import (
	_ "embed"
	"strings"
	"unicode"
	"unicode/utf8"
)

// emojiList has Unicode's fully-qualified emoji, one a line. See the README
// beside it for the source and licence.
//
//go:embed emoji/emoji.txt
var emojiList string

// realEmoji returns the character as a button must carry it, with U+FE0F
// exactly where Unicode asks for it, or false if it is not an emoji.
// Only the parser asks, so the list is scanned rather than kept as a map.
func realEmoji(character string) (string, bool) {
	bare := bareEmoji(character)
	if len(bare) < 2 {
		return "", false
	}
	for emoji := range strings.FieldsSeq(emojiList) {
		if emoji[0] == bare[0] && bareEmoji(emoji) == bare {
			return emoji, true
		}
	}
	return "", false
}

// bareEmoji drops the variation selectors, which keyboards add or leave out
// as they please.
func bareEmoji(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\ufe0f", ""), "\ufe0e", "")
}

// untoned drops skin tones, which a phone applies to every hand it types.
func untoned(s string) string {
	return strings.Map(func(r rune) rune {
		if '🏻' <= r && r <= '🏿' {
			return -1
		}
		return r
	}, s)
}

// looksLikeEmoji reports whether a character is meant as an emoji, real or
// not. A sign of ordinary writing, such as ™, is one only when U+FE0F follows.
func looksLikeEmoji(character string) bool {
	first, _ := utf8.DecodeRuneInString(character)
	writing := first == ' ' || unicode.IsLetter(first) && first != 'ℹ'
	return strings.ContainsFunc(character, isPicture) || !writing && strings.ContainsAny(character, "\ufe0f\u20e3")
}

// isPicture covers Unicode's blocks of symbols, from the arrows on, and its
// plane of emoji, with the places that are not yet assigned.
func isPicture(r rune) bool {
	return 0x2190 <= r && r <= 0x2BFF || 0x1F000 <= r && r <= 0x1FFFF || unicode.Is(unicode.Co, r)
}
