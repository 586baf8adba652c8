package bot

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

// forBothKinds runs a test on a solo and on a shared card.
func forBothKinds(t *testing.T, test func(h *harness, version func(int64) commands.Card)) {
	t.Run("solo", func(t *testing.T) { test(started(t), solo) })
	t.Run("shared", func(t *testing.T) { h := started(t); test(h, h.shared) })
}

// overtaken has a press draw card, but return it only on release.
func (h *harness) overtaken(m discordsim.Message, card commands.Card) (press *discordsim.Interaction, release func()) {
	release = h.stall(commands.Reply{Kind: commands.Update, Card: card})
	before := h.count("handle")
	press = h.Sent(h.ann.User.Press(m, "Go"))
	h.eventually("the press", func() bool { return h.count("handle") > before })
	return press, release
}

func TestADelayedCallCannotUndoANewerOne(t *testing.T) {
	forBothKinds(t, func(h *harness, version func(int64) commands.Card) {
		m := h.post(version(1))
		arrived, release := h.hold(discordsim.Callback, discordsim.Fault{})
		h.press(m, version(2))
		arrived()
		third := h.press(m, version(3))
		h.press(m, version(4))
		if kind := h.Acknowledgement(third).Type; kind != discordsim.DeferredUpdate {
			h.t.Errorf("a superseded press got type %d", kind)
		}
		release()
		h.idle()
		h.wantShown(m, "v4")
		h.wantCalls(discordsim.Callback, 4)
	})
}

func TestAnOlderVersionThatComesLateIsNotSent(t *testing.T) {
	forBothKinds(t, func(h *harness, version func(int64) commands.Card) {
		m := h.post(version(1))
		older, release := h.overtaken(m, version(2))
		h.Answer(h.press(m, version(3)))
		h.awaitMetric("rpsbot_interactions_in_flight 1")
		release()
		h.Acknowledgement(older)
		h.idle()
		h.wantShown(m, "v3")
	})
}

func TestAnOlderVersionCarriesANewerOneThatWasLost(t *testing.T) {
	h := started(t)
	m := h.post(solo(1))
	older, release := h.overtaken(m, solo(2))
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 404, Code: 10062})
	h.press(m, solo(3))
	h.awaitMetric("rpsbot_interactions_in_flight 1")
	release()
	if got := h.Acknowledgement(older).Message.Content; got != "v3" {
		t.Errorf("the card says %q", got)
	}
}

func TestAnEqualVersionRepairsALostUpdate(t *testing.T) {
	h := started(t)
	m := h.post(solo(1))
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 404, Code: 10062})
	h.press(m, solo(2))
	h.idle()
	h.wantShown(m, "v1")
	h.Answer(h.press(m, solo(2)))
	h.wantShown(m, "v2")

	m = h.post(h.shared(1))
	if kind := h.Acknowledgement(h.press(m, h.shared(1))).Type; kind != discordsim.UpdateMessage {
		t.Errorf("an equal version got type %d", kind)
	}
}

func TestASoloGameIsOrderedByMessage(t *testing.T) {
	h := started(t)
	above, below := h.post(solo(1)), h.post(solo(1))
	older, release := h.overtaken(above, solo(2))
	h.Answer(h.press(below, solo(3)))
	release()
	h.Acknowledgement(older)
	h.wantShown(above, "v2")
	h.wantShown(below, "v3")
}

func TestTwentyPressesOnASlowLinkAreAllAcknowledged(t *testing.T) {
	h := started(t, func(l *limits) { l.deferAfter = 500 * time.Millisecond })
	h.post(h.shared(0))
	m := h.Channel.Messages()[0]
	arrived, release := h.hold(discordsim.Callback, discordsim.Fault{})
	h.press(m, h.shared(1))
	arrived()
	var presses []*discordsim.Interaction
	for version := int64(2); version <= 20; version++ {
		presses = append(presses, h.press(m, h.shared(version)))
	}
	for _, press := range presses {
		h.Acknowledgement(press)
	}
	release()
	h.idle()
	h.wantShown(m, "v20")
}

func TestALostVersionThatOthersGaveWayToTakesAnotherRoute(t *testing.T) {
	forBothKinds(t, func(h *harness, version func(int64) commands.Card) {
		m := h.post(version(1))
		older, releaseOlder := h.overtaken(m, version(2))
		arrived, release := h.hold(discordsim.Callback, discordsim.Fault{Status: 404, Code: 10062})
		h.press(m, version(3))
		arrived()
		releaseOlder()
		h.Acknowledgement(older)
		release()
		h.idle()
		h.wantShown(m, "v3")
	})
}

func TestAnEditWaitsForTheFirstMessage(t *testing.T) {
	h := started(t)
	arrived, release := h.hold(discordsim.Callback, discordsim.Fault{})
	h.reply(commands.Reply{Kind: commands.Public, Card: h.shared(1)})
	start := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	arrived()
	h.makeDue(h.shared(2))
	h.awaitNote("tick game")
	time.Sleep(50 * time.Millisecond) // time enough to give up, if it were going to
	release()
	m := h.Answer(start).Message
	h.awaitNote("shown game 2 " + m.ID)
	h.wantShown(m, "v2")
	if h.count("unreachable") > 0 {
		t.Error("the card was given up")
	}
}

func TestAnEditThatOvertakesTheFirstMessageIsKept(t *testing.T) {
	h := started(t)
	release := h.stall(commands.Reply{Kind: commands.Public, Card: h.shared(1)})
	start := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	h.awaitNote("handle")
	h.reply(commands.Reply{Card: plain("picked"), Edits: []commands.Card{h.shared(2)}})
	h.ann.Run("/rps help")
	h.awaitMetric("rpsbot_interactions_in_flight 1")
	release()
	h.AwaitText(h.Answer(start).Message, "v2")
}

func TestLanesAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := newLanes(3)
		held := all.join("held")
		for i := range 100 {
			all.leave(all.join(fmt.Sprint(i)))
		}
		if len(all.byKey) != 4 || all.byKey["held"] != held || all.byKey["99"] == nil {
			t.Errorf("kept %v", all.byKey)
		}
		held.learn("", editor{token: "token", expires: time.Now().Add(tokenLife)})
		time.Sleep(tokenLife)
		if routes := held.routes(commands.Live{}); len(routes) > 0 {
			t.Errorf("an expired token is still used: %v", routes)
		}
		if all.leave(held); len(all.byKey) != 1 {
			t.Errorf("after the tokens expired, kept %v", all.byKey)
		}
	})
}
