package discordsim

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	ratePeriod = 5 * time.Second
	nonceLife  = 3 * time.Minute // Discord says "a few minutes"
)

// inChannel admits a call that posts or edits with the bot's own token.
func (s *Sim) inChannel(serve func(*request, *Channel, draft) (any, *refusal)) endpoint {
	return func(r *request) (any, *refusal) {
		c := s.channels[r.Channel]
		switch {
		case c == nil || c.deleted:
			return nil, unknownChannel
		case !c.hasBot():
			return nil, missingAccess.blamed(c.Server == nil || !c.Server.everJoined)
		case c.denied&ViewChannel != 0:
			return nil, missingAccess
		}
		if no := c.throttle(r); no != nil {
			return nil, no
		}
		d, no := r.draft()
		if no != nil {
			return nil, no
		}
		if d.private() {
			s.blame("%s: only the answer to an interaction can be private", r.Route)
		}
		return serve(r, c, d)
	}
}

// throttle holds a call to Options.ChannelRate.
func (c *Channel) throttle(r *request) *refusal {
	limit := c.sim.options.ChannelRate
	if limit == 0 {
		return nil
	}
	window, now := c.windows[r.Route], time.Now()
	if !now.Before(window.ends) {
		window = rateWindow{ends: now.Add(ratePeriod)}
	}
	window.used++
	c.windows[r.Route] = window
	left := window.ends.Sub(now).Truncate(time.Millisecond) + time.Millisecond
	r.header.Set("X-RateLimit-Bucket", r.Method)
	r.header.Set("X-RateLimit-Limit", strconv.Itoa(limit))
	r.header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, limit-window.used)))
	r.header.Set("X-RateLimit-Reset-After", strconv.FormatFloat(left.Seconds(), 'f', 3, 64))
	if window.used > limit {
		return Fault{Status: http.StatusTooManyRequests, RetryAfter: left}.refusal()
	}
	return nil
}

func (s *Sim) postInChannel(r *request, c *Channel, d draft) (any, *refusal) {
	needs := SendMessages
	if c.kind == publicThread {
		needs = SendInThreads
	}
	if len(d.Embeds) > 0 {
		needs |= EmbedLinks
	}
	if len(r.Files) > 0 {
		needs |= AttachFiles
	}
	if c.denied&needs != 0 {
		return nil, missingPermissions
	}

	blank := s.blank(c)
	blank.nonce = strings.Trim(string(d.Nonce), `"`)
	var check checker
	if check.text("nonce", blank.nonce, 0, 25); check.refusal != nil {
		return nil, check.refusal
	}
	if d.EnforceNonce && blank.nonce != "" {
		if earlier := s.postedWith(blank.nonce); earlier != nil {
			return *earlier, nil
		}
	}
	m, no := s.post(blank, d, "users", "roles", "everyone")
	if no != nil {
		return nil, no
	}
	return *m, nil
}

func (s *Sim) postedWith(nonce string) *Message {
	for _, id := range slices.Backward(s.posted) {
		if m, ok := s.messages[id]; ok && m.nonce == nonce && time.Since(m.Posted) < nonceLife {
			return m
		}
	}
	return nil
}

func (s *Sim) editInChannel(r *request, c *Channel, d draft) (any, *refusal) {
	m, ok := s.messages[r.http.PathValue("message")]
	if !ok {
		return nil, unknownMessage
	}
	if m.ChannelID != c.ID || m.Private() {
		return nil, unknownMessage.blamed(true)
	}
	if no := s.edit(m, d); no != nil {
		return nil, no
	}
	return *m, nil
}
