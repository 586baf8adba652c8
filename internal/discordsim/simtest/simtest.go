// Package simtest runs a discordsim for the length of a test, and fails the
// test on any mistake of the bot's.
//
//	sim := simtest.Start(t, discordsim.Options{})
//	ann := sim.NewPlayer("Ann")
//	// Start the bot with sim.Token and sim.APIURL, or sim.Env().
//	sim.AwaitReady()
//	card := ann.Run("/rps start rounds:1").Message
//	card = ann.Press(card, "Rock").Message
//
// Like t.Fatal, its methods belong on the test's own goroutine. To act without
// waiting, as for simultaneous presses, use the discordsim.User in a Player
// and then Sim.Answer.
package simtest

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

// patience is generous, so that a busy machine fails no test.
const patience = 30 * time.Second

// Sim is a discordsim.Sim with a joined server and a channel in it.
type Sim struct {
	*discordsim.Sim
	Server  *discordsim.Server
	Channel *discordsim.Channel

	t testing.TB
}

// Start runs a Sim until the test ends. Start the bot afterwards, so that its
// clean-up comes first. When DISCORD_OPENAPI names Discord's OpenAPI file,
// every request is validated against it.
func Start(t testing.TB, o discordsim.Options) *Sim {
	t.Helper()
	if path := os.Getenv("DISCORD_OPENAPI"); path != "" {
		api, err := loadAPI(path)
		if err != nil {
			t.Fatalf("DISCORD_OPENAPI: %v", err)
		}
		o.Inspect = api.validate
	}
	sim, err := discordsim.Start(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		sim.Close()
		for _, mistake := range sim.Mistakes() {
			t.Errorf("the bot's mistake: %s", mistake)
		}
	})
	server := sim.NewServer("Games")
	return &Sim{Sim: sim, Server: server, Channel: server.NewChannel("general"), t: t}
}

// Await waits until done reports true, which it asks after every change in the
// Sim. what names the condition in the failure.
func (s *Sim) Await(what string, done func() bool) {
	s.t.Helper()
	if s.wait(done) != nil {
		s.t.Fatalf("waited %v in vain for %s", patience, what)
	}
}

func (s *Sim) wait(done func() bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return s.Wait(ctx, done)
}

// AwaitReady waits until commands are registered and every shard is connected.
func (s *Sim) AwaitReady() {
	s.t.Helper()
	s.Await("the bot to register its commands", func() bool { return len(s.Commands()) > 0 })
	s.Await("every shard to connect", s.Connected)
}

// AwaitMessage waits until a message in c satisfies want, and returns the
// newest that does.
func (s *Sim) AwaitMessage(c *discordsim.Channel, want func(discordsim.Message) bool) discordsim.Message {
	s.t.Helper()
	var found discordsim.Message
	err := s.wait(func() bool {
		for _, m := range c.Messages() {
			if want(m) {
				found = m
			}
		}
		return found.ID != ""
	})
	if err != nil {
		var seen strings.Builder
		for _, m := range c.Messages() {
			seen.WriteString("\n---\n" + m.String())
		}
		s.t.Fatalf("waited %v in vain for a message; the channel holds:%s", patience, seen.String())
	}
	return found
}

// AwaitText waits until m, as edited, contains text, and returns it.
func (s *Sim) AwaitText(m discordsim.Message, text string) discordsim.Message {
	s.t.Helper()
	err := s.wait(func() bool {
		m, _ = s.Message(m.ID)
		return m.ID == "" || strings.Contains(m.String(), text)
	})
	if err != nil || m.ID == "" {
		s.t.Fatalf("the message was deleted or never said %q:\n%s", text, m)
	}
	return m
}

// Current returns m as it is now.
func (s *Sim) Current(m discordsim.Message) discordsim.Message {
	s.t.Helper()
	now, ok := s.Message(m.ID)
	if !ok {
		s.t.Fatalf("the message is gone:\n%s", m)
	}
	return now
}

// Sent returns an interaction without waiting for its answer:
//
//	press := sim.Sent(ann.User.Press(card, "Rock"))
func (s *Sim) Sent(i *discordsim.Interaction, err error) *discordsim.Interaction {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	return i
}

// Answer waits for the answer to i, past any deferral and past the private
// note that comes before a deferred public card. So a slow machine, on which
// the bot defers more, gives the same message.
func (s *Sim) Answer(i *discordsim.Interaction) discordsim.Answer {
	s.t.Helper()
	isNote := func(m discordsim.Message) bool { return strings.HasPrefix(m.Content, "Posting it in the channel") }
	answer := s.await(i.Wait)
	if isNote(answer.Message) {
		answer.Message = s.AwaitMessage(i.Channel, func(m discordsim.Message) bool {
			return m.Origin != nil && m.Origin.ID == i.ID && !isNote(m)
		})
	}
	return answer
}

// Acknowledgement waits for the first response to i, which may be a deferral.
func (s *Sim) Acknowledgement(i *discordsim.Interaction) discordsim.Answer {
	s.t.Helper()
	return s.await(i.Acknowledged)
}

func (s *Sim) await(wait func(context.Context) (discordsim.Answer, error)) discordsim.Answer {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	answer, err := wait(ctx)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer
}
