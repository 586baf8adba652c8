package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
)

// message is a card as Discord takes it. Every part is always sent, since an
// edit keeps what it leaves out, and pings whoever it does not rule out.
type message struct {
	Content      string                           `json:"content"`
	Embeds       []*discordgo.MessageEmbed        `json:"embeds"`
	Rows         []row                            `json:"components"`
	Attachments  []attachment                     `json:"attachments"`
	Mentions     discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags           `json:"flags,omitempty"`
	Nonce        string                           `json:"nonce,omitempty"`
	EnforceNonce bool                             `json:"enforce_nonce,omitempty"`

	picture []byte
}

type row struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []button                `json:"components"`
}

// plainButton sheds discordgo's MarshalJSON, which has each button scanned
// again at every level above it.
type plainButton discordgo.Button

type button struct {
	Type discordgo.ComponentType `json:"type"`
	plainButton
}

type attachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
}

// callback is the first response to an interaction.
type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

// edited is the card as a replacement for a message. It pings nobody.
func edited(card commands.Card) *message {
	m := &message{
		Content:     card.Content,
		Embeds:      []*discordgo.MessageEmbed{},
		Rows:        make([]row, len(card.Buttons)),
		Attachments: []attachment{},
		Mentions:    discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
		picture:     card.Picture,
	}
	if card.Embed != nil {
		m.Embeds = append(m.Embeds, card.Embed)
	}
	if len(card.Picture) > 0 {
		m.Attachments = append(m.Attachments, attachment{ID: "0", Filename: commands.PictureName})
	}
	for i, buttons := range card.Buttons {
		m.Rows[i] = row{Type: discordgo.ActionsRowComponent, Buttons: make([]button, len(buttons))}
		for j, b := range buttons {
			b.Style = max(b.Style, discordgo.PrimaryButton)
			m.Rows[i].Buttons[j] = button{discordgo.ButtonComponent, plainButton(b)}
		}
	}
	return m
}

// public is the card as a new message for everyone.
func public(card commands.Card) *message {
	m := edited(card)
	m.Mentions.Users = card.Ping
	return m
}

// private is the card as a new message for the caller alone.
func private(card commands.Card) *message {
	m := edited(card)
	m.Flags = discordgo.MessageFlagsEphemeral
	return m
}

// dropEmoji takes the emoji off the buttons, and reports whether there were any.
func (m *message) dropEmoji() (dropped bool) {
	for _, row := range m.Rows {
		for i := range row.Buttons {
			dropped = dropped || row.Buttons[i].Emoji != nil
			row.Buttons[i].Emoji = nil
		}
	}
	return dropped
}

// sendMessage sends payload, which is m or a callback that holds m. Discord
// publishes no list of the emoji that it takes, and one that it does not fails
// the whole message, so the buttons then go without.
func (r *rest) sendMessage(ctx context.Context, to route, m *message, payload any) ([]byte, error) {
	response, err := r.upload(ctx, to, payload, m.picture)
	if invalid(err) && strings.Contains(strings.ToLower(err.Error()), "emoji") && m.dropEmoji() {
		return r.upload(ctx, to, payload, m.picture)
	}
	return response, err
}

func (r *rest) upload(ctx context.Context, to route, payload any, picture []byte) ([]byte, error) {
	if len(picture) == 0 {
		return r.sendJSON(ctx, to, payload)
	}
	file := &discordgo.File{Name: commands.PictureName, ContentType: "image/png", Reader: bytes.NewReader(picture)}
	contentType, body, err := discordgo.MultipartBodyWithJSON(payload, []*discordgo.File{file})
	if err != nil {
		return nil, err
	}
	return r.send(ctx, to, contentType, body)
}

// messageID finds the id in a message or a callback's response, or returns "".
func messageID(response []byte) string {
	var parsed struct {
		ID       string `json:"id"`
		Resource struct {
			Message struct {
				ID string `json:"id"`
			} `json:"message"`
		} `json:"resource"`
	}
	_ = json.Unmarshal(response, &parsed) // a card works without its id
	return parsed.ID + parsed.Resource.Message.ID
}
