package bot

import "sync"

// gate bounds the interactions in flight. Those past the quota for work are
// told that the bot is busy, and those past the quota for that get no answer.
type gate struct {
	mu         sync.Mutex
	inFlight   map[string]struct{} // interaction ids
	work, busy tally
	closed     bool
	done       sync.WaitGroup
}

type tally struct {
	quota
	count    int
	byMember map[string]int
}

type verdict int

const (
	admitted verdict = iota
	turnedAway
	repeated
	shutOut
)

func newGate(l limits) *gate {
	return &gate{
		inFlight: map[string]struct{}{},
		work:     tally{quota: l.work, byMember: map[string]int{}},
		busy:     tally{quota: l.busy, byMember: map[string]int{}},
	}
}

// enter must be followed by leave if the interaction is admitted or turnedAway.
func (g *gate) enter(id, member string) verdict {
	g.mu.Lock()
	defer g.mu.Unlock()
	var v verdict
	switch _, seen := g.inFlight[id]; {
	case seen:
		return repeated
	case g.closed:
		return shutOut
	case g.work.add(member):
		v = admitted
	case g.busy.add(member):
		v = turnedAway
	default:
		return shutOut
	}
	g.inFlight[id] = struct{}{}
	g.done.Add(1)
	return v
}

func (g *gate) leave(id, member string, v verdict) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v == admitted {
		g.work.remove(member)
	} else {
		g.busy.remove(member)
	}
	delete(g.inFlight, id)
	g.done.Done()
}

func (g *gate) load() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.inFlight)
}

// close admits no more, and waits for those inside.
func (g *gate) close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.done.Wait()
}

func (t *tally) add(member string) bool {
	if t.count >= t.total || t.byMember[member] >= t.perMember {
		return false
	}
	t.count++
	t.byMember[member]++
	return true
}

func (t *tally) remove(member string) {
	t.count--
	if t.byMember[member]--; t.byMember[member] == 0 {
		delete(t.byMember, member)
	}
}
