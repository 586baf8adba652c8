package bot

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

func TestRoutesOfAnEdit(t *testing.T) {
	type spoil func(*harness, discordsim.Message, *commands.Card)
	for name, c := range map[string]struct {
		spoil              spoil
		fate               string
		byToken, inChannel int
	}{
		"live token":    {func(*harness, discordsim.Message, *commands.Card) {}, "shown game 2", 1, 0},
		"expired token": {func(h *harness, _ discordsim.Message, _ *commands.Card) { h.ExpireTokens() }, "shown game 2", 1, 1},
		"no token": {func(_ *harness, m discordsim.Message, card *commands.Card) {
			card.Game, card.Message = "older", m.ID
		}, "shown older 2", 0, 1},
		"no token or id":  {func(_ *harness, _ discordsim.Message, card *commands.Card) { card.Game = "older" }, "unreachable", 0, 0},
		"deleted card":    {func(h *harness, m discordsim.Message, _ *commands.Card) { h.DeleteMessage(m.ID) }, "unreachable", 1, 1},
		"deleted channel": {func(h *harness, _ discordsim.Message, _ *commands.Card) { h.Channel.Delete() }, "unreachable", 1, 1},
		"lost permission": {func(h *harness, _ discordsim.Message, _ *commands.Card) {
			h.ExpireTokens()
			h.Channel.Deny(discordsim.ViewChannel)
		}, "unreachable", 1, 1},
		"tokens only": {func(h *harness, _ discordsim.Message, card *commands.Card) {
			h.ExpireTokens()
			card.TokenOnly = true
		}, "unreachable", 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			h := started(t)
			m, card := h.post(h.shared(1)), h.shared(2)
			c.spoil(h, m, &card)
			h.makeDue(card)
			h.eventually(c.fate, func() bool { return h.count(c.fate) > 0 })
			h.wantCalls(discordsim.EditByToken, c.byToken)
			h.wantCalls(discordsim.EditInChannel, c.inChannel)
			if c.fate != "unreachable" {
				h.wantShown(m, "v2")
			}
		})
	}
}

func TestARefusedTokenIsDroppedAndAPressBringsANewOne(t *testing.T) {
	h := started(t)
	m := h.post(h.shared(1))
	edit := func(version int64) {
		h.command(commands.Reply{Card: plain("picked"), Edits: []commands.Card{h.shared(version)}})
	}
	h.ExpireTokens()
	edit(2)
	edit(3)
	h.wantCalls(discordsim.EditByToken, 1)
	h.Answer(h.press(m, h.shared(4)))
	edit(5)
	h.wantCalls(discordsim.EditByToken, 2)
	h.wantCalls(discordsim.EditInChannel, 2)
	h.wantShown(m, "v5")
}

func TestAnEditDoesNotHoldUpTheAnswer(t *testing.T) {
	h := started(t)
	m := h.post(h.shared(1))
	arrived, release := h.hold(discordsim.EditByToken, discordsim.Fault{})
	h.reply(commands.Reply{Card: plain("picked"), Edits: []commands.Card{h.shared(2)}})
	h.ann.Run("/rps help")
	arrived()
	h.wantCalls(discordsim.EditByToken, 1)
	h.wantShown(m, "v1")
	release()
	h.AwaitText(m, "v2")
}

func TestACardIsPostedOnceThoughTheBotNeverHeardOfIt(t *testing.T) {
	h := started(t)
	h.FailNext(maxAttempts, discordsim.PostInChannel, discordsim.Fault{HangUp: true, Apply: true})
	card := h.shared(1)
	card.Unposted = true
	h.makeDue(card)
	m := h.AwaitMessage(h.Channel, func(discordsim.Message) bool { return true })
	h.awaitNote("shown game 1 " + m.ID)
	if got := h.seen(); got != "v1" || h.Count(discordsim.PostInChannel) != maxAttempts+1 || h.count("unreachable") > 0 {
		t.Errorf("the channel shows %q after %q", got, h.noted())
	}
}

func TestASlowGameIsTickedOnceAndDelaysNoOther(t *testing.T) {
	h := started(t)
	arrived, _ := h.hold(discordsim.PostInChannel, discordsim.Fault{})
	card := h.shared(1)
	card.Unposted = true
	h.makeDue(card)
	arrived()
	card.Game, card.Channel = "other", h.Server.NewChannel("other").ID
	h.makeDue(card)
	h.eventually("the other channel", func() bool { return h.count("shown other") > 0 })
	if h.count("tick game") != 1 || h.count("shown game") != 0 {
		t.Errorf("notes %q", h.noted())
	}
}

func TestATickThatFailsRestsAndIsTriedAgain(t *testing.T) {
	for name, fail := range map[string]func() error{
		"panic": func() error { panic("boom") },
		"error": func() error { return errors.New("boom") },
	} {
		t.Run(name, func(t *testing.T) {
			h := started(t, func(l *limits) { l.respite = 4 * pollEvery })
			var ticks atomic.Int64
			h.onNote(func(note string) error {
				if note == "tick game" && ticks.Add(1) <= 2 {
					return fail()
				}
				return nil
			})
			begun := time.Now()
			card := h.shared(1)
			card.Unposted = true
			h.makeDue(card)
			h.eventually("the card", func() bool { return h.count("shown") > 0 })
			if took, entries := time.Since(begun), strings.Count(h.log.String(), "level=ERROR"); took < h.limits.respite || entries != 1 {
				t.Errorf("tried again after %v, with %d errors logged", took, entries)
			}
		})
	}
}

func TestADeadlinesCardOutlastsAFailureOfBothRoutes(t *testing.T) {
	h := started(t)
	m := h.post(h.shared(1))
	var calls atomic.Int64
	h.Intercept(func(discordsim.Call) (f discordsim.Fault) {
		if calls.Add(1) <= 2*maxAttempts {
			f.Status = 503
		}
		return f
	})
	// Like a match, it is due only until its first tick.
	h.onNote(func(string) error {
		h.mu.Lock()
		defer h.mu.Unlock()
		clear(h.due)
		return nil
	})
	h.makeDue(h.shared(2))
	h.AwaitText(m, "v2")
	h.wantCalls(discordsim.EditInChannel, maxAttempts)
}
