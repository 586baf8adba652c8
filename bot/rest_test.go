package bot

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"rpsbot/commands"
	"rpsbot/internal/discordsim"
)

func (h *harness) callsOn(route discordsim.Route) []discordsim.Call {
	return slices.DeleteFunc(h.Calls(), func(c discordsim.Call) bool { return c.Route != route })
}

func TestPassingFailuresAreRetried(t *testing.T) {
	for name, fault := range map[string]discordsim.Fault{
		"500":     {Status: 500},
		"502":     {Status: 502},
		"hang-up": {HangUp: true},
		"429":     {Status: 429, RetryAfter: 700 * time.Millisecond},
		"ban":     {Status: 429, RetryAfter: time.Second, Banned: true},
	} {
		t.Run(name, func(t *testing.T) {
			h := started(t)
			h.FailNext(1, discordsim.Callback, fault)
			h.post(plain("through"))
			calls := h.callsOn(discordsim.Callback)
			if len(calls) != 2 || calls[1].At.Sub(calls[0].At) < max(fault.RetryAfter, firstRetry/2) {
				t.Errorf("calls %+v", calls)
			}
		})
	}
}

func TestRetriesEnd(t *testing.T) {
	for name, c := range map[string]struct {
		fault discordsim.Fault
		calls int
	}{
		"503":                   {discordsim.Fault{Status: 503}, maxAttempts},
		"429 without a wait":    {discordsim.Fault{Status: 429, Banned: true}, maxAttempts},
		"hang-up":               {discordsim.Fault{HangUp: true}, maxAttempts},
		"429 past the deadline": {discordsim.Fault{Status: 429, RetryAfter: time.Hour}, 1},
		"403":                   {discordsim.Fault{Status: 403}, 1},
		"404":                   {discordsim.Fault{Status: 404, Code: 10062}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := started(t)
			h.FailNext(100, discordsim.Callback, c.fault)
			h.reply(commands.Reply{Card: plain("lost")})
			h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
			h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="undelivered"} 1`)
			h.wantCalls(discordsim.Callback, c.calls)
		})
	}
}

func TestAlreadyAcknowledgedOnARetryIsSuccess(t *testing.T) {
	h := started(t)
	h.FailNext(1, discordsim.Callback, discordsim.Fault{Status: 502, Apply: true})
	m := h.post(h.shared(1))
	h.awaitMetric(`rpsbot_interactions_total{kind="command",outcome="answered"} 1`)
	h.awaitNote("shown game 1")
	h.makeDue(h.shared(2))
	h.awaitNote("shown game 2 " + m.ID)
}

func TestAChannelsLimitIsKeptAndDelaysNoOther(t *testing.T) {
	h := newHarness(t, discordsim.Options{ChannelRate: 2})
	h.start()
	h.ready()
	unposted := func(game string, in *discordsim.Channel) {
		card := h.shared(1)
		card.Game, card.Channel, card.Unposted = game, in.ID, true
		h.makeDue(card)
	}
	for i := range 3 {
		unposted(fmt.Sprint("crowded", i), h.Channel)
	}
	h.eventually("the limit", func() bool { return h.count("shown crowded") >= 2 })
	unposted("quiet", h.Server.NewChannel("quiet"))
	h.eventually("every card", func() bool { return h.count("shown") == 4 })
	if calls := h.callsOn(discordsim.PostInChannel); len(calls) != 4 || calls[3].Channel != h.Channel.ID {
		t.Errorf("want no 429, and the crowded channel last: %+v", calls)
	}
}

func TestAFailureHidesTokens(t *testing.T) {
	for _, body := range []string{`{"message":"no route /webhooks/1/secret"}`, `<h1>No route /webhooks/1/secret</h1>`} {
		if got := newFailure(404, []byte(body), "", "secret").Error(); strings.Contains(got, "secret") {
			t.Error(got)
		}
	}
}

// pass makes a call that Discord answers with p.
func pass(t *testing.T, l *limiter, to route, p pause) error {
	to.until = time.Now().Add(patience)
	done, err := l.wait(t.Context(), to)
	if err == nil {
		done(p)
	}
	return err
}

func TestOnlyTheBotsTokenCountsTowardTheGlobalLimit(t *testing.T) {
	for _, processes := range []int{1, 2, 5} {
		synctest.Test(t, func(t *testing.T) {
			l := newLimiter()
			l.share(1 / float64(processes))
			begun := time.Now()
			var mu sync.Mutex
			var calls sync.WaitGroup
			inFirstSecond := map[string]int{}
			for i := range 100 {
				for _, to := range []route{channelRoute(http.MethodPost, fmt.Sprint(i), ""), webhookRoute(http.MethodPost, "app", fmt.Sprint(i), "")} {
					calls.Go(func() {
						if pass(t, l, to, pause{}) == nil && time.Since(begun) <= time.Second {
							mu.Lock()
							defer mu.Unlock()
							inFirstSecond[strings.Split(to.path, "/")[1]]++
						}
					})
				}
			}
			calls.Wait()
			synctest.Wait()
			if all := inFirstSecond["channels"] * processes; all > 50 || all < 40 || inFirstSecond["webhooks"] != 100 {
				t.Errorf("each of %d processes sent %v", processes, inFirstSecond)
			}
			if len(l.buckets) > 0 {
				t.Errorf("%d buckets are left", len(l.buckets))
			}
		})
	}
}

func TestAGlobal429PausesTheBotsTokenAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, begun := newLimiter(), time.Now()
		_ = pass(t, l, channelRoute(http.MethodPost, "1", ""), readPause(429, nil, []byte(`{"retry_after":2.5,"global":true}`)))
		if err := pass(t, l, webhookRoute(http.MethodPost, "app", "token", ""), pause{}); err != nil || time.Since(begun) > 0 {
			t.Errorf("a token waited %v: %v", time.Since(begun), err)
		}
		if err := pass(t, l, channelRoute(http.MethodPost, "2", ""), pause{length: time.Hour}); err != nil || time.Since(begun) != 2500*time.Millisecond {
			t.Errorf("another channel waited %v: %v", time.Since(begun), err)
		}
		if err := pass(t, l, channelRoute(http.MethodPost, "2", ""), pause{}); !errors.Is(err, errLimited) {
			t.Errorf("an hour's pause gave %v", err)
		}
	})
}

func TestABurstReusesTheConnectionsOfTheLast(t *testing.T) {
	const burst = 20
	h := newHarness(t, discordsim.Options{})
	r := newRest(h.options, func(int) {})
	defer r.transport.CloseIdleConnections()
	var dialled atomic.Int64
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{ConnectStart: func(_, _ string) { dialled.Add(1) }})
	for range 2 {
		var arrived, calls sync.WaitGroup
		arrived.Add(burst)
		h.Intercept(func(discordsim.Call) discordsim.Fault { arrived.Done(); arrived.Wait(); return discordsim.Fault{} })
		for range burst {
			calls.Go(func() {
				if _, err := r.send(ctx, route{method: http.MethodGet, path: "/gateway"}, "", nil); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
	}
	// net/http drops a connection now and then on a busy machine.
	if got := dialled.Load(); got > burst*3/2 {
		t.Errorf("%d connections for two bursts of %d", got, burst)
	}
}

func TestUnknownInteractionOnARetriedDeferralMeansItArrived(t *testing.T) {
	h := started(t, hasty)
	var callbacks atomic.Int64
	h.Intercept(func(c discordsim.Call) discordsim.Fault {
		switch {
		case c.Route != discordsim.Callback:
			return discordsim.Fault{}
		case callbacks.Add(1) == 1:
			return discordsim.Fault{Status: 502, Apply: true}
		}
		return discordsim.Fault{Status: 404, Code: 10062}
	})
	release := h.stall(commands.Reply{Card: plain("at last")})
	command := h.Sent(h.ann.User.Run(h.Channel, "/rps help"))
	h.Acknowledgement(command)
	release()
	if got := h.Answer(command).Message.Content; got != "at last" {
		t.Errorf("got %q", got)
	}
}
