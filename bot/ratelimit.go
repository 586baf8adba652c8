package bot

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Together these keep any one second within Discord's 50 calls a bot.
const (
	globalRate  = 45
	globalBurst = 5
)

var errLimited = errors.New("held back by a rate limit")

// pause is Discord's request to leave a bucket, or the bot's token, alone.
type pause struct {
	length time.Duration
	global bool
}

func readPause(status int, header http.Header, body []byte) pause {
	seconds := func(name string) float64 {
		s, _ := strconv.ParseFloat(header.Get(name), 64) // 0 if absent
		return s
	}
	var asked struct {
		Seconds float64 `json:"retry_after"`
		Global  bool    `json:"global"`
	}
	if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
		_ = json.Unmarshal(body, &asked) // a ban or a proxy gives only the header
		asked.Seconds = max(asked.Seconds, seconds("Retry-After"))
		asked.Global = asked.Global || header.Get("X-Ratelimit-Global") != ""
	}
	if asked.Seconds == 0 && header.Get("X-Ratelimit-Remaining") == "0" {
		asked.Seconds = seconds("X-Ratelimit-Reset-After")
	}
	return pause{time.Duration(asked.Seconds * float64(time.Second)), asked.Global}
}

// limiter keeps calls within Discord's rate limits. A bucket carries one call at
// a time, so each call knows what the last was told. It is forgotten once idle.
type limiter struct {
	global *rate.Limiter

	mu          sync.Mutex
	buckets     map[string]*bucket
	pausedUntil time.Time // for the bot's token
}

type bucket struct {
	turn        chan struct{}
	users       int       // guarded by limiter.mu
	pausedUntil time.Time // guarded by turn
}

func newLimiter() *limiter {
	return &limiter{global: rate.NewLimiter(globalRate, globalBurst), buckets: map[string]*bucket{}}
}

// share leaves this process only its part of the global limit.
func (l *limiter) share(part float64) {
	l.global.SetLimit(rate.Limit(globalRate * part))
	l.global.SetBurst(max(1, int(globalBurst*part)))
}

// wait returns once the route may be called, or with errLimited if that would be
// after to.until. The caller passes Discord's answer on to done.
func (l *limiter) wait(ctx context.Context, to route) (done func(pause), err error) {
	ctx, cancel := context.WithDeadline(ctx, to.until)
	defer cancel()
	b := l.join(to.bucket)
	select {
	case b.turn <- struct{}{}:
	case <-ctx.Done():
		l.leave(to.bucket)
		return nil, errLimited
	}

	asBot := to.token == ""
	done = func(p pause) {
		if until := time.Now().Add(p.length); p.length > 0 {
			b.pausedUntil = until
			if p.global && asBot {
				l.mu.Lock()
				l.pausedUntil = until
				l.mu.Unlock()
			}
		}
		// A bucket is kept until its pause is over.
		if left := time.Until(b.pausedUntil); left > 0 {
			time.AfterFunc(left, func() { l.leave(to.bucket) })
		} else {
			l.leave(to.bucket)
		}
		<-b.turn
	}
	free := sitOut(ctx, b.pausedUntil, to.until)
	if free && asBot {
		free = l.global.Wait(ctx) == nil && sitOut(ctx, l.globalPause(), to.until)
	}
	if !free {
		<-b.turn
		l.leave(to.bucket)
		return nil, errLimited
	}
	return done, nil
}

// sitOut waits for a pause to end, unless that would be too late.
func sitOut(ctx context.Context, end, latest time.Time) bool {
	return end.Before(latest) && sleep(ctx, time.Until(end)) == nil
}

func (l *limiter) globalPause() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pausedUntil
}

func (l *limiter) join(name string) *bucket {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.buckets[name]
	if b == nil {
		b = &bucket{turn: make(chan struct{}, 1)}
		l.buckets[name] = b
	}
	b.users++
	return b
}

func (l *limiter) leave(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.buckets[name]
	if b.users--; b.users == 0 {
		delete(l.buckets, name)
	}
}
