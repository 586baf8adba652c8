package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxAttempts    = 4
	firstRetry     = 200 * time.Millisecond
	attemptTimeout = 10 * time.Second
	patience       = 30 * time.Second // no attempt starts later into a call
	// channelPatience outlasts the queue at a channel's rate limit when all of a
	// tournament's cards change at once.
	channelPatience = 2 * time.Minute
)

// errAnswered means that Discord delivered an interaction twice, and the other
// copy got there first.
var errAnswered = errors.New("interaction already answered")

// route is one way to call Discord.
type route struct {
	method, path string
	token        string    // the interaction's, in path; empty if the bot's token is used
	bucket       string    // the calls that share a rate limit; empty for none
	until        time.Time // replaces patience
}

func botRoute(method, path string) route {
	return route{method: method, path: path, bucket: path}
}

func channelRoute(method, channel, tail string) route {
	messages := "/channels/" + channel + "/messages"
	return route{method: method, path: messages + tail, bucket: method + messages, until: time.Now().Add(channelPatience)}
}

func webhookRoute(method, app, token, tail string) route {
	return route{method: method, path: "/webhooks/" + app + "/" + token + tail, token: token, bucket: token}
}

// rest makes calls through discordgo, in place of its retries and rate limiter:
// those retry without end, sleep past a context, and keep a bucket for every
// interaction.
type rest struct {
	base       string
	botToken   string
	session    *discordgo.Session
	transport  *http.Transport
	limiter    *limiter
	countError func(status int)
}

func newRest(o Options, countError func(status int)) *rest {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = defaultLimits.work.total
	transport.MaxIdleConnsPerHost = defaultLimits.work.total
	transport.IdleConnTimeout = 30 * time.Second
	transport.DisableCompression = true
	// Over HTTP/2 all calls share one connection, so a dead one must be noticed.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 3 * time.Second}
	return &rest{
		base:       strings.TrimSuffix(o.APIURL, "/"),
		botToken:   o.Token,
		session:    quietSession(""),
		transport:  transport,
		limiter:    newLimiter(),
		countError: countError,
	}
}

// quietSession returns a session that caches, retries and logs nothing.
func quietSession(token string) *discordgo.Session {
	s, _ := discordgo.New(token) // never fails
	s.StateEnabled = false
	s.ShouldReconnectOnError = false
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.LogLevel = discordgo.LogError - 1 // its lines can hold tokens
	return s
}

func (r *rest) get(ctx context.Context, path string, into any) error {
	body, err := r.send(ctx, botRoute(http.MethodGet, path), "", nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

func (r *rest) sendJSON(ctx context.Context, to route, payload any) ([]byte, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	return r.send(ctx, to, "application/json", body)
}

// send makes a call, and repeats it a few times while its failure may pass.
// No error holds a token.
func (r *rest) send(ctx context.Context, to route, contentType string, body []byte) ([]byte, error) {
	if to.until.IsZero() {
		to.until = time.Now().Add(patience)
	}
	mayHaveArrived := false
	for attempt := 1; ; attempt++ {
		response, wait, err := r.attempt(ctx, to, contentType, body)
		// Discord answers a second callback with either code.
		acknowledged := code(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
		if mayHaveArrived && (acknowledged || code(err) == discordgo.ErrCodeUnknownInteraction) {
			return nil, nil
		}
		if acknowledged {
			return nil, errAnswered
		}
		if err == nil || errors.Is(err, errLimited) || ctx.Err() != nil {
			return response, err
		}
		r.countError(status(err))
		mayHaveArrived = mayHaveArrived || status(err) != http.StatusTooManyRequests
		wait = max(wait, backoff(firstRetry, attempt))
		if refused(err) || attempt == maxAttempts || wait > time.Until(to.until) || sleep(ctx, wait) != nil {
			return nil, err
		}
	}
}

// attempt makes one request. wait is how long Discord asks us to stay away.
func (r *rest) attempt(ctx context.Context, to route, contentType string, body []byte) (response []byte, wait time.Duration, err error) {
	var pause pause
	if to.bucket != "" {
		done, err := r.limiter.wait(ctx, to)
		if err != nil {
			return nil, 0, err
		}
		defer func() { done(pause) }()
	}

	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	seen := &witness{transport: r.transport}
	response, err = r.session.RequestWithLockedBucket(to.method, r.base+to.path, contentType, body,
		discordgo.NewRatelimiter().LockBucket(""), 0,
		func(c *discordgo.RequestConfig) {
			c.Client = &http.Client{Transport: seen}
			c.Request = c.Request.WithContext(ctx)
			if to.token == "" {
				c.Request.Header.Set("Authorization", "Bot "+r.botToken)
			}
		})
	pause = readPause(seen.status, seen.header, response)
	if seen.status >= http.StatusMultipleChoices {
		return nil, pause.length, newFailure(seen.status, response, r.botToken, to.token)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return response, 0, err
}

// witness notes a response's status and headers, which discordgo drops from
// its errors for 429 and 502.
type witness struct {
	transport http.RoundTripper
	status    int
	header    http.Header
}

func (w *witness) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := w.transport.RoundTrip(request)
	if err == nil {
		w.status, w.header = response.StatusCode, response.Header
	}
	return response, err
}

// failure is an error status from Discord.
type failure struct {
	status, code int
	detail       string
}

func newFailure(status int, body []byte, tokens ...string) *failure {
	var parsed discordgo.APIErrorMessage
	if json.Unmarshal(body, &parsed) != nil {
		return &failure{status: status, detail: http.StatusText(status)} // a proxy's page
	}
	detail := string(body)
	for _, token := range tokens {
		if token != "" {
			detail = strings.ReplaceAll(detail, token, "[token]")
		}
	}
	return &failure{status: status, code: parsed.Code, detail: detail}
}

func (f *failure) Error() string {
	return fmt.Sprintf("HTTP %d %.500s", f.status, strings.TrimSpace(f.detail))
}

// status is the HTTP status behind err, or 0.
func status(err error) int {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.status
	}
	return 0
}

// code is Discord's own error code behind err, or 0.
func code(err error) int {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.code
	}
	return 0
}

// refused reports whether the same call would fail again.
func refused(err error) bool {
	s := status(err)
	return s/100 == 4 && s != http.StatusTooManyRequests && s != http.StatusRequestTimeout
}

// gone reports whether a route is closed to us.
func gone(err error) bool {
	s := status(err)
	return s == http.StatusUnauthorized || s == http.StatusForbidden || s == http.StatusNotFound
}

// invalid reports whether Discord objects to what was sent.
func invalid(err error) bool { return refused(err) && !gone(err) }
