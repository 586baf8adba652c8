package simtest

import "rpsbot/internal/discordsim"

// Player is a user in a channel. Each action waits for the bot's answer, and
// fails the test if none comes.
type Player struct {
	*discordsim.User
	Channel *discordsim.Channel

	sim *Sim
}

// NewPlayer makes a user who acts in the Sim's Channel.
func (s *Sim) NewPlayer(name string) Player {
	return Player{s.NewUser(name), s.Channel, s}
}

// NewAdmin is NewPlayer with every permission in the Sim's Server.
func (s *Sim) NewAdmin(name string) Player {
	p := s.NewPlayer(name)
	s.Server.SetAdmin(p.User, true)
	return p
}

// In returns the same user acting in another channel.
func (p Player) In(c *discordsim.Channel) Player {
	p.Channel = c
	return p
}

// Run types a slash command, such as "/rps start opponent:@Ben".
func (p Player) Run(text string) discordsim.Answer {
	p.sim.t.Helper()
	return p.sim.Answer(p.sim.Sent(p.User.Run(p.Channel, text)))
}

// Autocomplete returns the bot's choices for the last option in text.
func (p Player) Autocomplete(text string) []discordsim.Choice {
	p.sim.t.Helper()
	return p.sim.Answer(p.sim.Sent(p.User.Autocomplete(p.Channel, text))).Choices
}

// Press clicks the button with that label on m, which may be an old snapshot.
func (p Player) Press(m discordsim.Message, label string) discordsim.Answer {
	p.sim.t.Helper()
	return p.sim.Answer(p.sim.Sent(p.User.Press(m, label)))
}

// PressID clicks a button by custom id, whether or not m has it.
func (p Player) PressID(m discordsim.Message, customID string) discordsim.Answer {
	p.sim.t.Helper()
	return p.sim.Answer(p.sim.Sent(p.User.PressID(m, customID)))
}

// Submit fills in a modal by label and sends it.
func (p Player) Submit(m discordsim.Modal, values map[string]string) discordsim.Answer {
	p.sim.t.Helper()
	return p.sim.Answer(p.sim.Sent(p.User.Submit(m, values)))
}

// Sees returns the messages that the player can see, oldest first.
func (p Player) Sees() []discordsim.Message {
	return p.User.Sees(p.Channel)
}
