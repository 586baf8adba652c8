package commands

import "github.com/bwmarrin/discordgo"

// Kind says how an interaction is answered.
type Kind int

// The ways to answer.
const (
	Private Kind = iota // a new message that only the caller sees
	Public              // a new message that everyone sees
	Update              // replaces the message whose button was pressed
	Form                // opens Reply.Form
	Suggest             // offers Reply.Choices to autocomplete
)

// Reply is the answer to one interaction.
type Reply struct {
	Kind Kind
	// Card is the message, for Private, Public and Update.
	Card    Card
	Form    *discordgo.InteractionResponseData
	Choices []*discordgo.ApplicationCommandOptionChoice
	// Edits are other cards that the interaction changed.
	Edits []Card
}

// Card is the whole of a message.
type Card struct {
	Content string
	Embed   *discordgo.MessageEmbed
	Buttons [][]discordgo.Button // by row
	// Ping lists the only users whom a new message notifies.
	Ping []string
	// Picture is a PNG, to be attached as PictureName.
	Picture []byte

	Live
}

// PictureName is the file name by which an embed refers to Card.Picture.
const PictureName = "chart.png"

// Live says which game a card shows, and where. It is zero for a plain message.
type Live struct {
	// Game is the id of the match or tournament, at most 25 characters.
	Game string
	// Version grows with each change to the game. A message must never go
	// back to a lower one.
	Version int64
	// Shared marks a game with exactly one message, which is edited later.
	// A solo game may show in several, and only a press updates one.
	Shared bool

	Channel string
	Message string // empty until known
	// TokenOnly marks a channel that the bot reaches only through
	// interaction tokens.
	TokenOnly bool
	// Unposted marks a card that has no message yet: the bot posts it to Channel.
	Unposted bool
}
