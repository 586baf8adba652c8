package bot

import (
	"sync"
	"time"
)

// recently is how fresh a sign of life must be. It also keeps the extra
// heartbeats to half of the 120 payloads a minute that Discord allows.
const recently = time.Second

// pulse tells whether a shard's link is alive now. Heartbeats alone take over
// a minute to notice a dead one, in which players would run out of time.
type pulse struct {
	mu    sync.Mutex
	heard time.Time
	probe func() // asks for a heartbeat; nil unless the link is up
	asked bool
}

// alive reports whether the link, if there is one, has just been heard from.
// If not, it asks for a sign, and the link ends unless that comes.
func (p *pulse) alive() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.probe == nil || time.Since(p.heard) < recently {
		return true
	}
	if !p.asked {
		p.asked = true
		go p.probe()
	}
	return false
}

// beat notes a frame from Discord, and whether it answers a heartbeat.
func (p *pulse) beat(answer bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard, p.asked = time.Now(), p.asked && !answer
}

func (p *pulse) heardSince(t time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heard.After(t)
}

func (p *pulse) probeWith(probe func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.probe, p.asked = probe, false
}
