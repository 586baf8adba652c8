package demo_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"rpsbot/bot"
	"rpsbot/commands"
	"rpsbot/internal/demo"
	"rpsbot/internal/games"
	"rpsbot/internal/store/storetest"
)

// serve runs the demo with the real bot until the test ends, and returns the
// URL that it prints.
func serve(t *testing.T) string {
	t.Helper()
	db := storetest.Open(t)
	runBot := func(ctx context.Context, token, apiURL string) error {
		options := bot.Options{Token: token, APIURL: apiURL, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
		return bot.Run(ctx, options, commands.New(games.New(db, 2*time.Minute), commands.Links{}), db)
	}
	printed, out := io.Pipe()
	stopped := make(chan error)
	go func() {
		err := demo.Serve(t.Context(), ":0", out, runBot)
		out.Close()
		stopped <- err
	}()
	t.Cleanup(func() {
		printed.Close()
		if err := <-stopped; err != nil {
			t.Errorf("Serve = %v", err)
		}
	})
	line, _ := bufio.NewReader(printed).ReadString('\n')
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if url == "" {
		t.Fatalf("printed %q, with no URL on loopback", line)
	}
	return url
}

func TestRequests(t *testing.T) {
	url := serve(t)
	const run, stream, help = "POST members/Ann/run", "GET members/Ann/messages", "text=/rps+help"
	type headers = map[string]string
	for name, test := range map[string]struct {
		route, body string
		headers     headers
		want        int
	}{
		"own page":             {run, help, headers{"Origin": strings.TrimSuffix(url, "/"), "Sec-Fetch-Site": "same-origin"}, 200},
		"as localhost":         {"GET ", "", headers{"Host": "localhost:1"}, 200},
		"a link from a site":   {"GET ", "", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
		"a frame in a site":    {"GET ", "", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403},
		"another origin":       {run, help, headers{"Origin": "https://example.test"}, 403},
		"another port":         {run, help, headers{"Origin": "http://127.0.0.1:1"}, 403},
		"an opaque origin":     {run, help, headers{"Origin": "null"}, 403},
		"a read by a site":     {stream, "", headers{"Sec-Fetch-Site": "same-site"}, 403},
		"a foreign name":       {stream, "", headers{"Host": "example.test"}, 403},
		"a foreign address":    {stream, "", headers{"Host": "192.0.2.1"}, 403},
		"an unknown member":    {"POST members/Zed/run", help, nil, 404},
		"an unknown command":   {run, "text=hello", nil, 400},
		"an unknown message":   {"POST members/Ann/press", "message=1&button=x", nil, 400},
		"a submit of no modal": {"POST members/Ann/submit", "Name=x", nil, 400},
		"an oversized body":    {run, help + "&pad=" + strings.Repeat("x", 300<<10), nil, 400},
	} {
		method, path, _ := strings.Cut(test.route, " ")
		request, err := http.NewRequestWithContext(t.Context(), method, url+path, strings.NewReader(test.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		for key, value := range test.headers {
			request.Header.Set(key, value)
		}
		request.Host = test.headers["Host"]
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		response.Body.Close()
		if response.StatusCode != test.want {
			t.Errorf("%s: status %d, want %d", name, response.StatusCode, test.want)
		}
	}
}

func TestServeSaysWhyItCannotRun(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, test := range []struct {
		addr, want string
		botErr     error
	}{
		{"8080", "such as 127.0.0.1:8080", nil},
		{taken.Addr().String(), "choose another address", nil},
		{":0", "the bot broke", errors.New("the bot broke")},
		{":0", "stopped by itself", nil},
	} {
		var out strings.Builder
		err := demo.Serve(t.Context(), test.addr, &out, func(context.Context, string, string) error { return test.botErr })
		if err == nil || !strings.Contains(err.Error(), test.want) || out.Len() > 0 {
			t.Errorf("Serve(%q) = %v and printed %q, want %q alone", test.addr, err, out.String(), test.want)
		}
	}
}
