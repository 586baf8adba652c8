package engine

import (
	_ "embed"
	"strings"
	"unicode"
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

// isPicture reports whether r looks like an emoji, real or not. Symbols below
// the arrows, such as the degree sign, belong to ordinary writing.
func isPicture(r rune) bool {
	return r >= '←' && unicode.In(r, unicode.So, unicode.Co) || 0x1F000 <= r && r <= 0x1FFFF
}
