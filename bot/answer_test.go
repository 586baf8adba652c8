package bot

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

func sampleForm() commands.Reply {
	input := discordgo.TextInput{CustomID: "name", Label: "Name", Style: discordgo.TextInputShort}
	return commands.Reply{Kind: commands.Form, Form: &discordgo.InteractionResponseData{
		CustomID: "form", Title: "Form",
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{input}}},
	}}
}

// text is what a stock reply to a command says.
func text(stock func(commands.Interaction) commands.Reply) string {
	return stock(commands.Interaction{Interaction: &discordgo.Interaction{Type: discordgo.InteractionApplicationCommand}}).Card.Content
}

func TestEachKindOfReplyTakesOneCall(t *testing.T) {
	h := started(t)
	before := h.Count()
	if m := h.command(commands.Reply{Card: plain("secret")}).Message; !m.Private() {
		t.Error("a private reply is public")
	}
	m := h.post(h.shared(1))
	if m.Private() {
		t.Error("a public reply is private")
	}
	h.awaitNote("shown game 1 " + m.ID)
	if answer := h.Answer(h.press(m, h.shared(2))); answer.Type != discordsim.UpdateMessage || answer.Message.Content != "v2" {
		t.Errorf("press answered with %+v", answer)
	}
	if modal := h.command(sampleForm()).Modal; modal.Title != "Form" {
		t.Errorf("modal %+v", modal)
	}
	h.reply(commands.Reply{Kind: commands.Suggest, Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "Mug", Value: "mug"}}})
	if choices := h.ann.Autocomplete("/rps start variant:m"); len(choices) != 1 {
		t.Errorf("choices %v", choices)
	}
	h.idle()
	if calls := h.Count() - before; calls != 5 {
		t.Errorf("%d calls for 5 interactions", calls)
	}
}

func TestOnlyListedUsersArePinged(t *testing.T) {
	h := started(t)
	ben := h.NewUser("Ben")
	card := h.shared(1)
	card.Content, card.Ping = "@everyone "+h.ann.Mention()+ben.Mention(), []string{ben.ID}
	replied := h.post(card)
	card.Game, card.Unposted = "next", true
	h.makeDue(card)
	posted := h.AwaitMessage(h.Channel, func(m discordsim.Message) bool { return m.ID != replied.ID })
	for _, m := range []discordsim.Message{replied, posted} {
		if !m.Pings(ben) || m.Pings(h.ann.User) || m.PingedEveryone {
			t.Errorf("pinged %v, everyone %v", m.Pinged, m.PingedEveryone)
		}
	}
}

func TestAnUpdateReplacesTheWholeMessage(t *testing.T) {
	h := started(t)
	card := plain("with a chart")
	card.Picture = []byte("picture")
	card.Embed = &discordgo.MessageEmbed{Image: &discordgo.MessageEmbedImage{URL: "attachment://" + commands.PictureName}}
	m := h.post(card)
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 500})
	if m = h.Answer(h.press(m, card)).Message; len(m.Attachments) != 1 || string(m.Attachments[0].Data) != "picture" {
		t.Errorf("after a retried update, attachments are %v", m.Attachments)
	}
	if m = h.Answer(h.press(m, commands.Card{Content: "bare"})).Message; m.String() != "bare" || len(m.Embeds)+len(m.Attachments) > 0 {
		t.Errorf("parts are left over: %+v", m)
	}
}

func TestButtonsGoWithoutAnEmojiThatIsRefused(t *testing.T) {
	h := started(t)
	h.RejectEmoji("🦎")
	card := plain("spock")
	card.Buttons[0][0].Emoji = &discordgo.ComponentEmoji{Name: "🦎"}
	if button, ok := h.post(card).Button("Go"); !ok || button.Emoji != nil {
		t.Errorf("button %+v", button)
	}
	if card.Buttons[0][0].Emoji == nil {
		t.Error("the handler's card was changed")
	}
}

func TestARefusedReplyBecomesAnApology(t *testing.T) {
	h := started(t)
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 400, Code: 50035})
	if m := h.post(h.shared(1)); !m.Private() || m.Content != text(commands.Apology) {
		t.Errorf("answered %q", m)
	}
}

func TestAPanicCostsOneApologyAndOneLogEntry(t *testing.T) {
	h := started(t)
	h.onHandle(func(context.Context, commands.Interaction) (commands.Reply, error) { panic("boom") })
	if m := h.ann.Run("/rps help").Message; !m.Private() || m.Content != text(commands.Apology) {
		t.Errorf("answered %q", m)
	}
	h.post(plain("still here"))
	if entries := strings.Count(h.log.String(), "level=ERROR"); entries != 1 || !strings.Contains(h.log.String(), "boom") {
		t.Errorf("%d errors logged", entries)
	}
}

// slowly has an interaction answered with reply once it has been deferred.
func (h *harness) slowly(reply commands.Reply, act func() (*discordsim.Interaction, error)) discordsim.Answer {
	h.t.Helper()
	release := h.stall(reply)
	deferral := h.Acknowledgement(h.Sent(act()))
	release()
	h.idle()
	return deferral
}

// seen lists the channel's messages, the private ones in brackets.
func (h *harness) seen() string {
	var all []string
	for _, m := range h.Channel.Messages() {
		if m.Private() {
			m.Content = "[" + m.Content + "]"
		}
		all = append(all, m.Content)
	}
	return strings.Join(all, " ")
}

func TestASlowCommandIsDeferredPrivately(t *testing.T) {
	for want, reply := range map[string]commands.Reply{
		"[refusal]": {Card: plain("refusal")},
		"card":      {Kind: commands.Public, Card: plain("card")},
		"[" + commands.TooSlow().Card.Content + "]": sampleForm(),
	} {
		t.Run(fmt.Sprint(reply.Kind), func(t *testing.T) {
			h := started(t, hasty)
			deferral := h.slowly(reply, func() (*discordsim.Interaction, error) { return h.ann.User.Run(h.Channel, "/rps help") })
			if deferral.Type != discordsim.DeferredMessage || !deferral.Message.Private() {
				t.Errorf("deferral %+v", deferral)
			}
			if got := h.seen(); got != want {
				t.Errorf("the channel shows %q, want %q", got, want)
			}
			h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="deferred"} 1`)
		})
	}
}

func TestASlowPressIsDeferredSilently(t *testing.T) {
	for want, reply := range map[string]commands.Reply{
		"v2":           {Kind: commands.Update, Card: solo(2)},
		"v1 [refusal]": {Card: plain("refusal")},
		"v1 again":     {Kind: commands.Public, Card: plain("again")},
	} {
		t.Run(want, func(t *testing.T) {
			h := started(t, hasty)
			h.post(solo(1))
			deferral := h.slowly(reply, func() (*discordsim.Interaction, error) { return h.ann.User.Press(h.Channel.Messages()[0], "Go") })
			if got := h.seen(); deferral.Type != discordsim.DeferredUpdate || got != want {
				t.Errorf("deferred with %d; the channel shows %q", deferral.Type, got)
			}
		})
	}
}

func TestACardPostedAfterADeferralIsEditedByItsToken(t *testing.T) {
	h := started(t, hasty)
	h.slowly(commands.Reply{Kind: commands.Public, Card: h.shared(1)}, func() (*discordsim.Interaction, error) { return h.ann.User.Run(h.Channel, "/rps help") })
	m := h.Channel.Messages()[0]
	h.awaitNote("shown game 1 " + m.ID)
	h.makeDue(h.shared(2))
	h.AwaitText(m, "v2")
	h.wantCalls(discordsim.EditInChannel, 0)
}

func TestSlowAutocompleteIsCutShortNotDeferred(t *testing.T) {
	h := started(t, hasty)
	h.onHandle(func(ctx context.Context, in commands.Interaction) (commands.Reply, error) {
		<-ctx.Done()
		return commands.Apology(in), ctx.Err()
	})
	if answer := h.Answer(h.Sent(h.ann.User.Autocomplete(h.Channel, "/rps start variant:m"))); answer.Type != discordsim.Suggestions {
		t.Errorf("answered with type %d", answer.Type)
	}
}

func TestAnInteractionInFlightIsHandledOnce(t *testing.T) {
	h := started(t)
	release := h.stall(commands.Reply{Card: plain("once")})
	sent := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	sent.Redeliver()
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="duplicate"} 1`)
	release()
	h.idle()
	if handled := h.count("handle"); handled != 1 {
		t.Errorf("handled %d times", handled)
	}
}

func TestALaterDuplicateLeavesTheFirstAnswerAlone(t *testing.T) {
	h := started(t, hasty)
	var sent *discordsim.Interaction
	reply := commands.Reply{Kind: commands.Public, Card: plain("card")}
	h.slowly(reply, func() (_ *discordsim.Interaction, err error) {
		sent, err = h.ann.User.Run(h.Channel, "/rps help")
		return sent, err
	})
	before := h.Count()
	release := h.stall(reply)
	sent.Redeliver()
	h.Await("the second deferral", func() bool { return h.Count() > before })
	release()
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="duplicate"} 1`)
	if got := h.seen(); got != "card" || h.Count() != before+1 || strings.Contains(h.log.String(), "level=WARN") {
		t.Errorf("the channel shows %q after %d more calls", got, h.Count()-before)
	}
}

func TestOneMemberCannotStarveTheRest(t *testing.T) {
	h := started(t, func(l *limits) { l.work.perMember = 2 })
	release := h.stall(commands.Reply{Card: plain("played")})
	for range 2 {
		h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	}
	if m := h.ann.Run("/rps help").Message; !m.Private() || m.Content != text(commands.Busy) {
		t.Errorf("past the bound, answered %q", m)
	}
	ben := h.Sent(h.NewUser("Ben").Run(h.Channel, "/rps help"))
	h.eventually("Ben's turn", func() bool { return h.count("handle") == 3 })
	release()
	h.Answer(ben)
	h.idle()
	for range 50 {
		if m := h.post(plain("played")); m.Content != "played" {
			t.Fatalf("fast play answered %q", m)
		}
	}
}

func TestBusyAnswersAreBoundedToo(t *testing.T) {
	h := started(t, func(l *limits) { l.work.total, l.busy.total = 2, 1 })
	release := h.stall(commands.Reply{Card: plain("played")})
	_, answerBusy := h.hold(discordsim.Callback, discordsim.Fault{})
	for range 10 {
		h.Sent(h.NewUser("Player").Run(h.Channel, "/rps help"))
	}
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="dropped"} 7`)
	answerBusy()
	release()
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="busy"} 1`)
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="answered"} 2`)
}

func TestTwoThousandAtOnceAreAllAnswered(t *testing.T) {
	const players = 2000
	h := started(t, func(l *limits) { l.handle = time.Hour })
	// A few at a time, so that the test needs few sockets.
	turns := make(chan struct{}, players)
	h.onHandle(func(context.Context, commands.Interaction) (commands.Reply, error) {
		<-turns
		return commands.Reply{Card: plain("played")}, nil
	})
	for range players {
		h.Sent(h.NewUser("Player").Run(h.Channel, "/rps help"))
	}
	defer close(turns)
	h.awaitMetric(fmt.Sprint("rpsbot_interactions_in_flight ", players))
	for done := 100; done <= players; done += 100 {
		for range 100 {
			turns <- struct{}{}
		}
		h.awaitMetric(fmt.Sprint(`rpsbot_interactions_total{kind="command",outcome="answered"} `, done))
	}
}
