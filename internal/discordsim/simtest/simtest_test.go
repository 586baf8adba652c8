package simtest_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

// witness collects the failures that would have been the test's.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

// failures returns what a test fails with after its bot posts body to a channel.
func failures(t *testing.T, query, body string) string {
	t.Helper()
	var w witness
	t.Run("post", func(t *testing.T) {
		w.TB = t
		sim := simtest.Start(&w, discordsim.Options{})
		url := sim.APIURL + "/channels/" + sim.Channel.ID + "/messages" + query
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Authorization", "Bot "+sim.Token)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
	})
	return strings.Join(w.failures, "\n")
}

func TestMistakeFailsTheTest(t *testing.T) {
	if got := failures(t, "", `{"content": "hello"}`); got != "" {
		t.Errorf("a good request failed with %q", got)
	}
	if got := failures(t, "", `{"content": ""}`); !strings.Contains(got, "empty message") {
		t.Errorf("an empty message failed with %q", got)
	}
}

// The simulator itself lets both of these requests pass.
func TestOpenAPICatchesABadRequest(t *testing.T) {
	if os.Getenv("DISCORD_OPENAPI") == "" {
		t.Skip("DISCORD_OPENAPI does not name Discord's OpenAPI file")
	}
	if got := failures(t, "", `{"content": "hello", "tts": "yes"}`); !strings.Contains(got, "'/tts'") {
		t.Errorf("a string for a boolean failed with %q", got)
	}
	if got := failures(t, "?wait=true", `{"content": "hello"}`); !strings.Contains(got, `"wait"`) {
		t.Errorf("an unknown query parameter failed with %q", got)
	}
}
