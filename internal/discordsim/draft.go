package discordsim

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// draft is the body of a request that posts or edits a message. In an edit, a
// part that is absent or null stays as it was.
type draft struct {
	Content         *string          `json:"content"`
	Embeds          []Embed          `json:"embeds"`
	Rows            []Component      `json:"components"`
	Attachments     []attachmentRef  `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           int              `json:"flags"`
	Nonce           json.RawMessage  `json:"nonce"`
	EnforceNonce    bool             `json:"enforce_nonce"`

	files []Attachment // uploaded as files[ID]
}

type attachmentRef struct {
	ID json.Number `json:"id"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

func (d draft) private() bool { return d.Flags&flagEphemeral != 0 }

// blank returns a message by the bot that is yet to be filled and published.
func (s *Sim) blank(c *Channel) Message {
	return Message{
		ID: s.newID(), ChannelID: c.ID, Author: s.Bot.wire, Posted: time.Now().UTC(),
		Embeds: []Embed{}, Rows: []Component{}, Attachments: []Attachment{},
		Pinged: []Author{}, PingedRoles: []string{},
	}
}

func (s *Sim) publish(m Message) *Message {
	s.channels[m.ChannelID].archived = false
	s.posted = remember(s.messages, s.posted, m.ID, &m, keptMessages)
	return &m
}

// post fills a blank message from d and publishes it. Where d does not say who
// may be pinged, the kinds of mention in parse are.
func (s *Sim) post(blank Message, d draft, parse ...string) (*Message, *refusal) {
	m, no := s.apply(blank, d)
	if no != nil {
		return nil, no
	}
	if d.AllowedMentions == nil {
		d.AllowedMentions = &allowedMentions{Parse: parse}
	}
	if d.Flags&flagSilent == 0 {
		s.ping(&m, *d.AllowedMentions)
	}
	return s.publish(m), nil
}

func (s *Sim) edit(m *Message, d draft) *refusal {
	if s.channels[m.ChannelID].archived {
		return archivedThread
	}
	edited, no := s.apply(*m, d)
	if no != nil {
		return no
	}
	if d.private() && !m.Private() {
		s.blame("a private answer was written into a public message, which stays public: %q", edited)
	}
	if !m.Loading() {
		edited.Edited = new(time.Now().UTC())
	}
	edited.Flags &^= flagLoading
	edited.Edits++
	*m = edited
	return nil
}

// apply returns m as d changes it, if the result is a valid message.
func (s *Sim) apply(m Message, d draft) (Message, *refusal) {
	if d.Content != nil {
		m.Content = strings.TrimSpace(*d.Content)
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Rows != nil {
		m.Rows = d.Rows
	}
	var check checker
	m.Attachments = s.attach(&check, m.Attachments, d)
	check.mentions(d.AllowedMentions)
	check.message(m, s.rejectedEmoji)
	if m.Content == "" && len(m.Embeds)+len(m.Rows)+len(m.Attachments) == 0 {
		return m, emptyMessage
	}
	return m, check.refusal
}

// attach adds d's files to the old ones, unless d lists which to keep.
func (s *Sim) attach(check *checker, old []Attachment, d draft) []Attachment {
	all := slices.Clone(old)
	for _, file := range d.files {
		check.that(file.Size > 0, "files", "%s is empty", file.Filename)
		all = append(all, file)
	}
	if d.Attachments != nil {
		listed := []Attachment{}
		for i, ref := range d.Attachments {
			at := slices.IndexFunc(all, func(a Attachment) bool { return a.ID == ref.ID.String() })
			if check.that(at >= 0, fmt.Sprint("attachments.", i), "attachment %s was not found", ref.ID) {
				listed = append(listed, all[at])
			}
		}
		all = listed
	}
	for i, a := range all {
		if !slices.ContainsFunc(old, func(o Attachment) bool { return o.ID == a.ID }) {
			all[i].ID = s.newID()
		}
	}
	return all
}

var mention = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

func (s *Sim) ping(m *Message, allowed allowedMentions) {
	allows := func(kind string, ids []string, id string) bool {
		return slices.Contains(allowed.Parse, kind) || slices.Contains(ids, id)
	}
	c := s.channels[m.ChannelID]
	for _, found := range mention.FindAllStringSubmatch(m.Content, -1) {
		switch sign, id := found[1], found[2]; {
		case id == "":
			m.PingedEveryone = slices.Contains(allowed.Parse, "everyone")
		case sign == "&":
			if allows("roles", allowed.Roles, id) {
				m.PingedRoles = append(m.PingedRoles, id)
			}
		case allows("users", allowed.Users, id):
			if u := s.usersByID[id]; u != nil && c.admits(u) && m.visibleTo(u) && !m.Pings(u) {
				m.Pinged = append(m.Pinged, u.wire)
			}
		}
	}
}
