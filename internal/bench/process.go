// Package bench measures bots through discordsim. It holds the load of
// rpsbench load, and in its test files the benchmarks of each feature.
package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"rpsbot/internal/discordsim"
)

const (
	stopTime    = 10 * time.Second
	outputShown = 2000 // bytes
)

// Build compiles one of this module's programs into folder, and returns its path.
func Build(ctx context.Context, pkg, folder string) (string, error) {
	// Windows needs the ending, and no other system minds it.
	program := filepath.Join(folder, path.Base(pkg)+".exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", program, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s, which needs Go and the project's folder: %w\n%s", pkg, err, output)
	}
	return program, nil
}

// Bot is a program that takes DISCORD_TOKEN and DISCORD_API_URL.
type Bot struct {
	Name    string
	Command []string
	Folder  string // to run in; by default the present one
	// Env is all that it gets beside those two and PATH, so it runs on its defaults.
	Env []string
}

// running is a Bot that has connected.
type running struct {
	*process.Process
	// life ends when the process does, with its last output as the cause.
	life context.Context
	stop func()
}

// start runs b until stop, and returns once it is ready.
func (b Bot) start(ctx context.Context, sim *discordsim.Sim) (*running, error) {
	ctx, interrupt := context.WithCancel(ctx)
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, b.Command[0], b.Command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = b.Folder, &output, &output, stopTime
	cmd.Env = append(append(sim.Env(), "PATH="+os.Getenv("PATH")), b.Env...)
	cmd.Cancel = func() error {
		if cmd.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			return cmd.Process.Kill()
		}
		return nil
	}
	if err := cmd.Start(); err != nil {
		interrupt()
		return nil, err
	}
	life, end := context.WithCancelCause(ctx)
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // any exit is too early, and the state says which it was
		end(fmt.Errorf("it stopped (%v):\n%s", cmd.ProcessState, output.Bytes()[max(0, output.Len()-outputShown):]))
	}()
	r := &running{Process: &process.Process{Pid: int32(cmd.Process.Pid)}, life: life, stop: func() { interrupt(); <-exited }}

	ready, cancel := context.WithTimeoutCause(life, time.Minute, errors.New("it did not connect and register its commands in a minute"))
	defer cancel()
	if err := sim.WaitReady(ready); err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

// cpu returns the time that p has spent so far, in the kernel too.
func cpu(p *process.Process) (time.Duration, error) {
	times, err := p.Times()
	if err != nil {
		return 0, err
	}
	return time.Duration((times.User + times.System) * float64(time.Second)), nil
}

// MiB is an amount of memory.
type MiB float64

func (r *running) resident() (MiB, error) {
	memory, err := r.MemoryInfo()
	if err != nil {
		return 0, err
	}
	return MiB(memory.RSS) / (1 << 20), nil
}
