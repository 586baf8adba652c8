package bot

import (
	"cmp"
	"container/list"
	"errors"
	"net/http"
	"sync"
	"time"

	"rpsbot/commands"
)

var errSuperseded = errors.New("a newer version of the card goes instead")

// lane orders the sends to one message, so that it ends on the newest version.
// One send is in flight and one waits; a later one takes the waiting place.
type lane struct {
	mu      sync.Mutex
	game    string
	version int64          // the newest seen
	owed    *commands.Card // that version, until it is known to have arrived
	awaited bool           // whether an older one gave way to it, or may land just before it
	sending int
	next    chan bool // tells the waiting send whether it may go

	message string
	editor  editor

	// Guarded by lanes.mu.
	key   string
	users int
	idle  *list.Element
	left  time.Time
}

// editor is an interaction token that can edit a lane's message.
type editor struct {
	app, token, tail string
	expires          time.Time
}

// send calls deliver in its turn, or returns errSuperseded as soon as a newer
// version is on its way. If a newer one was lost, deliver is given that.
func (l *lane) send(card commands.Card, deliver func(commands.Card) error) error {
	l.mu.Lock()
	if l.newerThan(card.Live) {
		if l.owed == nil || l.sending > 0 {
			l.awaited = l.owed != nil
			l.mu.Unlock()
			return errSuperseded
		}
		card = *l.owed
	}
	l.game, l.version, l.owed = card.Game, card.Version, &card
	if l.sending == 0 {
		l.sending++
		l.mu.Unlock()
	} else {
		if l.next != nil {
			l.next <- false
		}
		l.awaited = true
		turn := make(chan bool, 1)
		l.next = turn
		l.mu.Unlock()
		if !<-turn {
			return errSuperseded
		}
	}
	return l.during(&card, func() error { return deliver(card) })
}

// open posts the lane's message. That waits for nothing, but later sends wait for it.
func (l *lane) open(card commands.Card, post func() error) error {
	l.mu.Lock()
	if !l.newerThan(card.Live) {
		l.game, l.version = card.Game, card.Version
	}
	l.sending++
	l.mu.Unlock()
	return l.during(&card, post)
}

// during runs a send that holds the lane, and then passes the lane on.
func (l *lane) during(card *commands.Card, deliver func() error) error {
	arrived := false
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if arrived && l.owed == card {
			l.owed, l.awaited = nil, false
		}
		if l.sending == 1 && l.next != nil {
			l.next <- true
			l.next = nil
		} else {
			l.sending--
		}
	}()
	err := deliver()
	arrived = err == nil
	return err
}

func (l *lane) newerThan(card commands.Live) bool {
	return l.game == card.Game && l.version > card.Version
}

// isAhead reports whether the lane has seen a newer version than card.
func (l *lane) isAhead(card commands.Live) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.newerThan(card)
}

func (l *lane) isAwaited() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.awaited
}

// learn notes the message's id, unless it is "", and a token, unless it has a fresher one.
func (l *lane) learn(message string, e editor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.message = cmp.Or(message, l.message)
	if e.expires.After(l.editor.expires) {
		l.editor = e
	}
}

// forget stops the use of a token that Discord has refused.
func (l *lane) forget(token string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.editor.token == token {
		l.editor = editor{}
	}
}

// routes lists the ways to get a card into its message, best first: a token
// needs no permission and counts toward no shared limit.
func (l *lane) routes(card commands.Live) []route {
	l.mu.Lock()
	defer l.mu.Unlock()
	var routes []route
	if e := l.editor; time.Now().Before(e.expires) {
		routes = append(routes, webhookRoute(http.MethodPatch, e.app, e.token, e.tail))
	}
	switch id := cmp.Or(card.Message, l.message); {
	case card.TokenOnly:
	case id != "":
		routes = append(routes, channelRoute(http.MethodPatch, card.Channel, "/"+id))
	case card.Unposted:
		routes = append(routes, channelRoute(http.MethodPost, card.Channel, ""))
	}
	return routes
}

// lanes holds the lanes in use, and the most recent idle ones while their tokens last.
type lanes struct {
	mu      sync.Mutex
	byKey   map[string]*lane
	idle    list.List // of *lane, oldest first
	maxIdle int
}

func newLanes(maxIdle int) *lanes {
	return &lanes{byKey: map[string]*lane{}, maxIdle: maxIdle}
}

// join returns the lane for key, which lasts at least until leave.
func (ls *lanes) join(key string) *lane {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.byKey[key]
	if l == nil {
		l = &lane{key: key}
		ls.byKey[key] = l
	} else if l.users == 0 {
		ls.idle.Remove(l.idle)
	}
	l.users++
	return l
}

func (ls *lanes) leave(l *lane) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if l.users--; l.users > 0 {
		return
	}
	l.idle, l.left = ls.idle.PushBack(l), time.Now()
	for ls.idle.Len() > 0 {
		oldest := ls.idle.Front().Value.(*lane)
		if ls.idle.Len() <= ls.maxIdle && l.left.Sub(oldest.left) < tokenLife {
			break
		}
		ls.idle.Remove(oldest.idle)
		delete(ls.byKey, oldest.key)
	}
}
