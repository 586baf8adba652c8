package main

import (
	"net/http"
	"os"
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
