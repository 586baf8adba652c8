package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/discordsim/simtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rpsbot": main})
}

// host is someone with a folder, a token for a simulated Discord, and rpsbot.
type host struct {
	t      *testing.T
	sim    *simtest.Sim
	folder string
	env    []string
}

func newHost(t *testing.T) *host {
	t.Helper()
	t.Parallel()
	sim := simtest.Start(t, discordsim.Options{Deadline: time.Minute})
	// Nothing else is inherited, so a developer's own settings stay out.
	env := append(sim.Env(), "GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	return &host{t: t, sim: sim, folder: t.TempDir(), env: env}
}

func (h *host) set(variables ...string) { h.env = append(h.env, variables...) }

func (h *host) path(name string) string { return filepath.Join(h.folder, name) }

func (h *host) write(name, text string) {
	h.t.Helper()
	if err := os.WriteFile(h.path(name), []byte(text), 0o600); err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) wantFiles(want ...string) {
	h.t.Helper()
	entries, err := os.ReadDir(h.folder)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if err != nil || strings.Join(got, " ") != strings.Join(want, " ") {
		h.t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

// process is a running rpsbot. Whatever it prints must be free of tokens.
type process struct {
	t   *testing.T
	cmd *exec.Cmd

	mu      sync.Mutex
	printed bytes.Buffer
}

func (h *host) start(args ...string) *process {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), 2*time.Minute)
	p := &process{t: h.t, cmd: exec.CommandContext(ctx, "rpsbot", args...)}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = h.folder, h.env, p, p
	h.t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait()
		for _, secret := range []string{h.sim.Token, discordsim.TokenPrefix, "s3cr3t"} {
			if strings.Contains(p.output(), secret) {
				h.t.Errorf("rpsbot %q printed a secret:\n%s", args, p.output())
			}
		}
	})
	if err := p.cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	return p
}

// serve starts the bot and waits until it takes commands.
func (h *host) serve() *process {
	h.t.Helper()
	h.sim.Await("the last bot has gone", func() bool { return !h.sim.Connected() })
	p := h.start()
	h.sim.AwaitReady()
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(data)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

// await returns the first output that matches pattern.
func (p *process) await(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(10 * time.Millisecond) {
		if found := wanted.FindString(p.output()); found != "" {
			return found
		}
	}
	p.t.Fatalf("never printed %q:\n%s", pattern, p.output())
	return ""
}

// exits waits for the process to end with code, having printed every part.
func (p *process) exits(code int, parts ...string) {
	p.t.Helper()
	_ = p.cmd.Wait()
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("%q exited with %d, want %d:\n%s", p.cmd.Args, got, code, p.output())
	}
	for _, part := range parts {
		if !strings.Contains(p.output(), part) {
			p.t.Errorf("%q did not print %q:\n%s", p.cmd.Args, part, p.output())
		}
	}
}

func (p *process) terminate() *process {
	p.t.Helper()
	return p.signal(syscall.SIGTERM)
}

func (p *process) signal(s syscall.Signal) *process {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot send signals")
	}
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatal(err)
	}
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func wantRound(t *testing.T, card discordsim.Message, round string) {
	t.Helper()
	if !strings.Contains(card.Embed().Title, round) {
		t.Errorf("want %s, got:\n%s", round, card)
	}
}

func TestUsage(t *testing.T) {
	h := newHost(t)
	h.start("--version").exits(0, "rpsbot version ", runtime.GOOS)
	h.start("--help").exits(0, "DISCORD_TOKEN", "demo", "play", "check", "backup", "copy-db")
	h.start("chek").exits(1, "unknown command", "check")
	h.start("start").exits(1, "type rpsbot alone", "--version")
	h.start("--tokn").exits(1, "unknown flag", "--help")
	h.start("backup").exits(1, "rpsbot backup FILE")
	h.start("copy-db", "rpsbot.db").exits(1, "rpsbot copy-db FROM TO")
	h.wantFiles()
}
