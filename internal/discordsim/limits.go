package discordsim

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// checker holds a body to Discord's limits and keeps the first breach.
type checker struct {
	refusal *refusal
}

func (c *checker) that(ok bool, path, format string, args ...any) bool {
	if !ok && c.refusal == nil {
		c.refusal = invalidBody(path, "BASE_TYPE_INVALID", fmt.Sprintf(format, args...))
	}
	return ok
}

func (c *checker) count(path string, n, least, most int) {
	if n < least || n > most {
		c.that(false, path, "must be between %d and %d in length, not %d", least, most, n)
	}
}

// text checks the length of s and returns it. Discord trims text, so spaces
// alone are as good as nothing.
func (c *checker) text(path, s string, least, most int) int {
	n := length(strings.TrimSpace(s))
	c.count(path, n, least, most)
	return n
}

// length counts in UTF-16 units, the stricter reading of Discord's limits.
func length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func index(path string, i int) string { return path + "." + strconv.Itoa(i) }

func (c *checker) mentions(allowed *allowedMentions) {
	if allowed == nil {
		return
	}
	for kind, ids := range map[string][]string{"users": allowed.Users, "roles": allowed.Roles} {
		c.count("allowed_mentions."+kind, len(ids), 0, 100)
		c.that(len(ids) == 0 || !slices.Contains(allowed.Parse, kind), "allowed_mentions", "%s cannot be both parsed and listed", kind)
	}
}

func (c *checker) message(m Message, rejectedEmoji []string) {
	c.text("content", m.Content, 0, 2000)
	c.count("attachments", len(m.Attachments), 0, 10)
	c.count("embeds", len(m.Embeds), 0, 10)
	total := 0
	for i, e := range m.Embeds {
		total += c.embed(index("embeds", i), e, m.Attachments)
	}
	c.that(total <= 6000, "embeds", "embed size exceeds maximum size of 6000")

	c.count("components", len(m.Rows), 0, 5)
	var ids []string
	for i, row := range m.Rows {
		path := index("components", i)
		c.that(row.Type == actionRow, path, "must be an action row")
		c.count(path+".components", len(row.Components), 1, 5)
		for j, b := range row.Components {
			c.button(index(path+".components", j), b, rejectedEmoji)
			ids = append(ids, b.CustomID)
		}
	}
	c.unique("components", ids)
}

// embed checks e and returns the length of its text.
func (c *checker) embed(path string, e Embed, attachments []Attachment) int {
	total := c.text(path+".title", e.Title, 0, 256) +
		c.text(path+".description", e.Description, 0, 4096) +
		c.text(path+".author.name", e.Author.Name, 0, 256) +
		c.text(path+".footer.text", e.Footer.Text, 0, 2048)
	c.count(path+".fields", len(e.Fields), 0, 25)
	for i, f := range e.Fields {
		field := index(path+".fields", i)
		total += c.text(field+".name", f.Name, 1, 256) + c.text(field+".value", f.Value, 1, 1024)
	}
	c.that(total > 0 || e.Image.URL != "", path+".description", "an embed cannot be empty")
	c.that(e.Color >= 0 && e.Color <= 0xFFFFFF, path+".color", "is not a colour")
	attached := slices.ContainsFunc(attachments, func(a Attachment) bool { return a.URL == e.Image.URL })
	c.that(e.Image.URL == "" || attached || isWebURL(e.Image.URL), path+".image.url", "is neither a web address nor an attachment")
	return total
}

func isWebURL(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}

func (c *checker) button(path string, b Component, rejectedEmoji []string) {
	c.that(b.Type == button, path, "only buttons are simulated")
	c.that(b.Style >= 1 && b.Style <= linkButton, path+".style", "is not a button style")
	c.that(c.text(path+".label", b.Label, 0, 80) > 0 || b.Emoji != nil, path+".label", "a button needs a label or an emoji")
	if b.Style == linkButton {
		c.text(path+".url", b.URL, 1, 512)
		c.that(isWebURL(b.URL) && b.CustomID == "", path, "a link button has a web address and no custom id")
	} else {
		c.text(path+".custom_id", b.CustomID, 1, 100)
		c.that(b.URL == "", path+".url", "only a link button has a URL")
	}
	if b.Emoji == nil || c.refusal != nil {
		return
	}
	if valid := isEmoji(b.Emoji.Name); !valid || slices.Contains(rejectedEmoji, b.Emoji.Name) {
		c.refusal = invalidBody(path+".emoji.name", "BUTTON_COMPONENT_INVALID_EMOJI", "Invalid emoji")
		c.refusal.mistake = !valid
	}
}

func (c *checker) unique(path string, names []string) {
	for i, name := range names {
		if name != "" && slices.Contains(names[:i], name) {
			c.that(false, path, "%q is used twice", name)
		}
	}
}

var keycapOrFlag = regexp.MustCompile(`^([0-9#*]\x{FE0F}\x{20E3}|[\x{1F1E6}-\x{1F1FF}]{2})$`)

// isEmoji reports whether s is one fully qualified emoji. Unicode lets a
// zero-width joiner bind pictographs and nothing else, and only those drawn as
// emoji are two columns wide.
func isEmoji(s string) bool {
	if uniseg.GraphemeClusterCount(s+"\u200d"+s) == 1 && uniseg.StringWidth(s) == 2 {
		return true
	}
	return keycapOrFlag.MatchString(s)
}

func (c *checker) modal(m Modal) {
	c.text("title", m.Title, 1, 45)
	c.text("custom_id", m.CustomID, 1, 100)
	c.count("components", len(m.Rows), 1, 5)
	var ids []string
	for i, row := range m.Rows {
		path := index("components", i)
		in := row.input()
		c.that(in.Type == textInput, path, "must hold exactly one text input")
		c.that(in.Style == 1 || in.Style == 2, path+".style", "is not a text input style")
		c.text(path+".custom_id", in.CustomID, 1, 100)
		c.text(path+".label", in.Label, 1, 45)
		c.text(path+".placeholder", in.Placeholder, 0, 100)
		c.count(path+".max_length", in.Limit(), max(1, in.MinLength), maxInputLength)
		c.text(path+".value", in.Value, 0, in.Limit())
		ids = append(ids, in.CustomID)
	}
	c.unique("components", ids)
}

// choices checks a list of choices and returns the length of its text.
func (c *checker) choices(path string, choices []Choice) int {
	c.count(path, len(choices), 0, maxChoices)
	total := 0
	for i, choice := range choices {
		total += c.text(index(path, i)+".name", choice.Name, 1, 100) + c.text(index(path, i)+".value", choice.Text(), 0, 100)
	}
	return total
}

var commandName = regexp.MustCompile(`^[-_'\p{Ll}\p{Lo}\p{Lm}\p{N}\p{Devanagari}\p{Thai}]+$`)

func (c *checker) commands(commands []Command) {
	c.count("commands", len(commands), 0, 100)
	var names []string
	for i, command := range commands {
		root := Option{Type: subcommandGroup, Name: command.Name, Description: command.Description, Options: command.Options}
		size := c.option(strconv.Itoa(i), root, 0)
		c.that(size <= 8000, strconv.Itoa(i), "command exceeds maximum size (8000)")
		names = append(names, command.Name)
	}
	c.unique("commands", names)
}

// option checks o and all below it, and returns the length of their text.
func (c *checker) option(path string, o Option, depth int) int {
	c.that(commandName.MatchString(o.Name) && utf8.RuneCountInString(o.Name) <= 32, path+".name", "%q is not a valid name", o.Name)
	c.that(!o.Autocomplete || len(o.Choices) == 0, path, "choices and autocomplete exclude each other")
	c.count(path+".options", len(o.Options), 0, 25)
	total := length(o.Name) + c.text(path+".description", o.Description, 1, 100) + c.choices(path+".choices", o.Choices)
	var names []string
	for i, child := range o.Options {
		at := index(path+".options", i)
		c.that(child.nests() == o.Options[0].nests(), at, "subcommands and options cannot be mixed")
		fits := depth == 0 || o.Type == subcommandGroup && child.Type == subcommand || o.Type == subcommand && !child.nests()
		c.that(fits, at, "cannot be nested here")
		c.that(i == 0 || !child.Required || o.Options[i-1].Required, at, "required options must come first")
		total += c.option(at, child, depth+1)
		names = append(names, child.Name)
	}
	c.unique(path+".options", names)
	return total
}
