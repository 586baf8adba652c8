package bot

import (
	"slices"
	"testing"
	"time"

	"rpsbot/internal/discordsim"
)

// Heartbeats are 41 s apart here, so only the bot's own probe can tell.
func TestNoDeadlineIsActedOnOverASilentLink(t *testing.T) {
	h := started(t, func(l *limits) { l.handshake = 3 * time.Second })
	h.Connections()[0].Silence()
	time.Sleep(recently)
	h.makeDue(h.shared(1))
	h.awaitNote("tick game")
	if notes := h.noted(); !slices.Contains(notes[:slices.Index(notes, "tick game")], "listening 0 false") {
		t.Errorf("the deadline came before the link was given up: %q", notes)
	}
}

func TestAQuietLinkIsKeptAndItsDeadlinesActedOn(t *testing.T) {
	h := started(t)
	time.Sleep(recently)
	h.makeDue(h.shared(1))
	h.awaitNote("tick game")
	if dials := len(h.Handshakes(discordsim.Dial)); dials != 1 {
		t.Errorf("%d dials", dials)
	}
}
