package main

import (
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"testing"
)

func TestTheDemoTouchesNothingReal(t *testing.T) {
	h := newHost(t)
	temporary := t.TempDir()
	h.set("TMPDIR="+temporary, "TMP="+temporary, "DATABASE_URL=real.db", "SHARD_COUNT=none", "HTTP_ADDR=nowhere")
	h.write(".env", "not even settings!")

	demo := h.start("demo")
	page, err := http.Get(demo.await(`http://127\.0\.0\.1:\d+`))
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if page.StatusCode != http.StatusOK {
		t.Errorf("the page answered %s", page.Status)
	}
	if left, _ := os.ReadDir(temporary); len(left) != 1 {
		t.Errorf("the demo made %v, want one folder", left)
	}
	demo.terminate().exits(0)

	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("the demo left %v", left)
	}
	h.wantFiles(".env")
	if calls := h.sim.Count(); calls > 0 {
		t.Errorf("the demo made %d calls to the host's Discord", calls)
	}
}

func TestClosingTheTerminalLeavesNothingOfTheDemo(t *testing.T) {
	h := newHost(t)
	h.set("TMPDIR="+h.folder, "TMP="+h.folder)
	// If the tests run under nohup, the demo must not inherit that.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	demo := h.start("demo")
	signal.Stop(hangUps)

	demo.await("The demo is at")
	demo.signal(syscall.SIGHUP).exits(0)
	h.wantFiles()
}
